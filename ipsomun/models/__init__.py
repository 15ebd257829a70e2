"""Labelling with, training and testing the text models."""
