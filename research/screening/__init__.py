"""Labels, training and evaluation for telling businesses' blogs from private people's."""
