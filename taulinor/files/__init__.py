"""Reading, checking and writing users' files, whatever they hold."""
