"""From a download to each student's attempts: unpacking, layouts, and whose each file is."""
