"""A name tells people apart only within one shop."""

OPINIONS = "opinions"
"""Stands for the shop of a tweet or other post."""


def name_in_shop(name: str, shop: str | None) -> str:
    """How a person is known where another shop has their name too."""
    return f"{name} ({shop or OPINIONS})"
