"""Measuring the consumer models, on the corpus."""

import logging
import tempfile
from pathlib import Path
from typing import cast

from ipsomun.collecting.imports import import_files
from ipsomun.consumers.evaluation import warehouse_trials
from ipsomun.consumers.rows import TrialRow
from ipsomun.errors import UserError
from ipsomun.settings import Settings
from ipsomun.workspace import Workspace
from research.consumers import audience_sets, purchase_sets, tag_sets, word_sets
from scoring.consumers.recommendations.metrics import Trial
from scoring.notes import Note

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


class CorpusTrial(TrialRow):
    quoted: str | None


def evaluate_corpus(data: Path) -> list[CorpusTrial]:
    corpus = data.parent if data.name == "consumer" else data
    if not (corpus / "consumer").is_dir():
        raise UserError("consumers.error.no_corpus", folder=str(data))
    trials = {
        "synthetic audience": lambda: audience_sets.synthetic_trials(1) + audience_sets.synthetic_trials(3),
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
        log.info(Note("consumers.progress.measuring", name=name))
        rows += [cast(CorpusTrial, trial._asdict() | {"quoted": QUOTED.get(trial[:3])}) for trial in run()]
    return rows


def _review_trials(corpus: Path, name: str) -> list[Trial]:
    """Imported and refreshed as a user would, with default settings, in a workspace that is then deleted."""
    with tempfile.TemporaryDirectory() as home:
        scratch = Workspace.open(Path(home), Settings.model_construct())
        try:
            for report in import_files(scratch, "reviews", sorted(corpus.glob(REVIEW_SETS[name]))):
                if report.error:
                    raise UserError("consumers.error.unread", file=str(report.file), fault=report.error)
            rows = warehouse_trials(scratch)
        finally:
            scratch.warehouse.engine.dispose()
    return [
        Trial(f"{row['task']}, {name}", row["method"], row["measure"], row["value"], row["count"])
        for row in rows
    ]
