"""Runs in the jail: fails, with Python's own message, when the named file does not compile."""

import os
import sys

path = os.path.join(os.path.dirname(__file__), sys.argv[1])
try:
    with open(path, "rb") as file:
        text = file.read()
    if not path.lower().endswith(".ipynb"):
        compile(text, path, "exec", dont_inherit=True)
    else:  # only the cells that matter must compile
        sys.path.append(os.path.dirname(__file__))
        tree, broken = __import__("grader_cells").parse(text.decode(), path)
        if broken and not tree.body:
            raise broken[-1][1]
except SyntaxError as error:
    sys.excepthook(type(error), error.with_traceback(None), None)
    sys.exit(1)
except (MemoryError, RecursionError, OverflowError):
    sys.exit("the code is nested too deeply, or is too large, for Python to compile")
