"""Corpus training, training labels and evaluation sets. Not in the wheel."""
