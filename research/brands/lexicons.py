"""Counting the lexicon's tables by fold, so that a lexicon can leave out any field."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from research.brands.corpus import as_posts, label_of, word_labels
from scoring.subjects.brands.candidates import stems
from scoring.subjects.brands.letters import SLOT_BITS
from scoring.subjects.brands.lexicon import CUE_BITS, Lexicon, around, as_bytes, nearby, throughout, within
from scoring.subjects.brands.model import POSTS_PER_BATCH, Model, finalists, letters_of, line_up
from scoring.subjects.brands.names import name_key
from scoring.subjects.brands.network import chances

FEWEST_BLOGGERS, COMMONEST = 3, 1500
LABELLED_ODDS, LABEL_WEIGHT = 5, 3
# How many candidates of the usual chance are mixed into a word's record, and how many brands into a cue's.
WORD_PRIOR, CUE_PRIOR, MANNER_PRIOR = 4, 0.6, 12
_SLOTS = 2**SLOT_BITS


@dataclass(frozen=True)
class Counts:
    """Of one fold."""

    bloggers: np.ndarray
    fields: np.ndarray
    words: np.ndarray | None = None
    """Two rows by slot: how often it was a candidate, and the sum of its chances."""
    cues: np.ndarray | None = None
    manners: np.ndarray | None = None
    slots: dict[str, int] | None = None
    """Of each finalist, by its label."""


def count_words(posts: pd.DataFrame) -> Counts:
    pairs: dict[str, list[np.ndarray]] = {"blog_id": [], "field": []}
    numbered = posts.assign(**{name: pd.factorize(posts[name])[0] for name in pairs})
    for batch in _batches(numbered):
        letters, _ = letters_of(as_posts(batch))
        starts, ends = stems(letters)
        for name, found in pairs.items():
            owners = batch[name].to_numpy(np.int64)[letters.part_of[starts] // 2]
            found.append(_distinct(owners << SLOT_BITS | letters.slots(starts, ends)))
    distinct = (_distinct(np.concatenate(found)) % _SLOTS for found in pairs.values())
    bloggers, fields = (np.bincount(slots, minlength=_SLOTS).astype(np.uint16) for slots in distinct)
    return Counts(bloggers, fields)


def count_names(counts: Counts, posts: pd.DataFrame, model: Model, held_out: Collection[str]) -> Counts:
    """What a model makes of unlabelled posts teaches the next which words and settings go with brands."""
    words, cues = np.zeros((2, _SLOTS), np.float32), np.zeros((2, 2**CUE_BITS), np.float32)
    manners = np.zeros_like(cues)
    brands_by_word = {label: is_brand for label, is_brand in word_labels().items() if label not in held_out}
    slots_by_label: dict[str, int] = {}
    for batch in (
        batch
        for _, own in posts.drop_duplicates(["blog_id", "field"]).groupby("field")
        for batch in _batches(own)
    ):
        field = line_up(as_posts(batch), model.lexicon)
        if not field or not (best := finalists(field, model.heats)):
            continue
        letters, found, uses = field.letters, field.found, field.uses
        shares = np.zeros(len(found.post))
        places = pd.Index(found.start << 8 | found.end - found.start)
        final = chances(model.final.scores(best.evidence), best.found.post)
        labels = [label_of(name_key(name)) for name in best.written()]
        final = _corrected(final, best.found.post, labels, brands_by_word)
        slots_by_label |= zip(labels, letters.slots(best.found.start, best.found.end).tolist(), strict=True)
        of_finalists = places.get_indexer(best.found.start << 8 | best.found.end - best.found.start)
        shares[of_finalists] = final
        taught = batch["brands"].to_numpy()[found.post]
        labelled = np.flatnonzero(pd.notna(taught))
        written = letters.written(found.start[labelled], found.end[labelled])
        shares[labelled] = [
            label_of(name_key(name)) in own for name, own in zip(written, taught[labelled], strict=True)
        ]
        trust = np.where(pd.notna(taught), LABEL_WEIGHT, 1)
        trust[of_finalists[[label in held_out for label in labels]]] = 0
        names = letters.slots(found.start, found.end)
        _add(words, names, np.ones(len(shares)), shares)
        # A name weighs the same however often it is used, and a famous one little more than any.
        weights = trust / np.sqrt(1 + words[0, names] / 3)
        for slots in within(letters, found.start, found.end):
            _add_within_field(cues, slots, weights, shares)
        weights = (weights / np.bincount(uses.candidate))[uses.candidate]
        for slots in (*around(letters, uses.start, uses.end), *nearby(letters, uses.start, uses.end)):
            _add_within_field(cues, slots, weights, shares[uses.candidate])
        parts, slots = throughout(letters)
        has_brand = np.bincount(found.post, shares, len(batch))[parts // 2]
        _add_within_field(manners, slots, 1 / np.bincount(parts)[parts] ** 0.25, has_brand)
    return replace(counts, words=words, cues=cues, manners=manners, slots=slots_by_label)


def _corrected(final: np.ndarray, posts: np.ndarray, labels: list[str], words: dict[str, bool]) -> np.ndarray:
    """A word's label changes its odds."""
    odds = final * [{True: LABELLED_ODDS, False: 0, None: 1}[words.get(label)] for label in labels]
    return odds / (1 - np.bincount(posts, final - odds)[posts] + 1e-9)


