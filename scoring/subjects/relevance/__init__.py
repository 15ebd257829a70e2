"""Whether a product is the main subject of a post, learned from labels."""
