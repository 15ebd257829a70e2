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
DEVELOPMENT, TEST = FOLDS, FOLDS + 1
# blogger_posts names no search, so its bloggers are dealt into this many fields.
BLOGGER_FIELDS = 12


def corpus_posts(corpus: Path) -> pd.DataFrame:
    """`fold` is `TEST` for every post of a test post's search or blogger, and likewise `DEVELOPMENT`.

    `brands` is None without a label.
    """
    names = {"Title": "title", "Post": "text"}
    tables = [
        pd.read_csv(corpus / "blog" / f"{name}_posts.csv.gz", dtype=str)
        .rename(columns=names)
        .assign(file=name)
        for name in FILES
    ]
    hits = pd.concat(tables)[["file", "keyword", *KEY, "title", "text"]].fillna("")
    posts = hits.drop_duplicates(KEY, ignore_index=True)
    posts["text"] = [split_appended_ocr(text)[0] for text in posts["text"]]
    labels = pd.concat(
        pd.read_csv(LABELS / f"{part}.csv", dtype=str, keep_default_na=False).assign(part=part)
        for part in ("train", "development", "test")
    )
    posts = posts.merge(labels[[*KEY, "brand", "part", "drawn"]], "left", KEY)
    posts["brands"] = [set(brand.split()) if isinstance(brand, str) else None for brand in posts["brand"]]
    posts["field"] = [
        keyword or f"{_number(blog_id) % BLOGGER_FIELDS}"
        for keyword, blog_id in zip(posts["keyword"], posts["blog_id"], strict=True)
    ]
    folds = posts["field"].map(lambda field: _number(f"fold {field}") % FOLDS)
    folds = folds.mask(_is_near(posts, hits, "development"), DEVELOPMENT)
    return posts.assign(fold=folds.mask(_is_near(posts, hits, "test"), TEST)).drop(columns="brand")


def without_test(posts: pd.DataFrame) -> tuple[pd.DataFrame, set[str]]:
    """The other folds' posts, less any label that names a brand of the test, and those brands."""
    held_out: set[str] = set().union(*posts.loc[posts["part"] == "test", "brands"])
    rest = posts[posts["fold"] != TEST]
    return rest.assign(brands=[None if own and own & held_out else own for own in rest["brands"]]), held_out


def word_labels() -> dict[str, bool]:
    """Whether each of the names that an early model found most often is a brand."""
    words = pd.read_csv(LABELS / "words.csv", dtype={"word": str, "is_brand": bool})
    return dict(zip(words["word"], words["is_brand"], strict=True))


def as_posts(posts: pd.DataFrame) -> list[Post]:
    return list(map(Post, posts["title"], posts["text"]))


def label_of(key: str) -> str:
    return f"{term_id(key):08x}"


def _is_near(posts: pd.DataFrame, hits: pd.DataFrame, part: str) -> pd.Series:
    """Whether a post is by one of the part's bloggers, or stands under one of its searches."""
    own = posts[posts["part"] == part]
    found = hits[hits["keyword"].isin(set(own["keyword"]) - {""})]
    return posts["blog_id"].isin(own["blog_id"]) | posts.set_index(KEY).index.isin(found.set_index(KEY).index)


def _number(text: str) -> int:
    return zlib.crc32(text.encode())