def lexicon_of(folds: list[Counts], without: Collection[int] = ()) -> Lexicon:
    kept = [counts for fold, counts in enumerate(folds) if fold not in without]
    bloggers, fields = (_total(kept, name) for name in ("bloggers", "fields"))
    known = np.flatnonzero(bloggers >= FEWEST_BLOGGERS)
    spread, breadth, namehood = np.zeros((3, _SLOTS), np.int8)
    spread[known], breadth[known] = as_bytes(np.log1p(bloggers[known])), as_bytes(np.log1p(fields[known]))
    if kept[0].words is None:
        # Until a model has spoken, only the commonest words are passed over.
        namehood[bloggers > COMMONEST] = -127
        return Lexicon(spread, breadth, namehood, np.zeros(2**CUE_BITS, np.int8))
    words, *settings = (_total(kept, name) for name in ("words", "cues", "manners"))
    usual = words[1].sum() / words[0].sum()
    # A word that many use and that never stands out is no name either.
    words[0, known] += bloggers[known] / 10
    met = np.flatnonzero((words[0] >= FEWEST_BLOGGERS) | (bloggers >= FEWEST_BLOGGERS))
    namehood[met] = _log_lift(words[:, met], usual, WORD_PRIOR)
    cues, manners = _log_lift(settings[0], 1, CUE_PRIOR), _log_lift(settings[1], 1, MANNER_PRIOR)
    return Lexicon(
        spread,
        breadth,
        namehood,
        np.where(settings[0][0] / CUE_PRIOR >= settings[1][0] / MANNER_PRIOR, cues, manners),
    )


def without_brands(lexicon: Lexicon, folds: list[Counts], labels: Collection[str]) -> Lexicon:
    """As if it had never met those brands. One that it takes for an everyday word stays so."""
    met = [own[label] for counts in folds if (own := counts.slots) for label in labels if label in own]
    slots = np.array(met, int)
    tables = [table.copy() for table in (lexicon.spread, lexicon.breadth, lexicon.namehood)]
    for table in tables:
        table[slots[lexicon.namehood[slots] > 0]] = 0
    return Lexicon(tables[0], tables[1], tables[2], lexicon.cues)


def _total(folds: list[Counts], name: str) -> np.ndarray:
    return np.asarray(sum(getattr(counts, name) for counts in folds))


def _log_lift(counts: np.ndarray, usual: float, prior: float) -> np.ndarray:
    return as_bytes(np.log((counts[1] / usual + prior) / (counts[0] + prior)))


def _add(counts: np.ndarray, slots: np.ndarray, *rows: np.ndarray) -> None:
    for own, row in zip(counts, rows, strict=True):
        np.add.at(own, slots, row.astype(np.float32))


def _add_within_field(counts: np.ndarray, slots: np.ndarray, weights: np.ndarray, shares: np.ndarray) -> None:
    """Expected and seen, by the field's own rate: a subject with few brands is no sign against one."""
    _add(counts, slots, weights * np.average(shares, weights=weights), weights * shares)


def _distinct(values: np.ndarray) -> np.ndarray:
    values.sort()
    return values[np.diff(values, prepend=-1) > 0]


def _batches(posts: pd.DataFrame) -> Iterator[pd.DataFrame]:
    return (posts[start : start + POSTS_PER_BATCH] for start in range(0, len(posts), POSTS_PER_BATCH))
