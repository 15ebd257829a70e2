"""Errors that a user can act on."""


class ScoringError(Exception):
    """The data or the machine cannot give an answer. The message names the cause and the remedy."""
