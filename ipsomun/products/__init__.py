"""The products that are ranked."""
