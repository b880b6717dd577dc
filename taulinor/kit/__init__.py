"""The print-and-play kit. Python draws the pieces and words the rules; `kit.typ` sets the pages."""
