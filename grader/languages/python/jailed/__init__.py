"""Scripts that run in the jail. The grader reads them as files, and never imports them."""
