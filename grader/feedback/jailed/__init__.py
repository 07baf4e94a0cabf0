"""Files that run in the sandbox beside a problem's feedback.py, with the standard library alone."""
