"""The consumer models on the corpus: evaluation sets, and training of the emotion model."""
