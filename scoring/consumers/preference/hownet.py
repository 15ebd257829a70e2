"""Word similarity from HowNet's sememes (Liu and Li 2002), and polarity from similarity (Zhu et al. 2006)."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from statistics import fmean
from typing import NamedTuple

ALPHA = 1.6
BETAS = (0.5, 0.2, 0.17, 0.13)
AGAINST_NOTHING = 0.2
WORD_AGAINST_SEMEME = 0.2
DISTANCE_BETWEEN_TREES = 20
_SYMBOLS = "#%$*+&~@?!^"


class Concept(NamedTuple):
    """The four parts of a definition. A literal word keeps its opening bracket."""

    first: str
    others: tuple[str, ...]
    roles: tuple[tuple[str, str], ...]
    symbols: tuple[tuple[str, str], ...]
    is_function_word: bool


@cache
def parse_concept(definition: str) -> Concept:
    plain, roles, symbols = [], [], []
    for part in filter(None, map(str.strip, definition.strip("{} ").split(","))):
        if "=" in part:
            role, _, value = part.partition("=")
            roles.append((role.lstrip("("), "(" * role.startswith("(") + value.rstrip(")")))
        elif part[0] in _SYMBOLS:
            symbols.append((part[0], part[1:].rstrip(")")))
        else:
            plain.append(part.rstrip(")"))
    first, *others = plain or [""]
    return Concept(first, tuple(others), tuple(roles), tuple(symbols), definition.lstrip().startswith("{"))


class HowNet:
    def __init__(self, sememes: Iterable[tuple[str, str, str | None]], senses: Iterable[tuple[str, str]]):
        """From the id, name and parent's id of each sememe, and each word's definitions."""
        rows = {number: (name, parent) for number, name, parent in sememes}
        self._paths: dict[str, list[dict[str, int]]] = defaultdict(list)
        for number, (name, _) in rows.items():
            path: dict[str, int] = {}
            above: str | None = number
            while above in rows and above not in path:
                path[above] = len(path)
                above = rows[above][1]
            self._paths[name].append(path)
        self.senses: dict[str, list[str]] = defaultdict(list)
        for word, definition in senses:
            self.senses[word].append(definition)
        self._sememe_similarity = cache(self._sememes)
        self.concept_similarity = cache(self._concepts)

    def similarity(self, word: str, other: str) -> float:
        """That of the closest two senses; 0 if either word is unknown."""
        pairs = ((a, b) for a in self.senses.get(word, ()) for b in self.senses.get(other, ()))
        return max((self.concept_similarity(*pair) for pair in pairs), default=0.0)

    def orientation(self, word: str, positive: Sequence[str], negative: Sequence[str]) -> float:
        """Above zero if the word is more like the `positive` seeds."""
        up, down = (fmean(self.similarity(word, seed) for seed in seeds) for seeds in (positive, negative))
        return up - down

    def _sememes(self, one: str, other: str) -> float:
        if one == other:
            return 1.0
        if "(" in one + other:
            return 0.0 if "(" in one and "(" in other else WORD_AGAINST_SEMEME
        distances = (
            steps + theirs[above]
            for ours in self._paths.get(one, ())
            for theirs in self._paths.get(other, ())
            for above, steps in ours.items()
            if above in theirs
        )
        return ALPHA / (min(distances, default=DISTANCE_BETWEEN_TREES) + ALPHA)

    def _concepts(self, definition: str, other_definition: str) -> float:
        one, other = parse_concept(definition), parse_concept(other_definition)
        if one.is_function_word != other.is_function_word:
            return 0.0
        parts = (
            self._sememe_similarity(one.first, other.first),
            _mean(self._paired(one.others, other.others)),
            self._keyed(one.roles, other.roles),
            self._keyed(one.symbols, other.symbols),
        )
        total, product = 0.0, 1.0
        for beta, part in zip(BETAS, parts, strict=True):
            product *= part
            total += beta * product
        return total

    def _paired(self, ours: Sequence[str], theirs: Sequence[str]) -> list[float]:
        """The closest are paired first, and what is left over is paired with nothing."""
        pairs = [
            (self._sememe_similarity(a, b), i, j) for i, a in enumerate(ours) for j, b in enumerate(theirs)
        ]
        found = []
        while pairs:
            value, i, j = max(pairs)
            found.append(value)
            pairs = [pair for pair in pairs if pair[1] != i and pair[2] != j]
        return found + [AGAINST_NOTHING] * abs(len(ours) - len(theirs))

    def _keyed(self, ours: Sequence[tuple[str, str]], theirs: Sequence[tuple[str, str]]) -> float:
        """A role or symbol that only one side has is passed over, as Liu and Li's published figures show."""
        values = []
        for key in sorted(dict(ours).keys() & dict(theirs).keys()):
            values += self._paired(*([value for own, value in side if own == key] for side in (ours, theirs)))
        return _mean(values)


def _mean(similarities: Sequence[float]) -> float:
    """Two empty parts are alike."""
    return sum(similarities) / len(similarities) if similarities else 1.0
