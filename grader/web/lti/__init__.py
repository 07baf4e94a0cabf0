"""LTI 1.3: a course system signs people in, links assignments, and is sent their grades."""
