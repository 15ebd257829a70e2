"""A polarity lexicon: imported, grown through HowNet, and learned from rated reviews."""

from collections.abc import Mapping

import numpy as np
from scipy import sparse

from scoring.consumers.matrices import from_pairs
from scoring.consumers.preference.hownet import HowNet
from scoring.consumers.reading.clauses import NEGATORS
from scoring.consumers.reading.stored_readings import Readings

SEED_COUNT = 15
MOST_GROWN_WORDS = 2_000
CLEAR_ORIENTATION = 0.05
FEWEST_TEXTS = 5
CLEAR_Z_SCORE = 2.0
# Seeds for a user who imports HowNet's glossary and no polar words.
POSITIVE_SEEDS = ("好", "优秀", "漂亮", "舒服", "满意", "喜欢", "方便", "干净", "高兴", "可靠")
NEGATIVE_SEEDS = ("坏", "糟糕", "难看", "难受", "失望", "讨厌", "麻烦", "肮脏", "生气", "虚假")


def learned_polarities(presence: sparse.csr_array, is_positive: np.ndarray) -> np.ndarray:
    """From texts by words: 1 or -1 for each word that clearly leans to one class, else 0."""
    up, down = presence.T @ is_positive.astype(float), presence.T @ (~is_positive).astype(float)
    usual = (up.sum() + 1) / (up.sum() + down.sum() + 2)
    scores = (up - usual * (up + down)) / np.sqrt(usual * (1 - usual) * (up + down) + 1e-9)
    return np.sign(scores) * ((np.abs(scores) >= CLEAR_Z_SCORE) & (up + down >= FEWEST_TEXTS))


def given_polarities(
    words: np.ndarray, counts: np.ndarray, imported: Mapping[str, float], hownet: HowNet | None
) -> np.ndarray:
    """The imported polarity of each word; a common word with none takes its HowNet neighbours'."""
    polarities = np.sign([imported.get(word, 0.0) for word in words])
    if hownet is None:
        return polarities
    known = [place for place in np.argsort(-counts, kind="stable") if words[place] in hownet.senses]
    positive, negative = (
        [
            *(seed for seed in seeds if seed in hownet.senses),
            *(words[place] for place in known if polarities[place] == sign and words[place] not in seeds),
        ][:SEED_COUNT]
        for sign, seeds in ((1, POSITIVE_SEEDS), (-1, NEGATIVE_SEEDS))
    )
    if positive and negative:
        for place in [place for place in known if words[place] not in imported][:MOST_GROWN_WORDS]:
            orientation = hownet.orientation(words[place], positive, negative)
            polarities[place] = np.sign(orientation) * (abs(orientation) >= CLEAR_ORIENTATION)
    return polarities


def polar_counts(readings: Readings, polarities: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The praising and the blaming words of each text. A negator turns the word that it governs."""
    words = readings.words
    is_negator = np.array([word in NEGATORS for word in words.vocabulary], bool)
    follows = np.array(
        [word.endswith(("다", "없이")) for word in words.vocabulary], bool
    )  # 좋지 않다, but 안 좋다.
    negators = np.flatnonzero(is_negator[words.ids])
    signs = np.where(is_negator, 0, polarities)[words.ids]
    directions = np.where(follows[words.ids[negators]], -1, 1)
    for reach in (1, 2):
        governed = np.clip(negators + reach * directions, 0, len(signs) - 1)
        is_turned = (words.clauses[governed] == words.clauses[negators]) & (signs[governed] != 0)
        signs[governed[is_turned]] *= -1
        negators, directions = negators[~is_turned], directions[~is_turned]
    texts = readings.owners[words.clauses]
    counts = from_pairs(texts, (signs + 1).astype(int), 1, (readings.text_count, 3)).toarray()
    return counts[:, 2], counts[:, 0]
