"""More rows for the table in test_access.py."""

TEACHING_ROUTES = {}
