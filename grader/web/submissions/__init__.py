"""What students send: drafts, the rules for accepting code, and who sees a result."""
