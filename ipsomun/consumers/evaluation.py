"""Measuring the consumer models, on the warehouse or on the research corpus."""

import logging
import tempfile
from pathlib import Path
from typing import Any

from ipsomun.collecting.imports import import_files
from ipsomun.consumers.refresh import refresh_consumers
from ipsomun.consumers.results import consumers_run
from ipsomun.errors import UserError
from ipsomun.settings import Settings
from ipsomun.workspace import Workspace
from scoring.consumers.evaluation import audience_sets, purchase_sets, tag_sets, word_sets
from scoring.consumers.recommendations.metrics import Trial

log = logging.getLogger(__name__)

REVIEW_SETS = {
    "Olive Young": "files/reviews/oliveyoung_matrix/*.csv",
    "Amazon instruments": "consumer/amazon_instruments/reviews.csv.gz",
}
# Figures that others published or measured, which this command does not measure again.
QUOTED = {
    ("synthetic audience, 1 sentence a tag", "Compatibility Index", "AUC"): "the paper: 0.84",
    ("user to brand, Olive Young", "KNN", "accuracy"): "the paper, on other data: 0.857",
    (
        "Chinese shopping sentiment",
        "shipped model",
        "accuracy",
    ): "the paper: 0.89-0.94; n-gram regression: 0.931",
    ("next brand, Amazon Beauty", "blend", "hit rate@10"): "implicit's best: 0.215",
    ("next product, Amazon Beauty", "blend", "hit rate@10"): "implicit's best: 0.063",
    ("groceries at support 0.001, confidence 0.5", "Apriori", "rules"): "R's arules: 5,668",
}


def evaluate_consumers(workspace: Workspace, data: Path | None) -> list[dict[str, Any]]:
    """A row for each task, method and measure. `data` is the corpus folder."""
    if data is None:
        return _warehouse_rows(workspace)
    corpus = data.parent if data.name == "consumer" else data
    if not (corpus / "consumer").is_dir():
        raise UserError(
            f"{data} has no consumer folder. Give --data the corpus, or import reviews and leave it out."
        )
    trials = {
        "the synthetic audience": lambda: (
            audience_sets.synthetic_trials(1) + audience_sets.synthetic_trials(3)
        ),
        "airline tweets": lambda: audience_sets.airline_trials(corpus),
        "HowNet": lambda: word_sets.hownet_trials(corpus),
        "Chinese sentiment": lambda: word_sets.chinese_trials(corpus),
        "emotion": lambda: word_sets.emotion_trials(corpus),
        "MovieLens tags": lambda: tag_sets.tag_trials("tags, MovieLens", tag_sets.movielens(corpus)),
        "Last.fm tags": lambda: tag_sets.tag_trials("tags, Last.fm", tag_sets.lastfm(corpus)),
        "Amazon Beauty": lambda: purchase_sets.beauty_trials(corpus),
        "groceries": lambda: purchase_sets.grocery_trials(corpus),
        **{name: lambda name=name: _review_trials(corpus, name) for name in REVIEW_SETS},
    }
    rows = []
    for name, run in trials.items():
        log.info("Measuring on %s", name)
        rows += [trial._asdict() | {"quoted": QUOTED.get(trial[:3])} for trial in run()]
    return rows


def _warehouse_rows(workspace: Workspace) -> list[dict[str, Any]]:
    """Each refresh tries every method, so its trials are the answer."""
    refresh_consumers(workspace)
    summary = (consumers_run(workspace) or {})["summary"]
    if not summary["trials"]:
        raise UserError(
            f"There are too few reviews to hold any out. {' '.join(summary['notes'])} Import more."
        )
    return [
        row | {"is_in_use": summary["methods"].get(row["task"]) == row["method"]} for row in summary["trials"]
    ]


def _review_trials(corpus: Path, name: str) -> list[Trial]:
    """Imported and refreshed as a user would, with default settings, in a workspace that is then deleted."""
    with tempfile.TemporaryDirectory() as home:
        scratch = Workspace.open(Path(home), Settings.model_construct())
        try:
            for report in import_files(scratch, "reviews", sorted(corpus.glob(REVIEW_SETS[name]))):
                if report.error:
                    raise UserError(f"{report.file}: {report.error}")
            rows = _warehouse_rows(scratch)
        finally:
            scratch.warehouse.engine.dispose()
    return [Trial(f"{row['task']}, {name}", *(row[field] for field in Trial._fields[1:])) for row in rows]
