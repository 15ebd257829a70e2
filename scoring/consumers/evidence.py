"""Events joined to the readings of their texts: what all three models start from."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse

from scoring.consumers.audience.compatibility import NEUTRAL, Matches
from scoring.consumers.matrices import from_pairs, row_of_entry, values_at, with_values
from scoring.consumers.reading.stored_readings import Readings
from scoring.consumers.recommendations.history import History
from scoring.consumers.recommendations.metrics import Trial
from scoring.consumers.recommendations.needs import ASPECTS
from scoring.notes import Note

# How far from neutral a clause is taken to be when it praises or faults a topic.
TOPIC_LEANING = 0.45


@dataclass
class Report:
    """What a run has to say of itself."""

    methods: dict[str, str] = field(default_factory=dict)
    """The method in use for each task."""
    trials: list[Trial] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    weights: dict[str, dict[str, float]] = field(default_factory=dict)


@dataclass(frozen=True)
class TopicTags:
    """What Korean reviews praise and complain of."""

    names: list[str]
    opinions: pd.DataFrame
    """`text`, a place in the events; `tag`, one of `names`; and `is_praise`."""


@dataclass(frozen=True)
class Evidence:
    """Row `i` of `events` is text `i` of `readings`."""

    events: pd.DataFrame
    readings: Readings
    topics: TopicTags
    user_dictionary: Path | None = None

    @classmethod
    def of(
        cls,
        events: pd.DataFrame,
        readings: pd.DataFrame,
        topics: TopicTags,
        user_dictionary: Path | None = None,
    ) -> Self:
        """`readings` has a row of `read_texts` for each event, or nulls."""
        whole = {name: readings[name].to_numpy(float) for name in ("sentiment", "calm", "joy")}
        return cls(events.assign(**whole), Readings.of(readings), topics, user_dictionary)

    @cached_property
    def brands(self) -> np.ndarray:
        return np.asarray(self.events["brand"].cat.categories, object)

    @cached_property
    def brand_of_text(self) -> np.ndarray:
        return self.events["brand"].cat.codes.to_numpy(int)

    @cached_property
    def user_of_text(self) -> np.ndarray:
        """In the order of the names, as in `history`; -1 for nobody."""
        return pd.factorize(self.events["user"], sort=True)[0]

    def mentions(self, tags: Sequence[str]) -> sparse.csr_array:
        return self.readings.words.mentions(tags, self.user_dictionary)

    def matches(
        self, mentions: sparse.csr_array, groups: np.ndarray | None = None, size: int | None = None
    ) -> Matches:
        """Of each text, or of each group of texts."""
        return Matches.of(self.readings.members(groups, size), mentions, self.readings.sentiments)

    def tag_matches(
        self, tags: Sequence[str], groups: np.ndarray | None = None, size: int | None = None
    ) -> Matches:
        """As `matches`. A text's opinion on a topic stands in for its clauses that hold the topic's name."""
        readings, said = self.readings, self.topics.opinions
        said = said[said["tag"].isin(tags)]
        texts, columns = said["text"].to_numpy(int), pd.Index(tags).get_indexer(said["tag"])
        named, each = self.mentions(tags), np.arange(len(said))
        judged = from_pairs(texts, columns, 1, (readings.text_count, len(tags)))
        named = with_values(
            named, values_at(judged, readings.owners[row_of_entry(named)], named.indices) == 0
        )
        named.eliminate_zeros()
        owners, members = texts if groups is None else groups[texts], readings.members(groups, size)
        holders = from_pairs(owners[owners >= 0], each[owners >= 0], 1, (members.shape[0], len(said)))
        return Matches.of(
            sparse.hstack([members, holders], format="csr"),
            sparse.vstack([named, from_pairs(each, columns, 1, (len(said), len(tags)))], format="csr"),
            np.append(
                readings.sentiments, NEUTRAL + TOPIC_LEANING * (2 * said["is_praise"].to_numpy(float) - 1)
            ),
        )

    def history(self, stars_from_text: np.ndarray) -> History:
        """The events of named users, with how each felt of each aspect. `row` is the event's place here."""
        events = self.events.drop(columns="text").assign(row=np.arange(len(self.events)), **self._aspects())
        events["liking"] = events["liking"].fillna(pd.Series((stars_from_text - 1) / 4))
        return History.of(events[events["user"].notna()])

    def _aspects(self) -> dict[str, np.ndarray]:
        words = [(word, place) for place, each in enumerate(ASPECTS.values()) for word in each.split()]
        aspects = from_pairs(
            np.arange(len(words)), np.array([place for _, place in words]), 1, (len(words), len(ASPECTS))
        )
        mentions = sparse.csr_array(
            (self.mentions([word for word, _ in words]) @ aspects) > 0, dtype=np.float32
        )
        leanings = self.matches(mentions).leanings
        felt = np.full(leanings.shape, np.nan)
        felt[row_of_entry(leanings), leanings.indices] = leanings.data + NEUTRAL
        return dict(zip(ASPECTS, felt.T, strict=True))
