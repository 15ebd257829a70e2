"""Loading what a page's first view would otherwise wait for."""

from ipsomun.web.rendering import templates
from scoring.subjects.description import describe
from scoring.subjects.vectors import word_vectors


def warm_up() -> None:
    """It reads no workspace, so it cannot fail on a bad setting."""
    for name in templates.list_templates():
        templates.get_template(name)
    describe("블로그", word_vectors())  # MeCab, and the vectors that near words are found in.
