"""Errors that a user can act on."""


class InputError(Exception):
    """A file, page or address cannot be used. The message names the cause and the remedy."""
