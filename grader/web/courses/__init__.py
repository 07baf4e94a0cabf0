"""A course: its students, assignments and grades."""
