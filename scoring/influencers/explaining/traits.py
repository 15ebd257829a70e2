"""What sets a blogger apart: their niche, their reactions for their size, and posts that read like ads."""

import re
from collections.abc import Iterable
from itertools import compress

import numpy as np
import pandas as pd
from scipy import sparse

from scoring.influencers.arithmetic import ratio
from scoring.influencers.facts import Facts
from scoring.influencers.posts.post_scores import Audience
from scoring.influencers.posts.reactions import reactions_for_size
from scoring.influencers.posts.vectors import in_blocks, largest_products, unit_rows
from scoring.influencers.screening.findings import Findings
from scoring.subjects.compounds import is_noun
from scoring.subjects.niches import worth_of
from scoring.subjects.vectors import word_vectors
from scoring.text.morphemes import tokenise
from scoring.text.terms import term_id

TRAITS = ["niche", "reactions_for_size", "ad_like_share"]
NICHE_WORDS = 3
# A niche is a word that stands out in this many of their posts, and this share of them.
FEWEST_NICHE_POSTS, LEAST_NICHE_SHARE = 2, 0.15
WORDS_A_POST = 8
# Lighter words stand in posts on any subject.
LEAST_WEIGHT = 0.3
AD_LIKE, LEAST_AD_LIKE_SHARE = 0.9, 0.5
_WORD = re.compile(r"\w{2,}")


def traits_of(facts: Facts, audience: Audience) -> pd.DataFrame:
    reactions = audience.counts["likes"] + np.nan_to_num(audience.counts["comments"])
    is_ad_like, is_unpaid = _ad_like_posts(facts)
    shares = ratio(facts.by_blogger(is_ad_like), facts.by_blogger(is_unpaid))
    columns = niches(facts), reactions_for_size(facts, reactions).round(2), shares
    return pd.DataFrame(dict(zip(TRAITS, columns, strict=True)))


def warn_of_ad_likeness(found: Findings, facts: Facts) -> None:
    """No payment found is not the same as unpaid."""
    is_ad_like, is_unpaid = _ad_like_posts(facts)
    count, total = facts.by_blogger(is_ad_like), facts.by_blogger(is_unpaid)
    is_found = ratio(count, total) >= LEAST_AD_LIKE_SHARE
    found.add("reads_like_ads", is_found, is_ad_like, count=count, total=total)


def niches(facts: Facts) -> list[list[str] | None]:
    """By blogger, the most telling word first."""
    words, spellings = word_vectors(), _subject_words(facts.posts["title"])
    rows = words.rows(facts.terms.ids)
    columns = facts.terms.columns(list(spellings))
    read = facts.by_blogger(facts.posts["is_read"])
    found: list[list[str] | None] = [None] * len(read)
    if not len(columns):
        return found
    weights, every_word = words.weights[rows[columns]], sparse.eye_array(len(columns), format="csr")

    def telling_words(counts: sparse.csr_array, bloggers: np.ndarray) -> pd.DataFrame:
        posts = np.flatnonzero(read[bloggers] >= FEWEST_NICHE_POSTS)
        uses = sparse.csr_array(counts[posts][:, columns])
        uses.data = worth_of(uses.data, weights[uses.indices])
        best = largest_products(unit_rows(uses), every_word, WORDS_A_POST).tocoo()
        worth = best.data.astype(float).round(6)
        return pd.DataFrame({"blogger": bloggers[posts][best.row], "word": best.col, "worth": worth})

    authors = facts.posts["blogger"].to_numpy()
    told = pd.concat(telling_words(block, authors[posts]) for posts, block in in_blocks(facts.terms.matrix))
    totals = told.groupby(["blogger", "word"], as_index=False)["worth"].agg(["size", "sum"])
    totals = totals[totals["size"] >= (LEAST_NICHE_SHARE * read[totals["blogger"]]).clip(FEWEST_NICHE_POSTS)]
    totals = totals.sort_values(["sum", "word"], ascending=False)
    for blogger, term in zip(
        totals["blogger"], facts.terms.ids[columns][totals["word"]].tolist(), strict=True
    ):
        word, own = spellings[term], found[blogger] or []
        if len(own) < NICHE_WORDS and not any(word in other or other in word for other in own):
            found[blogger] = [*own, word]
    return found


def _subject_words(titles: Iterable[str]) -> dict[int, str]:
    """Terms are kept only as hashes. Titles spell them out, and a whole word is no scrap of a miscut one."""
    written = sorted({word for title in titles for word in _WORD.findall(title.casefold())})
    words = word_vectors()
    rows = words.rows(list(map(term_id, written)))
    is_telling = (rows >= 0) & words.is_common[rows] & (words.weights[rows] >= LEAST_WEIGHT)
    telling = list(compress(written, is_telling))
    tokens = tokenise(telling)
    return {term_id(word): word for at, word in enumerate(telling) if all(map(is_noun, tokens.morphemes(at)))}


def _ad_like_posts(facts: Facts) -> tuple[np.ndarray, np.ndarray]:
    """Those that read like ads, among the read posts with no payment found."""
    posts = facts.posts
    is_unpaid = (posts["is_judged"] & ~posts["is_paid"] & posts["ad_likeness"].notna()).to_numpy(bool)
    return is_unpaid & (posts["ad_likeness"] >= AD_LIKE).to_numpy(bool), is_unpaid
