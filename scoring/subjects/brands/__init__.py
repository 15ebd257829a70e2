"""The brand that a post is about, found with no list of brands."""
