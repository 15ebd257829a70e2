"""The corpus's posts with their labels, and the fields that are held out together."""

import zlib
from pathlib import Path

import pandas as pd

from scoring.subjects.brands.model import Post
from scoring.text.appended_ocr import split_appended_ocr
from scoring.text.terms import term_id

LABELS = Path(__file__).parent / "labels"
FILES = ("keyword", "blogger", "wide", "campaign")
KEY = ["blog_id", "log_no"]
FOLDS = 4
TEST = FOLDS
# blogger_posts names no search, so its bloggers are dealt into this many fields.
BLOGGER_FIELDS = 12


def corpus_posts(corpus: Path) -> pd.DataFrame:
    """`fold` is `TEST` for every post of a test post's search or blogger.

    `brands` is None without a label, and `taught` is also None for that fold and for the test's brands.
    """
    names = {"Title": "title", "Post": "text"}
    tables = [
        pd.read_csv(corpus / "blog" / f"{name}_posts.csv.gz", dtype=str)
        .rename(columns=names)
        .assign(file=name)
        for name in FILES
    ]
    posts = pd.concat(tables).drop_duplicates(KEY, ignore_index=True)
    posts = posts[["file", "keyword", *KEY, "title", "text"]].fillna("")
    posts["text"] = [split_appended_ocr(text)[0] for text in posts["text"]]
    labels = pd.concat(
        pd.read_csv(LABELS / f"{part}.csv", dtype=str, keep_default_na=False).assign(part=part)
        for part in ("train", "test")
    )
    posts = posts.merge(labels[[*KEY, "brand", "part", "drawn"]], "left", KEY)
    posts["brands"] = [set(brand.split()) if isinstance(brand, str) else None for brand in posts["brand"]]
    posts["field"] = [
        keyword or f"{_number(blog_id) % BLOGGER_FIELDS}"
        for keyword, blog_id in zip(posts["keyword"], posts["blog_id"], strict=True)
    ]
    test = posts[posts["part"] == "test"]
    is_test = posts["keyword"].isin(set(test["keyword"]) - {""}) | posts["blog_id"].isin(test["blog_id"])
    folds = posts["field"].map(lambda field: _number(f"fold {field}") % FOLDS)
    held_out = set().union(*test["brands"])
    taught = [
        None if is_held or brands is None or brands & held_out else brands
        for is_held, brands in zip(is_test, posts["brands"], strict=True)
    ]
    return posts.assign(fold=folds.mask(is_test, TEST), taught=taught).drop(columns="brand")


def word_labels() -> dict[str, bool]:
    """Whether each of the names that an early model found most often is a brand."""
    words = pd.read_csv(LABELS / "words.csv", dtype={"word": str, "is_brand": bool})
    return dict(zip(words["word"], words["is_brand"], strict=True))


def as_posts(posts: pd.DataFrame) -> list[Post]:
    return list(map(Post, posts["title"], posts["text"]))


def label_of(key: str) -> str:
    return f"{term_id(key):08x}"


def _number(text: str) -> int:
    return zlib.crc32(text.encode())
