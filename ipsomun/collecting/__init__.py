"""Bringing facts in: crawls and users' files."""
