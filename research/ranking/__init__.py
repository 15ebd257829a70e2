"""Training and testing the ranking on the research corpus."""
