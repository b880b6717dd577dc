"""`python -m taulinor` is the `taulinor` command."""

from taulinor.cli import main

raise SystemExit(main())
