"""One reader for each way in which a download may be laid out."""
