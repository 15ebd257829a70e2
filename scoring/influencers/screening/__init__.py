"""Who cannot be hired, and who needs a second look."""
