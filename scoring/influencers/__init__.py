"""The influencer method: posts in, a ranking for each product out."""
