"""Who buys posts: brands, their share of voice, waves and sponsors."""
