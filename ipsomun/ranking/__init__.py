"""Whom to hire for a product, and why."""
