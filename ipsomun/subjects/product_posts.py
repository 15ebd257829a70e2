"""The posts on a product's subject, by its names and description. No text is read."""

from collections.abc import Callable, Iterable
from dataclasses import replace

import numpy as np

from ipsomun.subjects.index import SubjectIndex
from ipsomun.subjects.records import SubjectPost
from ipsomun.warehouse.products import StoredProduct
from ipsomun.warehouse.topics import corrected_topics
from scoring.subjects.certainty import LEAST_CLOSENESS, LEAST_COVER, certainty, least_on_subject, leeway
from scoring.subjects.description import CORE_IDEAS, Description, core_of
from scoring.subjects.spellings import with_spellings
from scoring.subjects.vectors import unit, word_vectors
from scoring.text.normalise import squeezed
from scoring.text.terms import term_id

MOST_POSTS = 1_500
MOST_PHRASES = 12
LONGEST_DESCRIPTION = 2_000


def name_descriptions(index: SubjectIndex, product: StoredProduct) -> dict[str, Description]:
    """Of its names and search phrases. The product's description settles what each means."""
    phrases = list(dict.fromkeys([product["name"], *product["aliases"], *product["search_phrases"]]))
    named = {
        phrase: with_spellings(index.describe(phrase), phrase, word_vectors())
        for phrase in phrases[:MOST_PHRASES]
    }
    if not product["description"]:
        return named
    told = index.describe(product["description"][:LONGEST_DESCRIPTION])
    return {phrase: replace(name, vector=unit(name.vector + told.vector)) for phrase, name in named.items()}


def product_descriptions(index: SubjectIndex, product: StoredProduct) -> list[Description]:
    """Ways to say it, any of which a post may match."""
    named = list(name_descriptions(index, product).values())
    if not product["description"]:
        return named
    told = index.describe(product["description"][:LONGEST_DESCRIPTION])
    core = [core_of(told, word_vectors())] if len(told.ideas) > CORE_IDEAS else []
    return [*named, told, *core]


def posts_on_subject(
    index: SubjectIndex, product: StoredProduct, hireable: Callable[[set[str]], set[str]] = set
) -> list[SubjectPost]:
    """Surest first. `hireable` picks from some bloggers those who count towards having found enough."""
    barred = _places_with(index, product["excluded_words"])
    best: dict[tuple[str, str], float] = {}
    for description in product_descriptions(index, product):
        cover = index.cover(description).round(4)
        cover[barred] = 0
        places = np.flatnonzero(cover >= LEAST_COVER)
        if len(places) > MOST_POSTS:
            places = places[cover[places] >= np.partition(cover[places], -MOST_POSTS)[-MOST_POSTS]]
        forgiven = leeway(description)
        for blog_id, log_no, closeness in index.close_posts(description, cover, places):
            best[blog_id, log_no] = max(closeness + forgiven, best.get((blog_id, log_no), 0))
    for topic, is_on in corrected_topics(index.connection).items():
        if topic.product_key == product["product_key"] and not is_on:
            best.pop((topic.blog_id, topic.log_no), None)
    closest_last = sorted(best, key=lambda post: (best[post], post))
    by_blogger = {post[0]: best[post] for post in closest_last if best[post] >= LEAST_CLOSENESS}
    least = least_on_subject([by_blogger[blog_id] for blog_id in hireable(set(by_blogger))])
    return [SubjectPost(*post, certainty(best[post])) for post in closest_last[::-1] if best[post] >= least]


def _places_with(index: SubjectIndex, words: Iterable[str]) -> np.ndarray:
    found = index.postings({term_id(squeezed(word)) for word in words})
    return np.concatenate([np.empty(0, int), *(postings.posts for postings in found.values())])
