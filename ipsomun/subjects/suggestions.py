"""Suggesting other names and search phrases for a product."""

import sqlalchemy as sa

from ipsomun.analysis.user_dictionary import dictionary_with_brands
from ipsomun.subjects.finding import post_text
from ipsomun.subjects.index import SubjectIndex
from ipsomun.subjects.product_posts import posts_on_subject
from ipsomun.warehouse.products import find_product
from ipsomun.warehouse.tables.blog import fact_posts
from ipsomun.workspace import Workspace
from scoring.subjects.suggestions import Suggestions, suggest
from scoring.subjects.vectors import word_vectors
from scoring.text.normalise import squeezed

BLOGGERS_READ = 80
CHARACTERS_READ = 600


def suggest_words(workspace: Workspace, name: str) -> Suggestions:
    """From the title and opening of the surest post by each of the first bloggers on its subject."""
    post = fact_posts.c
    with workspace.warehouse.read() as connection:
        product, surest = find_product(connection, name), dict[str, str]()
        for found in posts_on_subject(SubjectIndex(workspace, connection), product):
            if len(surest) < BLOGGERS_READ:
                surest.setdefault(found.blog_id, found.log_no)
        query = (
            sa.select(post.title, sa.func.substr(post_text, 1, CHARACTERS_READ))
            .where(post.blog_id.in_(surest), sa.tuple_(post.blog_id, post.log_no).in_(surest.items()))
            .order_by(post.blog_id)
        )
        texts = [f"{title or ''}. {text or ''}" for title, text in connection.execute(query)]
    names = [product["name"], *product["aliases"]]
    found_words = suggest(names, texts, word_vectors(), dictionary_with_brands(workspace))
    known = set(map(squeezed, [*product["search_phrases"], *product["excluded_words"]]))
    return Suggestions(*([word for word in listed if squeezed(word) not in known] for listed in found_words))
