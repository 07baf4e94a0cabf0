"""The supervisor: the process that starts, watches and ends the runs of one jail.

It is loaded apart from the rest of the grader, so imports are relative and come from the standard
library. Every Python run is a fork of it, and each module it holds makes that fork dearer: hence
`_socket` for `socket`, `_signal` for `signal`, and no `typing`, `dataclasses` or `contextlib`.
"""
