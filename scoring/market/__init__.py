"""How the words of two groups of texts differ."""
