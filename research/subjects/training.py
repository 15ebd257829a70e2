"""Training the shipped word vectors from the corpus's posts, with no label.

    python -m research.subjects.training CORPUS CACHE [OUT] [--without FILE]

It needs torch and gensim, which the product does not. Two sets of vectors are joined: skip-gram ones, which
know synonyms, and ones trained to find a post from a few of its words, which know subjects and give each word
its weight.
"""

import argparse
import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse

from research.subjects.posts import FILES, TEXTS_PER_BATCH, read_posts
from scoring.subjects.compounds import compound_words
from scoring.subjects.vectors import WEIGHTS, to_bytes, unit
from scoring.text.morphemes import tokenise
from scoring.text.normalise import content_key
from scoring.text.terms import term_of

# So that no word is one person's: a name, an address or a number.
FEWEST_BLOGGERS, FEWEST_FOR_COMPOUND, FEWEST_FOR_COMMON = 4, 5, 12
WIDTH, NEIGHBOUR_WIDTH = 192, 96
# The length that training gives the vector of an ordinary thing's name.
USUAL_LENGTH = 1.5


def train(corpus: Path, cache: Path, out: Path, without: str | None = None) -> None:
    from research.subjects.retrieval_training import retrieval_vectors

    read = read_posts(corpus, cache)
    used = np.flatnonzero(read.posts["file"] != without)
    terms, compounds = read.body_terms + read.title_terms, read.body_compounds + read.title_compounds
    owners = pd.factorize(read.posts["blog_id"].iloc[used])[0]
    by_blogger = sparse.csr_array((np.ones(len(used)), (owners, used)), (owners.max() + 1, len(read.posts)))
    bloggers = (by_blogger @ (terms + compounds) > 0).sum(axis=0)
    fewest = np.where(terms.sum(axis=0) > compounds.sum(axis=0), FEWEST_BLOGGERS, FEWEST_FOR_COMPOUND)
    kept = [at for at in np.flatnonzero(bloggers >= fewest) if not re.search(r"\d", read.words[at])]
    bodies = (read.body_terms + read.body_compounds)[used][:, kept].astype(np.float32)
    titles = (read.title_terms + read.title_compounds)[used][:, kept].astype(np.float32)
    by_subject = retrieval_vectors(bodies, titles, owners, bloggers[kept])
    by_neighbours = _neighbour_vectors(read.posts.iloc[used], [read.words[at] for at in kept], cache)
    save_vectors(out, read.ids[kept], bloggers[kept], by_subject, by_neighbours)


def save_vectors(
    out: Path, ids: np.ndarray, bloggers: np.ndarray, by_subject: np.ndarray, by_neighbours: np.ndarray
) -> None:
    is_common = bloggers >= FEWEST_FOR_COMMON
    joined = np.hstack([unit(by_subject), unit(by_neighbours)])
    axes = np.linalg.svd(joined[is_common], full_matrices=False)[2][:WIDTH]
    directions = to_bytes(unit(joined @ axes.T))
    np.savez(
        out,
        ids=ids,
        directions=directions,
        weights=(np.linalg.norm(by_subject, axis=1) / USUAL_LENGTH).astype(np.float32),
        is_common=is_common,
        version=f"{content_key(directions.tobytes()):x}",
    )


def _neighbour_vectors(posts: pd.DataFrame, words: list[str], cache: Path) -> np.ndarray:
    from gensim.models import Word2Vec

    lines = cache / "sentences.txt"
    with lines.open("w", encoding="utf-8") as file:
        file.writelines(_lines((posts["title"] + ".\n" + posts["text"]).tolist(), set(words)))
    model = Word2Vec(
        corpus_file=str(lines),
        vector_size=NEIGHBOUR_WIDTH,
        sg=1,
        window=10,
        sample=3e-5,
        min_count=1,
        epochs=4,
    )
    vectors = unit(np.array([model.wv[word] if word in model.wv else 0 * model.wv[0] for word in words]))
    return vectors - vectors.mean(axis=0)


def _lines(texts: list[str], known: set[str]) -> Iterator[str]:
    """Each text's known terms and compounds, in order."""
    for start in range(0, len(texts), TEXTS_PER_BATCH):
        tokens = tokenise(texts[start : start + TEXTS_PER_BATCH])
        starts, compounds = compound_words(tokens)
        places = np.append(np.arange(len(tokens.ids)), starts)
        order = np.argsort(places, kind="stable")
        words = np.append(tokens.of_each_token(term_of, object), compounds)[order]
        for own in np.split(words, np.searchsorted(places[order], tokens.text_starts[1:-1])):
            yield " ".join(word for word in own if word in known) + "\n"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Train the word vectors.")
    parser.add_argument("corpus", type=Path)
    parser.add_argument("cache", type=Path)
    parser.add_argument("out", type=Path, nargs="?", default=WEIGHTS)
    parser.add_argument("--without", choices=FILES, help="Leave this file's posts out.")
    train(**vars(parser.parse_args()))
