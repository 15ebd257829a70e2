"""What the subject index hands to ranking. Apart, so that reading a stored list loads no NumPy."""

from typing import NamedTuple

PostKey = tuple[str, str]
"""blog_id and log_no."""


class SubjectPost(NamedTuple):
    blog_id: str
    log_no: str
    certainty: float
    """How surely it is on the product's subject, from 0 to 1."""
