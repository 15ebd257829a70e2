"""Errors that are shown as one message, never as a traceback."""

from crawlers.errors import InputError
from scoring.errors import ScoringError


class UserError(Exception):
    """The request cannot be met. The message names the cause and the remedy."""


EXPLAINED_ERRORS = (UserError, InputError, ScoringError)
