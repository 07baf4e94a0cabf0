"""Runs in the jail, around a submission. For speed, it imports next to nothing."""
