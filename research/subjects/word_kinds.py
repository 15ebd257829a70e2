"""Which words name goods, and which places, learned from labelled words and how the corpus uses each.

    python -m research.subjects.word_kinds CORPUS CACHE

The word vectors go by subject, so to them 세제 is like 세탁. The grammar round a word tells them apart:
goods are bought and used, and places are gone to.
"""

from pathlib import Path

import numpy as np
import pandas as pd
import typer
from scipy import sparse
from sklearn.feature_extraction import FeatureHasher
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import cross_val_predict
from sklearn.preprocessing import normalize

from research.subjects.posts import TEXTS_PER_BATCH, read_posts
from scoring.subjects.compounds import compound_spans, compound_words, is_noun
from scoring.subjects.vectors import from_bytes, word_vectors
from scoring.subjects.word_kinds import KINDS, WEIGHTS
from scoring.text.morphemes import Morpheme, Tokens, tokenise
from scoring.text.terms import term_id, term_of

LABELS = Path(__file__).parent / "labels" / "word_kinds.csv"
SLOTS = 2**18
# A context says something of a word's kind only if this many words stand in it.
FEWEST_WORDS = 150
COMPANY_SAY, INVERSE_PENALTY = 4, 2.5
LEAST_PERCENT = 10


def train(corpus: Path, cache: Path) -> None:
    read, words, kept = read_posts(corpus, cache), word_vectors(), cache / "company.npz"
    if not kept.exists():
        sparse.save_npz(kept, company_counts((read.posts["title"] + ".\n" + read.posts["text"]).tolist()))
    written = pd.Series(read.words, read.ids).reindex(words.ids, fill_value="")
    features, labels = _features(sparse.load_npz(kept), written.tolist()), pd.read_csv(LABELS)
    labelled = features[words.rows(list(map(term_id, labels["word"])))]
    model, percents = LogisticRegression(C=INVERSE_PENALTY, max_iter=500), []
    for kind in KINDS:
        is_kind = labels["kind"] == kind
        left_out = cross_val_predict(model, labelled, is_kind, method="decision_function")
        print(f"{kind}: AUC {roc_auc_score(is_kind, left_out):.3f} on words left out")
        percents.append((100 * model.fit(labelled, is_kind).predict_proba(features)[:, 1]).round())
    stored = np.array(percents, np.uint8)
    stored[stored < LEAST_PERCENT] = 0
    np.savez(WEIGHTS, ids=words.ids[stored.any(axis=0)], percents=stored[:, stored.any(axis=0)])


def _features(company: sparse.csr_array, written: list[str]) -> sparse.csr_array:
    """Each word's contexts, last syllables, length, meaning, weight and frequency."""
    words = word_vectors()
    company = company[:, np.flatnonzero(np.bincount(company.indices) >= FEWEST_WORDS)]
    endings = FeatureHasher(SLOTS // 16, input_type="string", alternate_sign=False).transform(
        [f"1{word[-1:]}", f"2{word[-2:]}", f"3{word[-3:]}", str(min(len(word), 5))] for word in written
    )
    others = np.column_stack([from_bytes(words.directions), words.weights, np.log1p(company.sum(axis=1)) / 8])
    parts = COMPANY_SAY * normalize(company.sqrt()), normalize(endings), sparse.csr_array(others)
    return sparse.hstack(parts, "csr")


def company_counts(texts: list[str]) -> sparse.csr_array:
    """The vectors' words by hashed contexts: in how many texts each stands in each."""
    counts = sparse.csr_array((len(word_vectors().ids), SLOTS), dtype=np.float32)
    for start in range(0, len(texts), TEXTS_PER_BATCH):
        counts += _batch_counts(tokenise(texts[start : start + TEXTS_PER_BATCH]))
    return counts


def _batch_counts(tokens: Tokens) -> sparse.csr_array:
    nouns = np.flatnonzero(tokens.of_each_token(is_noun))
    terms = tokens.of_each_token(lambda morpheme: term_id(term_of(morpheme)), np.int64)
    starts, written = compound_words(tokens)
    ends = np.concatenate([nouns + 1, *(at + length for at, length in compound_spans(tokens))])
    rows = word_vectors().rows(np.append(terms[nouns], list(map(term_id, written))))
    is_kept = (rows >= 0) & (ends < len(terms) - 1)
    starts, ends, rows = np.append(nouns, starts)[is_kept], ends[is_kept], rows[is_kept]
    forms = tokens.of_each_token(lambda morpheme: term_id(_form(morpheme)), np.int64)
    tags = tokens.of_each_token(lambda morpheme: term_id(f"{bool(morpheme.gap)}{morpheme.tag[:3]}"), np.int64)
    is_particle = tokens.of_each_token(lambda morpheme: morpheme.tag[0] == "J")
    contexts = forms[ends], tags[ends], terms[ends + is_particle[ends]], forms[starts - 1], tags[starts - 1]
    cells = [rows * SLOTS + (context + 7919 * side) % SLOTS for side, context in enumerate(contexts)]
    seen = np.unique(np.concatenate([cell * len(tokens) + tokens.text_of_token[starts] for cell in cells]))
    places = np.divmod(seen // len(tokens), SLOTS)
    return sparse.csr_array((np.ones(len(seen), np.float32), places), (len(word_vectors().ids), SLOTS))


def _form(morpheme: Morpheme) -> str:
    return f"{bool(morpheme.gap)}{morpheme.stem}/{morpheme.tag[0]}"


if __name__ == "__main__":
    typer.run(train)
