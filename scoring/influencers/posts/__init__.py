"""What each post is about, and what it is worth."""
