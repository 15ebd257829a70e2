"""Texts of the research corpus, and the rule that keeps test bloggers out of all training."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

import pandas as pd

from scoring.classifiers.recipe import text_key
from scoring.errors import ScoringError
from scoring.text.appended_ocr import split_appended_ocr
from scoring.text.morphemes import tokenise
from scoring.text.normalise import content_key

TEST_SHARE_OF_BLOGGERS = 6  # One in this many.
TEST_POSTS = 1_500
TRAINING_POSTS = 6_000


def read_table(corpus: Path, name: str, *columns: str) -> pd.DataFrame:
    if not (path := corpus / name).is_file():
        raise ScoringError("models.corpus.no_file", folder=str(corpus), name=name)
    if path.suffix == ".parquet":
        return pd.read_parquet(path, columns=list(columns)).fillna("").astype(str)
    return pd.read_csv(path, usecols=list(columns), dtype=str, keep_default_na=False)


def distinct(texts: Iterable[str]) -> dict[int, str]:
    """One text for each key, in the order of the keys, which is a fixed random order."""
    return dict(sorted({text_key(text): text for text in texts}.items()))


def is_test_blogger(blog_id: str) -> bool:
    return content_key(blog_id) % TEST_SHARE_OF_BLOGGERS == 0


@cache
def blog_comments(corpus: Path, *, is_test: bool) -> dict[int, str]:
    """The comments on test bloggers' posts, or all others. No text is on both sides."""
    comments = read_table(corpus, "blog/comments.csv.gz", "blog_id", "text")
    if is_test:
        return distinct(comments.text[comments.blog_id.map(is_test_blogger)])
    labelled = read_table(corpus, "labelled/comments.csv.gz", "text")
    held_out = blog_comments(corpus, is_test=True)
    texts = distinct([*labelled.text, *comments.text])
    return {key: text for key, text in texts.items() if key not in held_out and text.strip()}


@cache
def blog_posts(corpus: Path, *, is_test: bool) -> list[str]:
    """The test bloggers' posts, or all others, in a fixed random order and without appended OCR output."""
    names = ("blog/keyword_posts.csv.gz", "blog/blogger_posts.csv.gz")
    posts = pd.concat(read_table(corpus, name, "blog_id", "Post") for name in names)
    texts = set(posts.Post[posts.blog_id.map(is_test_blogger) == is_test])
    return [split_appended_ocr(text)[0] for text in sorted(texts, key=content_key)]


@cache
def blog_sentences(corpus: Path, *, is_test: bool) -> dict[int, str]:
    """The sentences of a fixed sample of posts. No text is on both sides."""
    posts = blog_posts(corpus, is_test=is_test)[: TEST_POSTS if is_test else TRAINING_POSTS]
    sentences = distinct(
        text
        for batch in range(0, len(posts), 800)
        for text in tokenise(posts[batch : batch + 800]).sentences()
    )
    held_out = {} if is_test else blog_sentences(corpus, is_test=True)
    return {key: text for key, text in sentences.items() if key not in held_out}
