"""Code that runs in a jail, with the standard library alone."""
