"""Clauses and their words in dictionary form, for Korean, English and Chinese."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy.special import expit, logit

from scoring.consumers.reading.cleaning import cleaned
from scoring.text.morphemes import Morpheme, Tokens, tokenise
from scoring.text.terms import term_of

SentimentModels = Mapping[str, Callable[[Sequence[str]], np.ndarray]]
"""For each language, how likely each text is to be positive."""

NEGATORS = frozenset(
    ["안", "못", "않다", "없다", "없이", "아니다", "not", "no", "never", "without", "不", "没", "没有"]
)

# Words of shop reviews that MeCab would cut into others: 레티놀 into 레티 and the verb 놀다.
SHOP_WORDS = [
    "레티놀",
    "레티날",
    "세라마이드",
    "나이아신아마이드",
    "히알루론산",
    "히알루론",
    "판테놀",
    "펩타이드",
    "바쿠치올",
    "스쿠알란",
    "마데카소사이드",
    "센텔라",
    "병풀",
    "어성초",
    "티트리",
    "글루타치온",
    "프로폴리스",
    "피디알엔",
    "항산화",
    "블레미쉬",
    "안티에이징",
    "수부지",
    "복합성",
    "민감성",
    "유수분",
    "속당김",
    "톤업",
    "백탁",
    "눈시림",
    "무기자차",
    "유기자차",
    "선크림",
    "아이크림",
    "가성비",
    "노이즈캔슬링",
    "블루투스",
]
DOUBTFUL_LOGIT = 1.5

_BREAK = "\n"
# "I love speed, design and luxury" is one clause; "love the speed, hate the price" is two.
_STATEMENT = r"(?:(?:the|my|their|your|its) )?\w+(?: \w+)? (?:is|are|was|were)"
_NEW_SUBJECT = rf"(?:i|we|it|they|you|love|hate|dislike|{_STATEMENT})\b"
_CUTS = {
    "en": (
        (r"([.!?;]) +([^ :;])", "\\1\n\\2"),
        (r"(?i) (?:but|however|although|though|whereas|while|yet)\b", "\n"),
        (rf"(?i)(?:,| and) +({_NEW_SUBJECT})", "\n\\1"),
    ),
    "zh": ((r"[。！？；，,!?;…]+|但是|不过|可是", "\n"),),
}
_CONTRASTS = ("지만", "는데", "은데", "한데", "던데", "으나", "인데")
_NOUNS = ("NNG", "NNP", "XR", "XPN", "UNKNOWN")
_PUNCTUATION = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~“”‘’…—–"


@dataclass(frozen=True)
class Clauses:
    """In the order of their texts. A clause with no word is left out."""

    texts: pa.Array
    """Cleaned."""
    languages: np.ndarray
    """Of each text."""
    owners: np.ndarray
    """The text of each clause."""
    written: pa.Array
    words: pa.ListArray

    def sentiments(self, models: SentimentModels, chosen: np.ndarray | None = None) -> np.ndarray:
        """Of all clauses, or of the `chosen` ones."""
        chosen = np.arange(len(self.owners)) if chosen is None else chosen
        languages = self.languages[self.owners[chosen]]
        sentiments = by_language(models, self.written.take(chosen), languages)
        # Unlike VADER, the trained models know no neutral, and lean on a clause that only describes.
        logits = logit(sentiments.clip(1e-4, 1 - 1e-4))
        return np.where(languages == "en", sentiments, expit(logits**3 / (logits**2 + DOUBTFUL_LOGIT**2)))


def by_language(models: SentimentModels, texts: pa.Array, languages: np.ndarray) -> np.ndarray:
    values = np.zeros(len(texts))
    for language in np.unique(languages):
        rows = np.flatnonzero(languages == language)
        values[rows] = models[language](texts.take(rows).to_pylist())
    return values


def split_clauses(texts: Sequence[str], user_dictionary: Path | None = None) -> Clauses:
    array, languages = cleaned(texts)
    parts = []
    for language in np.unique(languages) if len(texts) else ["en"]:
        rows = np.flatnonzero(languages == language)
        own = array.take(rows)
        owners, written, words = _korean(own, user_dictionary) if language == "ko" else _cut(own, language)
        parts.append((rows[owners], written, words))
    owners = np.concatenate([part[0] for part in parts])
    written, words = (pa.concat_arrays([part[place] for part in parts]) for place in (1, 2))
    kept = np.flatnonzero(np.asarray(pc.list_value_length(words)))
    kept = kept[np.argsort(owners[kept], kind="stable")]
    return Clauses(array, languages, owners[kept], written.take(kept), words.take(kept))


def _cut(texts: pa.Array, language: str) -> tuple[np.ndarray, pa.Array, pa.ListArray]:
    for pattern, replacement in _CUTS[language]:
        texts = pc.replace_substring_regex(texts, pattern, replacement)
    pieces = pc.split_pattern(texts, _BREAK)
    written = pc.list_flatten(pieces)
    if language == "zh":
        import rjieba

        raw = pa.array([rjieba.cut(clause) for clause in written.to_pylist()], pa.list_(pa.string()))
    else:
        raw = pc.ascii_split_whitespace(pc.replace_substring_regex(written, r"[-/,.]+", " "))
    encoded = pc.dictionary_encode(pc.list_flatten(raw))
    bare = pc.utf8_lower(pc.utf8_trim(encoded.dictionary, _PUNCTUATION)).to_pylist()
    lemmas = pa.array(map(_lemma, bare), pa.string()).take(encoded.indices)
    return np.asarray(pc.list_parent_indices(pieces)), written, _lists(lemmas, np.asarray(raw.offsets))


@lru_cache(maxsize=200_000)
def _lemma(word: str) -> str | None:
    if not any(map(str.isalnum, word)):
        return None
    if not word.isascii():
        return "".join(word.split())
    import simplemma

    word = word.removesuffix("'s")
    return simplemma.lemmatize(word, "en").lower() if word.isalpha() and len(word) > 2 else word


def _korean(texts: pa.Array, user_dictionary: Path | None) -> tuple[np.ndarray, pa.Array, pa.ListArray]:
    tokens = tokenise(texts.to_pylist(), user_dictionary)
    is_contrast = tokens.of_each_token(
        lambda each: each.tag.endswith("EC") and each.surface.endswith(_CONTRASTS)
    )
    starts = np.union1d(tokens.sentence_starts, np.flatnonzero(is_contrast) + 1)
    spelt = _of_each_token(tokens, lambda morpheme: (" " if morpheme.gap else "") + morpheme.surface)
    written = pc.utf8_trim_whitespace(pc.binary_join(_lists(spelt, starts), ""))
    # MeCab cuts 속건조 and new names into syllables. A lone syllable joins the noun that it touches.
    is_noun = tokens.of_each_token(lambda morpheme: morpheme.tag in _NOUNS)
    is_short = tokens.of_each_token(lambda morpheme: len(morpheme.surface) == 1)
    is_joined = is_noun & tokens.of_each_token(lambda morpheme: not morpheme.gap)
    is_joined[1:] &= is_noun[:-1] & (is_short[1:] | is_short[:-1])
    is_joined[starts[:-1]] = False
    word_starts = np.append(np.flatnonzero(~is_joined), len(is_joined))
    terms = pa.ListArray.from_arrays(word_starts.astype(np.int32), _of_each_token(tokens, _korean_word))
    words = _lists(pc.binary_join(terms, ""), np.searchsorted(word_starts, starts))
    return tokens.text_of_token[starts[:-1]], written, words


def _korean_word(morpheme: Morpheme) -> str | None:
    if morpheme.tag in ("UNKNOWN", "XPN"):
        return morpheme.surface if morpheme.surface.isalnum() else ""
    if morpheme.stem + "다" in NEGATORS and morpheme.tag[0] == "V":
        return morpheme.stem + "다"
    if morpheme.tag == "SL":
        return _lemma(morpheme.surface.lower())
    return term_of(morpheme) if morpheme.tag != "MAG" or morpheme.surface in NEGATORS else None


def _of_each_token(tokens: Tokens, spell: Callable[[Morpheme], str | None]) -> pa.Array:
    return pa.array(map(spell, tokens.vocabulary), pa.string()).take(tokens.ids)


def _lists(values: pa.Array, starts: np.ndarray) -> pa.ListArray:
    """`values` cut at `starts`, without the null and empty ones."""
    is_kept = np.asarray(pc.binary_length(values).fill_null(0)) > 0
    kept_before = np.concatenate([[0], np.cumsum(is_kept)]).astype(np.int32)
    return pa.ListArray.from_arrays(kept_before[starts], values.filter(is_kept))
