"""The rules, written once.

Functions marked `@jitable` run as plain Python for a `Game` and compile with Numba for studies.
They trust their callers: `taulinor.play` checks whatever a user supplies. See docs/architecture.md.
"""
