"""Labels, training and evaluation for the model that finds a post's brand."""
