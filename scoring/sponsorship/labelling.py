"""The disclosure rules as a model, for `label` and `evaluate`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from scoring.sponsorship.verdict import Post, judge


def label_disclosure(texts: Sequence[str]) -> list[dict[str, Any]]:
    """Rules are sure or silent, so the probability of `sponsored` is 1, 0 or unknown."""
    verdicts = (judge(Post(text)) for text in texts)
    return [
        {
            "prediction": verdict.sponsorship,
            "probability": None
            if verdict.sponsorship == "unknown"
            else float(verdict.sponsorship == "sponsored"),
            "evidence": verdict.evidence,
        }
        for verdict in verdicts
    ]


def evaluate_disclosure(corpus: Path) -> list[dict[str, Any]]:
    from scoring.sponsorship.evaluation import image_figures, text_figures

    return [*text_figures(corpus), *image_figures(corpus)]
