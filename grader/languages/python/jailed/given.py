"""Runs in the jail, once: fails when what the instructor gives a submission does not work."""

import os
import sys

folder = os.path.dirname(__file__)
sys.path.append(folder)
_, packages, prelude, *names = sys.argv[1:]
__import__("grader_setup").set_up({"__name__": "given"}, "given", packages, prelude)
for name in names:
    with open(os.path.join(folder, name), "rb") as file:
        compile(file.read(), name, "exec", dont_inherit=True)
