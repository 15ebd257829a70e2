"""How much a post reads like a paid one, once everything that says who paid is taken out. Never a verdict."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy import sparse
from scipy.special import expit

from scoring.classifiers.linear import NgramModel
from scoring.classifiers.recipe import Examples, Recipe
from scoring.classifiers.storage import Arrays
from scoring.text.appended_ocr import split_appended_ocr
from scoring.text.morphemes import Tokens, tokenise

TEXTS_PER_BATCH = 800
_ADAPTING_STRENGTH = 10

TELLING = re.compile(
    "협찬|제공|지원|지급|증정|후원|고료|원고|소정|무상|업체|작성|광고|체험|서포터|서평단|파트너스|수수료|커미션|커넥트|일환"
    "|내돈|제돈|내산|^(?:돈|사비|자비|대가|댓가|레뷰|ad|sponsored)$",
    re.IGNORECASE,
)
_BOUGHT = ("구매", "구입", "결제")
# A run of hashtags is one long sentence, so no more than this many morphemes go on each side of a word.
_REACH = 25


def without_telling_words(tokens: Tokens) -> Tokens:
    """Without each sentence that holds a word of disclosure or self-payment, in whatever sense."""
    is_telling = tokens.of_each_token(lambda morpheme: bool(TELLING.search(morpheme.surface)))
    is_direct = tokens.of_each_token(lambda morpheme: morpheme.surface == "직접")
    is_telling[1:] |= is_direct[:-1] & tokens.of_each_token(lambda morpheme: morpheme.surface in _BOUGHT)[1:]
    telling, starts = np.flatnonzero(is_telling), tokens.sentence_starts
    sentences = np.searchsorted(starts, telling, "right")
    depth = np.zeros(len(tokens.ids) + 1, np.int32)
    np.add.at(depth, np.maximum(starts[sentences - 1], telling - _REACH), 1)
    np.add.at(depth, np.minimum(starts[sentences], telling + _REACH), -1)
    kept = np.flatnonzero(np.cumsum(depth[:-1]) == 0)
    return Tokens(tokens.vocabulary, tokens.ids[kept], np.searchsorted(kept, tokens.text_starts))


def token_batches(texts: Sequence[str], user_dictionary: Path | None = None) -> Iterator[Tokens]:
    """The posts' morphemes, without appended OCR output."""
    for start in range(0, len(texts), TEXTS_PER_BATCH):
        bodies = [split_appended_ocr(text)[0] for text in texts[start : start + TEXTS_PER_BATCH]]
        yield tokenise(bodies, user_dictionary)


@dataclass(frozen=True)
class AdLikeness:
    model: NgramModel
    version: str

    def score_posts(self, bodies: Sequence[str], tokens: Tokens) -> np.ndarray:
        """For posts already parted from appended OCR output and tokenised."""
        return expit(self.model.logits(bodies, without_telling_words(tokens)))

    def probabilities(self, texts: Sequence[str]) -> np.ndarray:
        scores = (self.score_posts((), tokens) for tokens in token_batches(texts))
        return np.concatenate([np.zeros(0), *scores])


def post_features(model: NgramModel, texts: list[str]) -> sparse.csr_array:
    parts = [model.features(None, without_telling_words(tokens)) for tokens in token_batches(texts)]
    return sparse.vstack(parts, format="csr")


def adapt(arrays: Arrays, examples: Examples) -> Arrays:
    model = NgramModel.from_arrays(arrays)
    features = post_features(model, examples.texts)
    return model.fitted(features, examples.labels, strength=_ADAPTING_STRENGTH).to_arrays()


def _load(arrays: Arrays, version: str) -> AdLikeness:
    return AdLikeness(NgramModel.from_arrays(arrays), version)


RECIPE = Recipe(Path(__file__).with_name("weights") / "ad_likeness.npz", "auc", _load, adapt)
