"""Read-only queries behind the pages."""
