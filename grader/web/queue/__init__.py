"""Getting stored submissions judged, in a fair order."""
