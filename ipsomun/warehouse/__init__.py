"""Facts, cached analysis and published results, in SQLite or PostgreSQL."""
