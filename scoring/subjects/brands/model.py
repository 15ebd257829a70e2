"""From posts to the names that each may be about. A post is read alone, so its reading can be kept."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from scoring.subjects.brands.candidates import Candidates, Uses, best_of_each, find_candidates
from scoring.subjects.brands.evidence import letter_evidence
from scoring.subjects.brands.finalists import (
    link_evidence,
    morpheme_evidence,
    rival_evidence,
    site_names,
    with_best_of_post,
)
from scoring.subjects.brands.letters import MARGIN, Letters
from scoring.subjects.brands.lexicon import Lexicon
from scoring.subjects.brands.names import Name, name_key, sound_alike
from scoring.subjects.brands.network import Network, chances
from scoring.text.normalise import content_key

WEIGHTS = Path(__file__).parents[1] / "weights" / "brands.npz"
# Raise this when a change in the code gives a post other names: every post is then read again.
RULES_VERSION = 4
POSTS_PER_BATCH = 200
LONGEST_TITLE, TEXT_HEAD, TEXT_TAIL = 200, 3500, 1000
FINALISTS, LEAST_FINALIST_CHANCE, LEAST_CHANCE = 5, 0.01, 0.03
TWIN_REACH = 24

_ADDRESS = re.compile(r"https?://[!-~]+")
# A sign between a name's words parts them like a space, unless it belongs to names, as in Dr.G.
_SPACES = re.compile(r"[^가-힣A-Za-z0-9]{2,}|[^가-힣A-Za-z0-9.&'-]")
_LATIN_AFTER = re.compile(r"[ (\[/_]{0,2}([A-Za-z0-9][A-Za-z0-9.&']*)(?: ([A-Za-z]+))?(?: ([A-Za-z]+))?")
_HANGUL_AFTER = re.compile(r"[ (\[/_\])]{0,2}([가-힣]+)")


class Post(NamedTuple):
    title: str
    text: str
    tags: Sequence[str] = ()
    links: Sequence[str] = ()


class Model(NamedTuple):
    lexicon: Lexicon
    heats: Network
    final: Network


@dataclass(frozen=True)
class Field:
    """Some posts' candidates."""

    letters: Letters
    sites: list[list[str]]
    found: Candidates
    uses: Uses
    evidence: np.ndarray

    def written(self) -> list[str]:
        return self.letters.written(self.found.start, self.found.end)


@cache
def shipped_model() -> Model:
    with np.load(WEIGHTS) as arrays:
        lexicon = Lexicon(*(arrays[f"lexicon.{name}"] for name in Lexicon._fields))
        heats, final = (
            Network(*(arrays[f"{part}.{name}"] for name in Network._fields)) for part in ("heats", "final")
        )
    return Model(lexicon, heats, final)


@cache
def model_version() -> str:
    return f"{RULES_VERSION}/{content_key(WEIGHTS.read_bytes()):016x}"


def read_names(posts: Sequence[Post], model: Model | None = None) -> list[list[Name]]:
    """Each post's likely names, the likeliest first."""
    model = model or shipped_model()
    names: list[list[Name]] = [[] for _ in posts]
    for first in range(0, len(posts), POSTS_PER_BATCH):
        field = line_up(posts[first : first + POSTS_PER_BATCH], model.lexicon)
        if field := field and finalists(field, model.heats):
            for post, name in _names(field, chances(model.final.scores(field.evidence), field.found.post)):
                names[first + post].append(name)
    return names


def letters_of(posts: Sequence[Post]) -> tuple[Letters, list[list[str]]]:
    """Also the sites that each post links to."""
    parts, sites = [], []
    for post in posts:
        text = post.text
        if len(text) > TEXT_HEAD + TEXT_TAIL:
            text = f"{text[:TEXT_HEAD]}\n{text[-TEXT_TAIL:]}"
        addresses = _ADDRESS.findall(text) if "://" in text else []
        tags = " #".join(("", *post.tags))[:TEXT_TAIL]
        parts += [
            post.title[:LONGEST_TITLE],
            (_ADDRESS.sub(" ", text) if addresses else text) + tags + MARGIN,
        ]
        sites.append(site_names([*addresses, *post.links]) if addresses or post.links else [])
    return Letters(parts), sites


def line_up(posts: Sequence[Post], lexicon: Lexicon) -> Field | None:
    letters, sites = letters_of(posts)
    found, uses = find_candidates(letters, lexicon)
    if not len(found.post):
        return None
    return Field(letters, sites, found, uses, letter_evidence(letters, found, uses, lexicon))


def finalists(field: Field, heats: Network, least: float = LEAST_FINALIST_CHANCE) -> Field | None:
    scores = heats.scores(field.evidence)
    early = chances(scores, field.found.post)
    likely = np.flatnonzero(early >= least)
    if not len(likely):
        return None
    kept = np.sort(likely[best_of_each(field.found.post[likely], early[likely], FINALISTS)])
    found, is_own = Candidates(*(column[kept] for column in field.found)), np.isin(field.uses.candidate, kept)
    owners, *spans = (column[is_own] for column in field.uses)
    uses = Uses(np.searchsorted(kept, owners), *spans)
    keys = list(map(name_key, field.letters.written(found.start, found.end)))
    evidence = [
        field.evidence[kept],
        morpheme_evidence(keys),
        link_evidence(keys, [field.sites[post] for post in found.post.tolist()]),
        rival_evidence(found.post, early[kept], uses),
        scores[kept],
    ]
    columns = with_best_of_post(found.post, np.column_stack(evidence).astype(np.float32))
    return Field(field.letters, field.sites, found, uses, columns)


def _names(field: Field, final: np.ndarray) -> list[tuple[int, Name]]:
    letters, uses, names = field.letters, field.uses, []
    bounds = np.searchsorted(uses.candidate, np.arange(len(final) + 1)).tolist()
    written, ends = letters.written(uses.start, uses.end), (letters.at[uses.end - 1] + 1).tolist()
    likely = np.flatnonzero(final >= LEAST_CHANCE)
    for each in likely[best_of_each(field.found.post[likely], final[likely], FINALISTS)].tolist():
        own = slice(bounds[each], bounds[each + 1])
        spelling = _SPACES.sub(" ", max(written[own], key=Counter(written[own]).__getitem__))
        key = name_key(spelling)
        twin = _twin(key, letters.text, ends[own])
        name = Name(key, spelling, len(ends[own]), round(float(final[each]), 3), twin)
        names.append((int(field.found.post[each]), name))
    return names


def _twin(key: str, text: str, ends: list[int]) -> str | None:
    pattern = _HANGUL_AFTER if key.isascii() else _LATIN_AFTER
    for end in ends:
        if beside := pattern.match(text, end, end + TWIN_REACH):
            words = list(filter(None, beside.groups()))
            for count in range(1, len(words) + 1):
                if sound_alike(key, other := name_key("".join(words[:count]))):
                    return other
    return None
