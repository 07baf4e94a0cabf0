"""Inputs from types and constraints: checking, generating and shrinking them.

Constraints are an author's code, so only `size` is for use outside the jail. Graded cases depend on
every choice made here: nothing may follow the order of a set, a clock or Python's `random`.
"""
