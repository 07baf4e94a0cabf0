"""A submission's calls on a small input: recording them in the jail, and reading the record.

`record` has the format, `tracer` the interface of a language's tracer, and `attaching` the choice
of an input. This imports none of them, since a report needs only the record.
"""
