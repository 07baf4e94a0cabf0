"""Runs in the jail: starts a program that needs more than its own file."""

import os
import sys

sys.path.append(os.path.dirname(__file__))
name, packages, prelude = sys.argv[1:4]
module = type(sys)("__main__")
sys.modules["grader_main"], sys.modules["__main__"] = sys.modules["__main__"], module
__import__("grader_setup").set_up(vars(module), name, packages, prelude)
path = str(module.__file__)
sys.argv[:4] = [path]
with open(path, "rb") as file:
    text = file.read()
if not name.lower().endswith(".ipynb"):
    exec(compile(text, path, "exec"), vars(module))
else:
    cells = __import__("grader_cells")
    exec(cells.compiled(text.decode(), path), vars(module))
    sys.stdout.flush()
    if cells.failures and not os.fstat(1).st_size:  # with no answer, the failure is the news
        raise cells.failures[-1]
