"""Where posts stand in search, day by day."""
