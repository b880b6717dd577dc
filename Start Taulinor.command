#!/bin/sh
# Double-click this on macOS to start the app.
cd "$(dirname "$0")" || exit 1
# 3.13 goes first, since an Intel Mac can use no later one.
for python in python3.13 python3.12 python3.11 python3.14 python3; do
  if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' >/dev/null 2>&1; then
    "$python" run.py app && exit
    read -r _ # so that the reason can be read
    exit 1
  fi
done
echo "Taulinor needs Python. Get version 3.13 from https://www.python.org/downloads/macos/ and double-click this file again."
echo "Taulinor potřebuje Python. Stáhněte verzi 3.13 z https://www.python.org/downloads/macos/ a poklepejte na tento soubor znovu."
read -r _
exit 1
