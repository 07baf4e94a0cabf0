"""Runs in the jail: starts an author's program so that it can import the files beside it."""

import os
import sys

folder = os.path.dirname(__file__)
sys.path.insert(0, folder)
sys.dont_write_bytecode = True
sys.argv[:2] = [os.path.join(folder, sys.argv[1])]
module = sys.modules["__main__"] = type(sys)("__main__")
module.__file__ = sys.argv[0]
with open(sys.argv[0], "rb") as file:
    code = compile(file.read(), sys.argv[0], "exec")
exec(code, vars(module))
