"""Training the shipped text models on the corpus, and their test sets."""
