"""The three consumer models."""
