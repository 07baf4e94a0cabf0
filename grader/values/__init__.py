"""Typed values: the arguments and results of functions, and the fields of a program's input.

This package also runs in the jail, beside an author's constraints. So it imports nothing but the
standard library, `grader.errors` and the message functions of `grader.locale`.
"""
