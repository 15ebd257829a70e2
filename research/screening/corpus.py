"""The posts of both corpora by blog, and the fields that are held out."""

from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

from research.models.corpus import read_table
from scoring.classifiers.recipe import text_key
from scoring.influencers.facts import Counts
from scoring.influencers.posts.vectors import unpack_counts
from scoring.sponsorship.evidence import PAID
from scoring.sponsorship.verdict import Post, judge
from scoring.text.appended_ocr import split_appended_ocr
from scoring.text.morphemes import tokenise
from scoring.text.normalise import content_key, squeezed, storable
from scoring.text.terms import pack_terms

LABELS = Path(__file__).with_name("labels")
# A random third of the paper's products.
HELD_OUT_PRODUCTS = "파우치 가방만들기 산소포화도측정기 소음측정기 3d펜 마우스패드 타이머 3d프린터 공예"
TEST_FIELDS = ("restaurants_cafes", "local_other", "beauty", "held_out_products")
TESTS = ("test", "second_test")
TEXTS_PER_BATCH = 1_000
MADE_UP_POSTS, SENTENCES_PER_POST, NAMES_PER_TRADE = 1_000, 6, 6


def label_key(text: str) -> str:
    return f"{content_key(text):016x}"


@cache
def blog_posts(corpus: Path) -> pd.DataFrame:
    """A row a post. `field` is its blog's, and a held-out one if the blog has any."""
    searched = read_table(
        corpus, "blog/keyword_posts.csv.gz", "blog_id", "log_no", "keyword", "Title", "Post"
    )
    is_held_out = searched["keyword"].map(squeezed).isin(HELD_OUT_PRODUCTS.split())
    searched["field"] = searched["keyword"].mask(is_held_out, "held_out_products")
    others = read_table(corpus, "blog/blogger_posts.csv.gz", "blog_id", "log_no", "Post")
    paper = pd.concat([searched, others.assign(field="histories")])
    wide = read_table(
        corpus, "blog/wide_posts.csv.gz", "blog_id", "log_no", "source", "field", "title", "text"
    )
    wide["field"] = wide["field"].mask(wide["source"] == "running", "fitness")
    # That crawl's texts are not in the rows of their blogs and titles, so each stands alone.
    wide.loc[wide["source"] == "yeoksam", "blog_id"] += "/" + wide["log_no"]
    posts = pd.concat([paper.rename(columns={"Title": "title", "Post": "text"}), wide]).fillna("")
    posts = posts.sort_values("field", key=lambda fields: ~fields.isin(TEST_FIELDS), kind="stable")
    posts["field"] = posts.groupby("blog_id")["field"].transform("first")
    posts = posts.drop_duplicates(["blog_id", "log_no"]).sort_values(["blog_id", "log_no"], ignore_index=True)
    texts = posts["text"].map(storable)
    return posts[["blog_id", "log_no", "field", "title"]].assign(
        text=texts, body=[split_appended_ocr(text)[0] for text in texts]
    )


def with_verdicts(posts: pd.DataFrame) -> pd.DataFrame:
    pairs = zip(posts["text"], posts["title"], strict=True)
    verdicts = [judge(Post(text, title)).sponsorship for text, title in pairs]
    return posts.assign(sponsorship=verdicts, is_paid=[verdict in PAID for verdict in verdicts])


@cache
def labelled_posts(corpus: Path) -> pd.DataFrame:
    """With the labels of each post's blog, if any: `author`, its `kind` if that was judged, and `use`."""
    posts = blog_posts(corpus)
    posts = posts.assign(key=posts["blog_id"].map(label_key)).join(_labels("blogs"), on="key")
    of_posts = posts["body"].map(lambda body: f"{text_key(body):016x}").map(_labels("posts")["author"])
    return posts.assign(
        kind=posts["author"],
        author=posts["author"].fillna(of_posts.groupby(posts["blog_id"]).transform("first")),
    )


def blog_names(corpus: Path) -> pd.DataFrame:
    """The corpus's names and our made-up ones, with `author` and `use` where labelled."""
    names = read_table(corpus, "blog/blog_names.csv.gz", "name").drop_duplicates()
    names = names.assign(key=names["name"].map(label_key)).join(_labels("names"), on="key")
    return pd.concat([names, pd.read_csv(LABELS / "made_up_names.csv")], ignore_index=True)


def composed_names(real: pd.Series) -> pd.DataFrame:
    """name, author. A trade word ends a firm's name and is in a person's, so alone it decides nothing."""
    parts, dice = pd.read_csv(LABELS / "name_parts.csv"), np.random.default_rng(0)
    trades, tails = parts[parts["part"] == "trade"], parts["words"][parts["part"] == "tail"].to_numpy()
    trades = trades.loc[trades.index.repeat(NAMES_PER_TRADE)]
    # The openings stand on both sides, or they would be learned as firms'.
    openings = dice.choice(real.str.extract("^([가-힣]{2})", expand=False).dropna().to_numpy(), len(trades))
    people = [*openings, *(trades["words"] + " " + dice.choice(tails, len(trades)))]
    return pd.DataFrame(
        {
            "name": [*(openings + trades["words"]), *people],
            "author": [*trades["author"], *["private"] * len(people)],
        }
    )


def made_up_posts() -> pd.DataFrame:
    """body, author. Our own sentences in random handfuls, half of them a private person's."""
    sentences, dice = pd.read_csv(LABELS / "made_up_sentences.csv"), np.random.default_rng(0)
    own = {author: part.to_numpy() for author, part in sentences["sentence"].groupby(sentences["author"])}
    kinds = dice.choice(sentences["author"][sentences["author"] != "private"], MADE_UP_POSTS // 2)
    authors = [*kinds, *["private"] * len(kinds)]
    bodies = [" ".join(dice.choice(own[author], SENTENCES_PER_POST)) for author in authors]
    return pd.DataFrame({"body": bodies, "author": authors})


def terms_of(bodies: list[str]) -> Counts:
    starts = range(0, len(bodies), TEXTS_PER_BATCH)
    return unpack_counts(pack_terms(tokenise(bodies[start : start + TEXTS_PER_BATCH])) for start in starts)


def _labels(name: str) -> pd.DataFrame:
    return pd.read_csv(LABELS / f"{name}.csv", dtype=str, index_col="key")
