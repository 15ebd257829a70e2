"""Labels, training and the test of relevance."""
