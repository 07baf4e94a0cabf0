"""The web judge: pages and a JSON API over the same library calls as the command line."""
