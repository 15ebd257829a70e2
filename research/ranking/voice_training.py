"""Training the business voice. Run as a module with the corpus folder, it rewrites the weights."""

import sys
from pathlib import Path

import numpy as np
import pandas as pd

from research.models.corpus import is_test_blogger, text_key
from research.models.labelled import FOLDER
from research.sponsorship.corpus import corpus_posts
from scoring.classifiers.linear import NgramModel
from scoring.classifiers.storage import pack
from scoring.influencers.facts import Counts
from scoring.influencers.posts.signals import phrases_of
from scoring.influencers.posts.vectors import unpack_counts
from scoring.influencers.screening.cues import BUYER, TRADES
from scoring.influencers.screening.voice import VOICE_WEIGHTS, ends_of
from scoring.sponsorship.evidence import PAID
from scoring.sponsorship.verdict import Post, judge
from scoring.text.appended_ocr import split_appended_ocr
from scoring.text.normalise import squeezed
from scoring.text.phrases import PhraseCounter, phrase_key, spellings

# A random third of the corpus's products. Nobody whom their searches found is trained on.
HELD_OUT = """발난로 led조명 높이측정기 가죽공예 양초만들기 컴퓨터부품 캡슐세제 수납박스 아두이노 프랑스자수
양모펠트 적외선온도계 휴대용선풍기 보석십자수"""
POSTS_PER_BLOGGER = 4
# What a post that only the cues labelled counts for, beside one that was read.
CUED_BUSINESS, CUED_PRIVATE = 0.4, 0.2
STRENGTH = 30
# A rarer n-gram is most likely a name or a number.
FEWEST_POSTS = 5


def train(corpus: Path) -> NgramModel:
    posts = _training_posts(corpus)
    spelt = [spellings(body) for body in posts["body"]]
    counter = PhraseCounter(phrases_of([]))
    found = unpack_counts([[counter.count(*both) for both in spelt]])
    trade, buyer = sum(_points(found, cues) for cues in TRADES.values()), _points(found, BUYER)
    is_read = posts["author"].notna().to_numpy()
    is_trade = trade - buyer >= 3
    # A paid post quotes its sponsor's sales talk.
    is_trade[is_trade] = [judge(Post(text)).sponsorship not in PAID for text in posts["text"][is_trade]]
    # Posts that no search found come from the histories of bloggers who review things.
    is_private = (trade == 0) & ((buyer >= 2) | (posts["keyword"] == "").to_numpy())
    importance = np.select([is_read, is_trade, is_private], [1, CUED_BUSINESS, CUED_PRIVATE], 0)
    used = np.flatnonzero(importance)
    blank = NgramModel.blank({"character": (1, 2, 3)}, bits=19)
    return blank.fitted(
        blank.features([ends_of(spelt[post][0]) for post in used], None),
        np.where(is_read, posts["author"] == "business", is_trade)[used],
        importance=importance[used],
        strength=STRENGTH,
        fewest_texts=FEWEST_POSTS,
    )


def _training_posts(corpus: Path) -> pd.DataFrame:
    """With `body`, and the `author` of those that were labelled."""
    posts = corpus_posts(corpus)
    held_out = posts["blog_id"][posts["keyword"].map(squeezed).isin(HELD_OUT.split())]
    posts = posts[~posts["blog_id"].isin(held_out) & ~posts["blog_id"].map(is_test_blogger)]
    posts = posts.drop_duplicates("key").sort_values("key")
    labels = pd.read_csv(FOLDER / "authors.csv", dtype=str, index_col="key").query("use == 'train'")
    bodies = [split_appended_ocr(text)[0] for text in posts["text"]]
    authors = labels["author"].reindex([f"{text_key(body):016x}" for body in bodies])
    posts = posts.assign(body=bodies, author=authors.to_numpy())
    is_sampled = posts.groupby("blog_id").cumcount() < POSTS_PER_BLOGGER
    return posts[(is_sampled | posts["author"].notna()) & (posts["author"] != "unsure")]


def _points(found: Counts, cues: dict[str, int]) -> np.ndarray:
    return (found.of_phrases([phrase_key(cue) for cue in cues]) > 0) @ np.fromiter(cues.values(), float)


if __name__ == "__main__":
    VOICE_WEIGHTS.write_bytes(pack(train(Path(sys.argv[1])).to_arrays()))
