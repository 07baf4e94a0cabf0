"""What a report shows, decided once for the terminal and for HTML."""
