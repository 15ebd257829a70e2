"""The posts on a product's subject, by its names and description. No text is read."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ipsomun.subjects.index import SubjectIndex
from ipsomun.subjects.main_subject import judge_posts
from ipsomun.subjects.records import SubjectPost
from ipsomun.warehouse.products import StoredProduct
from ipsomun.warehouse.topics import corrected_topics
from scoring.subjects.certainty import (
    LEAST_CHANCE,
    LEAST_CLOSENESS,
    LEAST_COVER,
    certainty,
    least_on_subject,
    leeway,
)
from scoring.subjects.description import CORE_IDEAS, Description, core_of
from scoring.subjects.relevance.evidence import Name
from scoring.subjects.spellings import with_spellings
from scoring.subjects.vectors import unit, word_vectors
from scoring.text.normalise import squeezed
from scoring.text.terms import term_id

MOST_POSTS = 1_500
MOST_PHRASES = 12
LONGEST_DESCRIPTION = 2_000

PostKey = tuple[str, str]


class _Found(NamedTuple):
    closeness: float
    certainty: float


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


def posts_on_subject(
    index: SubjectIndex,
    product: StoredProduct,
    hireable: Callable[[set[str]], set[str]] = set,
    *,
    by_names: bool = True,
) -> list[SubjectPost]:
    """Surest first. `hireable` picks from some bloggers those who count towards having found enough."""
    found = _judged_posts(index, product, by_names) if by_names or product["description"] else {}
    for topic, is_on in corrected_topics(index.connection).items() if found else ():
        if topic.product_key == product["product_key"] and not is_on:
            found.pop((topic.blog_id, topic.log_no), None)
    by_blogger = {post[0]: found[post].closeness for post in sorted(found, key=found.__getitem__)}
    least = least_on_subject([by_blogger[blog_id] for blog_id in hireable(set(by_blogger))])
    posts = [SubjectPost(*post, own.certainty) for post, own in found.items() if own.closeness >= least]
    return sorted(posts, key=lambda post: (post.certainty, post), reverse=True)


def _judged_posts(index: SubjectIndex, product: StoredProduct, by_names: bool) -> dict[PostKey, _Found]:
    """The relevance model knows only names, so it leaves a post that lacks them to the description."""
    names = [Name(*pair) for pair in name_descriptions(index, product).items()]
    barred = _places_with(index, product["excluded_words"])
    named, named_places = _close_posts(index, [name.description for name in names if by_names], barred)
    told, told_places = _close_posts(index, _told(index, product), barred)
    found = {}
    for post, judged in judge_posts(index, names, np.union1d(named_places, told_places)).items():
        if judged.chance >= LEAST_CHANCE:
            closeness = max(named.get(post, 0), told.get(post, 0))
            found[post] = _Found(closeness, certainty(closeness, judged.chance))
        elif post in told and not judged.is_named:
            found[post] = _Found(told[post], certainty(told[post]))
    return found


def _told(index: SubjectIndex, product: StoredProduct) -> list[Description]:
    """Its description, and the core of a long one."""
    if not product["description"]:
        return []
    told = index.describe(product["description"][:LONGEST_DESCRIPTION])
    return [told, core_of(told, word_vectors())] if len(told.ideas) > CORE_IDEAS else [told]


def _close_posts(
    index: SubjectIndex, descriptions: list[Description], barred: np.ndarray
) -> tuple[dict[PostKey, float], np.ndarray]:
    """The closeness of those that are close to any of `descriptions`, and their places."""
    best: dict[PostKey, float] = {}
    kept = []
    for description in descriptions:
        cover = index.cover(description).round(4)
        cover[barred] = 0
        places = np.flatnonzero(cover >= LEAST_COVER)
        if len(places) > MOST_POSTS:
            places = places[cover[places] >= np.partition(cover[places], -MOST_POSTS)[-MOST_POSTS]]
        forgiven = leeway(description)
        for place, (blog_id, log_no, closeness) in index.close_posts(description, cover, places).items():
            if closeness + forgiven >= LEAST_CLOSENESS:
                best[blog_id, log_no] = max(closeness + forgiven, best.get((blog_id, log_no), 0))
                kept.append(place)
    return best, np.array(kept, int)


def _places_with(index: SubjectIndex, words: Iterable[str]) -> np.ndarray:
    found = index.postings({term_id(squeezed(word)) for word in words})
    return np.concatenate([np.empty(0, int), *(postings.posts for postings in found.values())])
