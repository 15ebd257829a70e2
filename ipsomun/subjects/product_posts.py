"""The posts on a product's subject, by its names and description. No text is read."""

from collections.abc import Callable, Collection
from dataclasses import replace
from itertools import compress

import numpy as np

from ipsomun.analysis.user_dictionary import user_dictionary
from ipsomun.subjects.index import SubjectIndex
from ipsomun.subjects.main_subject import judge_posts
from ipsomun.subjects.records import PostKey, SubjectPost
from ipsomun.warehouse.products import StoredProduct
from ipsomun.warehouse.tables.subjects import subject_posts
from ipsomun.warehouse.topics import corrected_topics
from scoring.subjects.certainty import (
    LEAST_CERTAINTY,
    LEAST_CLOSENESS,
    LEAST_COVER,
    by_description,
    least_on_subject,
    leeway,
)
from scoring.subjects.description import CORE_IDEAS, Description, core_of
from scoring.subjects.relevance.evidence import Name
from scoring.subjects.relevance.exclusions import Exclusions
from scoring.subjects.relevance.head_nouns import head_nouns
from scoring.subjects.spellings import with_spellings
from scoring.subjects.vectors import unit, word_vectors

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
    by_blogger = {post[0]: found[post] for post in sorted(found, key=found.__getitem__)}
    least = least_on_subject([by_blogger[blog_id] for blog_id in hireable(set(by_blogger))])
    posts = [SubjectPost(*post, own) for post, own in found.items() if own >= least]
    return sorted(posts, key=lambda post: (post.certainty, post), reverse=True)


def exclusions_of(index: SubjectIndex, product: StoredProduct) -> Exclusions:
    return Exclusions.of(list(product["excluded_words"]), word_vectors(), user_dictionary(index.workspace))


def excluded_among(index: SubjectIndex, product: StoredProduct, posts: Collection[PostKey]) -> set[PostKey]:
    """Those with one of its excluded words."""
    if not product["excluded_words"] or not (rows := index.rows_of(posts, [subject_posts.c.title])):
        return set()
    numbers, blog_ids, log_nos, titles = zip(*rows, strict=True)
    exclusions, places = exclusions_of(index, product), index.places_of(np.array(numbers))
    is_excluded = exclusions.found_in(places, titles, index.postings(exclusions.terms))
    return set(compress(zip(blog_ids, log_nos, strict=True), is_excluded))


def _judged_posts(index: SubjectIndex, product: StoredProduct, by_names: bool) -> dict[PostKey, float]:
    """With their certainty. The relevance model knows only names, and leaves the rest to the description."""
    names = [Name(*pair) for pair in name_descriptions(index, product).items()]
    _, named_places = close_to(index, [name.description for name in names if by_names])
    told, told_places = close_to(index, _told(index, product))
    found = {}
    kinds = _kinds(index, product) if told else []
    # A brand's posts need not say what it is, but those on 캠핑 의자 must be on 의자.
    is_kind_in_name = any(product["name"].casefold().endswith(kind.written) for kind in kinds)
    for post, judged in judge_posts(index, names, kinds, np.union1d(named_places, told_places)).items():
        if judged.certainty >= LEAST_CERTAINTY and (judged.is_of_kind or not is_kind_in_name):
            found[post] = judged.certainty
        elif post in told and not judged.is_named and judged.is_of_kind:
            found[post] = by_description(told[post])
    excluded = excluded_among(index, product, found)
    return {post: own for post, own in found.items() if post not in excluded}


def _told(index: SubjectIndex, product: StoredProduct) -> list[Description]:
    """Its description, and the core of a long one."""
    if not product["description"]:
        return []
    told = index.describe(product["description"][:LONGEST_DESCRIPTION])
    return [told, core_of(told, word_vectors())] if len(told.ideas) > CORE_IDEAS else [told]


def _kinds(index: SubjectIndex, product: StoredProduct) -> list[Name]:
    """What its description says that it is. Posts on other goods for the same use are as close."""
    nouns = head_nouns((product["description"] or "")[:LONGEST_DESCRIPTION], user_dictionary(index.workspace))
    return [Name(noun, index.describe(noun)) for noun in nouns]


def close_to(index: SubjectIndex, descriptions: list[Description]) -> tuple[dict[PostKey, float], np.ndarray]:
    """The closeness of those that are close to any of `descriptions`, and their places."""
    best: dict[PostKey, float] = {}
    kept = []
    for description in descriptions:
        cover = index.cover(description).round(4)
        places = np.flatnonzero(cover >= LEAST_COVER)
        if len(places) > MOST_POSTS:
            places = places[cover[places] >= np.partition(cover[places], -MOST_POSTS)[-MOST_POSTS]]
        forgiven = leeway(description)
        for blog_id, log_no, closeness, place in index.close_posts(description, cover, places):
            if closeness + forgiven >= LEAST_CLOSENESS:
                best[blog_id, log_no] = max(closeness + forgiven, best.get((blog_id, log_no), 0))
                kept.append(place)
    return best, np.array(kept, int)
