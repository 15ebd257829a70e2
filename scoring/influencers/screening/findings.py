"""Collecting what was found about bloggers, as notes with evidence."""

from collections import defaultdict
from typing import Any

import numpy as np

from scoring.influencers.arithmetic import group_starts
from scoring.influencers.facts import Facts
from scoring.notes import Note

POSTS_CITED = 3


class Findings:
    def __init__(self, facts: Facts) -> None:
        self.notes: dict[int, list[Note]] = defaultdict(list)
        self._facts = facts
        self._starts = group_starts(facts.posts["blogger"], len(facts.bloggers))
        self._log_nos = facts.posts["log_no"].array

    def add(
        self, code: str, is_found: np.ndarray, evidence: np.ndarray | None = None, **figures: Any
    ) -> None:
        """Note `code` for the bloggers in `is_found`, citing their posts with the most `evidence`.

        Each of `figures` is one value, or an array by blogger.
        """
        for blogger in np.flatnonzero(is_found).tolist():
            note = Note(code)
            cited = [] if evidence is None else self._cited(blogger, evidence)
            for name, figure in figures.items():
                value = figure[blogger] if np.ndim(figure) else figure
                note[name] = value if isinstance(value, str) else round(float(value), 2)
            if cited:
                note["log_nos"] = [self._log_nos[post] for post in cited]
            self.notes[blogger].append(note)

    def by_blogger(self) -> list[list[Note] | None]:
        return [self.notes.get(blogger) for blogger in range(len(self._facts.bloggers))]

    def _cited(self, blogger: int, evidence: np.ndarray) -> list[int]:
        first, end = self._starts[blogger : blogger + 2]
        strengths = evidence[first:end].tolist()
        strongest = sorted(range(end - first), key=lambda post: (-strengths[post], -post))[:POSTS_CITED]
        return [first + post for post in strongest if strengths[post] > 0]
