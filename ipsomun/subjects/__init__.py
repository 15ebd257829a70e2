"""What bloggers write about: the index, search, and who writes on a product."""
