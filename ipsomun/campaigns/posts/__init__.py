"""Finding the posts that a campaign is owed, and checking them."""
