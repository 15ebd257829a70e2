"""Training ad-likeness on the corpus, and testing the disclosure rules."""
