"""Training and judging the subject index."""
