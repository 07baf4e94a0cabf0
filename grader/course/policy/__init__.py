"""From attempts to grades: the assignment, lateness, weights and overrides."""
