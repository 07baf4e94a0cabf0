"""The database: its tables, and the migrations that keep old ones readable."""
