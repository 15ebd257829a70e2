"""The corpus's posts, read once into terms and kept in a cache folder."""

import pickle
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse

from scoring.influencers.posts.vectors import unpack_counts
from scoring.subjects.compounds import compound_words, pack_compounds
from scoring.text.appended_ocr import split_appended_ocr
from scoring.text.morphemes import tokenise
from scoring.text.terms import pack_terms, term_id, term_of

FILES = ("keyword_posts", "blogger_posts", "wide_posts")
TEXTS_PER_BATCH = 800


@dataclass(frozen=True)
class ReadPosts:
    posts: pd.DataFrame
    """file, blog_id, log_no, title, text, visitors."""
    ids: np.ndarray
    words: list[str]
    """How each of `ids` is written."""
    body_terms: sparse.csr_array
    body_compounds: sparse.csr_array
    title_terms: sparse.csr_array
    title_compounds: sparse.csr_array


def corpus_posts(corpus: Path) -> pd.DataFrame:
    names = {"Title": "title", "Post": "text", "weekly viewer mean": "visitors"}
    tables = [
        pd.read_csv(corpus / "blog" / f"{name}.csv.gz", dtype=str).rename(columns=names).assign(file=name)
        for name in FILES
    ]
    posts = pd.concat(tables).drop_duplicates(["blog_id", "log_no"], ignore_index=True)
    return posts[["file", "blog_id", "log_no"]].assign(
        title=posts["title"].fillna(""),
        text=[split_appended_ocr(text)[0] for text in posts["text"].fillna("")],
        visitors=pd.to_numeric(posts["visitors"], errors="coerce"),
    )


def read_posts(corpus: Path, cache: Path) -> ReadPosts:
    kept = cache / "posts.pickle"
    if not kept.exists():
        cache.mkdir(parents=True, exist_ok=True)
        kept.write_bytes(pickle.dumps(_read(corpus_posts(corpus))))
    return pickle.loads(kept.read_bytes())


def _read(posts: pd.DataFrame) -> ReadPosts:
    words: set[str] = set()
    packed = []
    for field in ("text", "title"):
        terms, compounds = [], []
        for start in range(0, len(posts), TEXTS_PER_BATCH):
            tokens = tokenise(posts[field].iloc[start : start + TEXTS_PER_BATCH].tolist())
            terms += pack_terms(tokens)
            compounds += pack_compounds(tokens)
            words.update(filter(None, map(term_of, tokens.vocabulary)), compound_words(tokens)[1])
        packed += [terms, compounds]
    counts = unpack_counts(packed)
    written = {term_id(word): word for word in sorted(words)}
    parts = [counts.matrix[part * len(posts) : (part + 1) * len(posts)] for part in range(len(packed))]
    return ReadPosts(posts, counts.ids, [written[term] for term in counts.ids.tolist()], *parts)
