"""An autograder for Gradescope: `bundle` writes its zip, and `autograder` runs inside it."""
