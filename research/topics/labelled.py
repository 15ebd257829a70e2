"""Our labels, laid on the clauses of the corpus's texts."""

from pathlib import Path

import numpy as np
import pandas as pd

from scoring.subjects.topics.clauses import Clauses
from scoring.subjects.topics.network import (
    OPINION,
    OUTPUT_COUNT,
    OWN_TOPIC,
    POLARITY,
    TOPIC_POLARITIES,
    TOPICS,
)
from scoring.subjects.topics.opinions import COMMON_TOPICS

LABELS = Path(__file__).with_name("labels")


def labelled_clauses(name: str, texts: pd.DataFrame, clauses: Clauses) -> pd.Series:
    """Each labelled clause's opinions, such as `price+ delivery-`, by its place in `clauses`."""
    labels = pd.read_csv(LABELS / f"{name}.csv", keep_default_na=False)
    spans = pd.DataFrame(clauses.spans, columns=["start", "end"]).assign(key=texts.index[clauses.owners])
    return spans.reset_index().merge(labels, on=["key", "start", "end"]).set_index("index").opinions


def targets_of(opinions: pd.Series) -> np.ndarray:
    """What the network should answer, as probabilities. NaN where a label says nothing."""
    targets = np.full((len(opinions), OUTPUT_COUNT), np.nan, np.float32)
    for row, written in zip(targets, opinions, strict=True):
        said = {opinion[:-1]: float(opinion[-1] == "+") for opinion in written.split()}
        row[TOPICS] = [topic in said for topic in COMMON_TOPICS]
        row[TOPIC_POLARITIES] = [said.get(topic, np.nan) for topic in COMMON_TOPICS]
        row[OWN_TOPIC], row[OPINION] = "own" in said, bool(said)
        if said:
            row[POLARITY] = said.get("own", np.mean(list(said.values())))
    return targets
