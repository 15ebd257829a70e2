"""Posts and comments that nobody wrote, with the words and lengths of the corpus's."""

import random
import re
from pathlib import Path

import pandas as pd

from benchmarks.inputs.blog_corpus import BlogFiles, original, under_own_bloggers
from scoring.text.appended_ocr import split_appended_ocr

SENTENCE_END = re.compile(r"(?<=[.!?~\u200b])(?=[^.!?~\u200b])")


def made_up(corpus: Path, folder: Path, number: int, share: float = 1.0) -> BlogFiles:
    """The corpus's rows under new bloggers, with new texts. Each `number` gives others."""
    source, draws = original(corpus), random.Random(number)
    for path in (*source.posts, *source.comments):
        rows = pd.read_csv(path, dtype=str).sample(frac=share, random_state=0).sort_index()
        if "Post" in rows:
            subjects = rows.get("keyword", rows["blog_id"])
            rows["Post"] = rows["Post"].dropna().groupby(subjects).transform(_shuffled, draws)
        else:
            rows["text"] = _spliced(rows["text"].fillna(""), draws)
        under_own_bloggers(rows, f"m{number}x").to_csv(folder / path.stem, index=False)
    return BlogFiles(*([folder / path.stem for path in paths] for paths in (source.posts, source.comments)))


def _shuffled(texts: pd.Series, draws: random.Random) -> list[str]:
    """Each keeps its two ends, where a disclosure stands, and its OCR output. Its middle comes from all."""
    parted = list(map(split_appended_ocr, texts))
    posts = [SENTENCE_END.split(body) for body, _ in parted]
    pool = [sentence for post in posts for sentence in post]
    return [
        "".join([post[0], *draws.choices(pool, k=max(len(post) - 2, 1)), *post[1:][-1:], appended])
        for post, (_, appended) in zip(posts, parted, strict=True)
    ]


def _spliced(comments: pd.Series, draws: random.Random) -> list[str]:
    texts = comments.tolist()
    return [
        text[: len(text) // 2] + other[len(other) // 2 :]
        for text, other in zip(texts, draws.choices(texts, k=len(texts)), strict=True)
    ]
