"""The influencer x product matrix, and filling its empty cells."""
