"""What a file would do, shown before it is imported."""
