"""Where a post shows who wrote it. Every `text` here is the spaced one of its `spellings`."""

import re
from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from scoring.classifiers.linear import NgramModel
from scoring.influencers.posts.vectors import unpack_counts
from scoring.influencers.screening.cues import VOICE_CUES
from scoring.text.phrases import PhraseCounter, phrase_key

# Writers say who they are in the greeting and the sign-off. A long post's middle is about the product.
OPENING, ENDING = 600, 900
GREETING, SIGN_OFF = 120, 200
# The name model's odds count within these, so that no name outweighs the rest of a post.
PERSONAL_NAME, FIRMS_NAME = -6.0, 6.0
_HELLO = re.compile("안녕하(?:세요|십니까|..)")
_I_AM = re.compile("입니다|이에요|예요|에요|입니당|인사드")
_PAUSE = re.compile("[.!?~,^)]")
_PHONE = re.compile(r"\d\d[-. )]+\d{3,4}[-. ]+\d{4}|1[5-8]\d\d-\d{4}")


def ends_of(text: str) -> str:
    return text if len(text) <= OPENING + ENDING else f"{text[:OPENING]} {text[-ENDING:]}"


def own_name(text: str) -> str:
    """The last two words of "Hello, this is so-and-so", or nothing."""
    hello = _HELLO.search(text, 0, 200)
    start, reach = (hello.end(), GREETING) if hello else (0, GREETING // 2)
    if not (i_am := _I_AM.search(text, start, start + reach)):
        return ""
    return " ".join(_PAUSE.split(text[start : i_am.start()][-25:])[-1].split()[-2:])


PARTS: dict[str, Callable[[str], str]] = {
    "ends": ends_of,
    "greeting": lambda text: text[:GREETING],
    "sign_off": lambda text: text[-SIGN_OFF:],
    "own_name": own_name,
}


def parts_of(texts: Sequence[str]) -> dict[str, list[str]]:
    return {part: [cut(text) for text in texts] for part, cut in PARTS.items()}


def mark_features(texts: Sequence[str], parts: dict[str, list[str]], names: NgramModel) -> np.ndarray:
    """A row a text: its cues, those of its sign-off, a phone number there, and the name it gives itself."""
    sign_offs = parts["sign_off"]
    has_phone = [bool(_PHONE.search(sign_off)) for sign_off in sign_offs]
    return np.column_stack(
        [_cue_points(texts), _cue_points(sign_offs), has_phone, _name_marks(texts, parts["own_name"], names)]
    )


def _cue_points(texts: Sequence[str]) -> np.ndarray:
    """For each group of `VOICE_CUES`, the logarithm of its points. A phrase counts once."""
    counter, keys, points = _cues()
    counts = unpack_counts([[counter.count(text, text.replace(" ", "")) for text in texts]])
    return np.log1p((counts.of_phrases(keys) > 0) @ points)


@cache
def _cues() -> tuple[PhraseCounter, list[str], np.ndarray]:
    """With each phrase's points in each group."""
    groups = [{phrase_key(cue): points for cue, points in cues.items()} for cues in VOICE_CUES]
    keys = sorted(set().union(*groups))
    return (
        PhraseCounter(keys),
        keys,
        np.array([[group.get(key, 0) for group in groups] for key in keys], float),
    )


def _name_marks(texts: Sequence[str], own_names: list[str], names: NgramModel) -> np.ndarray:
    """A firm's name sounds like one, and the firm says it again and again."""
    is_named = np.array([bool(name) for name in own_names])
    odds = np.where(is_named, names.logits(own_names, None).clip(PERSONAL_NAME, FIRMS_NAME) / 3, -1)
    words = [name.rpartition(" ")[2] for name in own_names]
    pairs = zip(texts, words, strict=True)
    repeats = np.log([text.count(word) if len(word) > 2 else 1 for text, word in pairs]).clip(max=2)
    return np.column_stack([is_named, odds, odds.clip(0), repeats, odds.clip(-1 / 3) * repeats])
