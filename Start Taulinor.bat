@echo off
rem Double-click this on Windows to start the app.
chcp 65001 >nul
pushd "%~dp0"
set "SUITABLE=import sys; sys.exit(sys.version_info < (3, 11))"
set "PYTHON=py -3"
%PYTHON% -c "%SUITABLE%" >nul 2>&1 && goto found
set "PYTHON=python"
%PYTHON% -c "%SUITABLE%" >nul 2>&1 && goto found
echo Taulinor needs Python 3.11 or newer. Get the "Windows installer (64-bit)" from https://www.python.org/downloads/windows/ and double-click this file again.
echo Taulinor potřebuje Python 3.11 nebo novější. Stáhněte "Windows installer (64-bit)" z https://www.python.org/downloads/windows/ a poklepejte na tento soubor znovu.
pause
exit /b 1

:found
%PYTHON% run.py app || pause
