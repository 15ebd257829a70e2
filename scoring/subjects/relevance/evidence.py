"""What the subject index says of a post and one name of a product. No text is read but the title."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import permutations
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from scoring.subjects.closeness import word_cover
from scoring.subjects.description import Description, Idea
from scoring.subjects.indexing import TITLE_USES
from scoring.subjects.postings import Postings
from scoring.subjects.relevance.titles import standing_in_titles
from scoring.subjects.spellings import by_sound, letters_of, parts_of
from scoring.subjects.vectors import from_bytes, unit, word_vectors
from scoring.subjects.word_kinds import word_kinds
from scoring.text.normalise import squeezed
from scoring.text.terms import term_id

# Where no word of a name has a vector, its words' cover stands for this much closeness in meaning.
MEANING_OF_COVER = 0.7
# A title less like its text than this says little of the subject.
TITLE_TELLS = 0.7
# A post's length in morphemes, and the range outside which more or fewer say nothing more.
USUAL_MORPHEMES, LENGTHS = 600, (200, 4_000)
# Between these cosines with the name, a word turns from another thing into a word for the same.
OTHER_THING, SAME_THING = 0.45, 0.75
# Other goods count against a name from this far below the logarithm of its uses.
NEARLY_AS_OFTEN, FAR_AHEAD = 0.5, 1.5
# What is usual for a name is read from the posts that use it this often, and leans on the post itself
# while they are few.
DWELLING_USES, FEW_POSTS = 2.7, 5
# This many uses show that a writer has the name at hand. More should never count against a post.
KNOWING_USES = 3
SURELY_PLACE, SURELY_GOODS = 0.4, 0.7


class Name(NamedTuple):
    written: str
    description: Description

    @property
    def whole(self) -> int:
        return term_id(squeezed(self.written))

    @property
    def terms(self) -> set[int]:
        return self.description.terms | {self.whole}

    @property
    def head(self) -> int:
        """Which of its ideas says what the thing is. Korean puts that last: 노트북 거치대 is a 거치대.

        A light last word, as in 대만 여행, says too little.
        """
        letters, ideas = squeezed(self.written), self.description.ideas
        ends = []
        for idea in ideas:
            part = letters_of(idea.term, self.written) or ""
            is_telling = idea.weight >= ideas[0].weight / 2 or word_kinds().goods(idea.term) >= 1 / 2
            ends.append((bool(part and is_telling) * (letters.rfind(part) + len(part)), -len(part)))
        return max(range(len(ends)), key=ends.__getitem__, default=0)

    def otherness(self, terms: np.ndarray) -> np.ndarray:
        """How surely each term names goods, and other ones than this."""
        cosines = unit(word_vectors().of_terms(terms)) @ self.description.vector
        apart = np.interp(cosines, (OTHER_THING, SAME_THING), (1, 0))
        return word_kinds().goods(terms) * apart * ~np.isin(terms, list(parts_of(self.written)))

    @property
    def is_cut_short(self) -> bool:
        """Its last word is one syllable, which MeCab took for grammar. What is left names another thing."""
        *others, last = self.written.split()
        terms = {idea.term for idea in self.description.ideas}
        return bool(others) and len(last) == 1 and "가" <= last <= "힣" and term_id(last) not in terms

    @property
    def proper_ideas(self) -> np.ndarray:
        """Which of its ideas name a place or have no vector, and the weighty ones beside those.

        Nothing else stands in for these: 까르망 is not 샹제르망, nor one town the next.
        """
        terms = [idea.term for idea in self.description.ideas] or [self.whole]
        parts = [letters_of(term, self.written) or "" for term in terms]
        # Two words that each count already need not stand side by side.
        is_pair = np.isin(parts, [first + second for first, second in permutations(filter(None, parts), 2)])
        is_proper = ~is_pair & (
            (word_vectors().rows(terms) < 0) | (word_kinds().place(terms) >= SURELY_PLACE)
        )
        weights = np.array([idea.weight for idea in self.description.ideas] or [1])
        return is_proper | (is_proper.any() & ~is_pair & (weights >= weights.max() / 2))


@dataclass(frozen=True)
class IndexedPosts:
    """The index's rows for some posts. `postings` count posts in the same order."""

    titles: np.ndarray
    """In lower case; empty for none."""
    title_counts: sparse.csr_array
    title_terms: np.ndarray
    """Each column of `title_counts`, ascending."""
    repeated: sparse.csr_array
    """Like `title_counts`: how often the text uses each word of the title."""
    goods_counts: sparse.csr_array
    """How often the text uses each of `goods_terms`, the words that may name goods."""
    goods_terms: np.ndarray
    word_counts: np.ndarray
    vectors: np.ndarray
    """As bytes."""
    postings: Mapping[int, Postings]

    def cover(self, name: Name) -> np.ndarray:
        return word_cover(name.description, self.postings, len(self.titles))

    def having(self, term: int) -> np.ndarray:
        return self.postings[term].posts if term in self.postings else np.empty(0, int)

    def uses(self, terms: list[int], posts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Terms by `posts`, which ascend: uses in the title, and in the text at a usual length."""
        in_title, in_all = np.zeros((2, len(terms), len(posts)))
        by_term = self._title_columns
        for row, term in enumerate(terms):
            if found := self.postings.get(term):
                in_all[row] = _spread(found.posts, found.uses, posts)
                column = np.searchsorted(self.title_terms, np.uint32(term))
                if term in self.title_terms[column : column + 1]:
                    span = slice(*by_term.indptr[column : column + 2])
                    in_title[row] = _spread(by_term.indices[span], by_term.data[span], posts)
        return in_title, (in_all - TITLE_USES * in_title).clip(0)

    def title_vectors(self, posts: np.ndarray) -> np.ndarray:
        counts, vectors = self._known_title_words
        return unit(counts[posts] @ vectors)

    @cached_property
    def _title_columns(self) -> sparse.csc_array:
        return self.title_counts.tocsc()

    @cached_property
    def _known_title_words(self) -> tuple[sparse.csr_array, np.ndarray]:
        known = np.flatnonzero(word_vectors().rows(self.title_terms) >= 0)
        counts = self.title_counts[:, known].astype(np.float32).sqrt()
        return counts, word_vectors().of_terms(self.title_terms[known])


def evidence(name: Name, indexed: IndexedPosts, posts: np.ndarray, cover: np.ndarray) -> pd.DataFrame:
    """A row for each of `posts`, which ascend. `cover` is theirs.

    `said_*` are logarithms of the text's uses: of the idea that it has least, with near words and by itself,
    of the weightiest, of all of them whatever the text's length, and of the words of a longer name side by
    side. `goods_*` tell of other goods that may be the real subject: next after the name, elsewhere in the
    title, or leading the text. `goods_share` is that of any goods among the text's words.
    `usually_*` are their means, which are high for a name that is mostly a part of other things.
    """
    titles, ideas = indexed.titles[posts], name.description.ideas or (Idea(name.whole, 1, {}),)
    weights = np.array([idea.weight for idea in ideas]) / sum(idea.weight for idea in ideas)
    in_title, own, near = np.stack([_of_idea(idea, name, indexed, posts) for idea in ideas], axis=1)
    standing = standing_in_titles(name.written, titles)
    # A title that gives the name as a feature of something else says nothing for it.
    is_own = 1 - np.maximum(standing.is_feature, standing.is_extra * _has_goods(name, indexed, posts))
    in_title = in_title * is_own
    said = np.log1p(own + near)
    lengths = indexed.word_counts[posts]
    vectors, title_vectors = from_bytes(indexed.vectors[posts]), indexed.title_vectors(posts)
    if (vector := name.description.vector).any():
        meaning, title_meaning = vectors @ vector, title_vectors @ vector
    else:
        meaning, title_meaning = MEANING_OF_COVER * cover, MEANING_OF_COVER * (weights @ in_title)
    scale = (1 + lengths / USUAL_MORPHEMES) / 2
    uses = np.log1p(np.expm1(weights @ np.log1p(own)) * scale)
    kinds, terms = word_kinds(), [idea.term for idea in ideas]
    goods, place = kinds.goods(terms).max(), kinds.place(terms).max()
    # What is bought or eaten in a town is on the town, so other goods take nothing from a place.
    goods_next = (1 - place) * np.maximum(kinds.goods(standing.next_term), 1 - is_own)
    titled_goods = (1 - place) * _other_goods(name, indexed.repeated[posts], indexed.title_terms)
    other_goods = _other_goods(name, indexed.goods_counts[posts], indexed.goods_terms)
    goods_lead = (1 - place) * (other_goods - uses + NEARLY_AS_OFTEN).clip(0)
    like_text = (vectors * title_vectors).sum(axis=1)
    whole = np.log1p(indexed.uses([name.whole], posts)[1][0])
    is_whole = whole + standing.share > 0
    has_idea = (own + (in_title == 1) > 0) | is_whole
    dwells = has_idea.all(axis=0) & (uses > np.log1p(DWELLING_USES))
    usual = dwells / (dwells.sum() + FEW_POSTS)
    return pd.DataFrame(
        {
            "is_named": has_idea.all(axis=0),
            "has_proper_words": has_idea[name.proper_ideas].all(axis=0)
            & (is_whole | (not name.is_cut_short)),
            "untitled": titles == "",
            "length": np.log(lengths.clip(*LENGTHS) / USUAL_MORPHEMES),
            "said_least": said.min(axis=0),
            "said_itself": np.log1p(own.min(axis=0).clip(max=KNOWING_USES)),
            "said_first": said[0],
            "said_in_all": uses,
            "said_together": whole * (len(ideas) > 1),
            "meaning": meaning,
            "title_cover": weights @ in_title,
            "title_all": in_title.min(axis=0),
            "title_lacks": (1 - in_title.min(axis=0)) * (titles != ""),
            "title_meaning": title_meaning * is_own,
            "title_head": in_title[name.head],
            "title_aside": (1 - like_text / TITLE_TELLS).clip(0, 1) * (titles != ""),
            "title_share": standing.share,
            "title_ends": standing.ends_word * is_own,
            "title_doubt": 1 - standing.ends_word * (1 - goods_next) * np.exp(-titled_goods),
            "goods_next": goods_next,
            "goods_in_title": titled_goods,
            "goods_lead": goods_lead,
            "goods_share": indexed.goods_counts[posts] @ kinds.goods(indexed.goods_terms) / lengths.clip(1),
            "usually_followed": usual @ goods_next + (1 - usual.sum()) * goods_next / 2,
            "usually_led": usual @ goods_lead.clip(max=FAR_AHEAD),
            "name_not_goods": 1 - goods,
            "name_other": (1 - goods) * (1 - place),
        }
    )


def _has_goods(name: Name, indexed: IndexedPosts, posts: np.ndarray) -> np.ndarray:
    """Whether each title surely names goods in a word that the name lacks."""
    words = indexed.title_counts[posts].tocoo()
    terms = indexed.title_terms[words.col]
    is_goods = (word_kinds().goods(terms) >= SURELY_GOODS) & ~np.isin(terms, list(parts_of(name.written)))
    return np.bincount(words.row, is_goods, len(posts)) > 0


def _other_goods(name: Name, counts: sparse.csr_array, terms: np.ndarray) -> np.ndarray:
    """For each row, the logarithm of the uses of the other goods that it names most."""
    used, most = counts.tocoo(), np.zeros(counts.shape[0])
    columns, owners = np.unique(used.col, return_inverse=True)
    np.maximum.at(most, used.row, used.data * name.otherness(terms[columns])[owners])
    return np.log1p(most)


def _of_idea(idea: Idea, name: Name, indexed: IndexedPosts, posts: np.ndarray) -> np.ndarray:
    """Three rows: how surely the title has it, the text's uses of it, and those of near words."""
    shares = np.array(list(idea.shares.values()))
    in_title, in_text = indexed.uses(list(idea.shares), posts)
    titled = np.sqrt((shares[:, None] * (in_title > 0)).max(axis=0))
    # MeCab cuts a word otherwise inside a longer one, so the title's letters are searched as well.
    if letters := letters_of(idea.term, name.written):
        titled[list(map(bool, map(by_sound(letters).search, indexed.titles[posts])))] = 1
    is_own = shares >= 1
    return np.array([titled, is_own @ in_text, (shares * ~is_own) @ in_text])


def _spread(having: np.ndarray, values: np.ndarray, posts: np.ndarray) -> np.ndarray:
    """For each of `posts`, the sum of the values that stand beside it in `having`."""
    places = np.searchsorted(posts, having).clip(max=len(posts) - 1)
    return np.bincount(places, values * (posts[places] == having), len(posts))
