"""Drafting a problem from a Python solution. The file is parsed here, and run only in the jail."""
