"""A model's figures on labelled texts, beside its baselines where the corpus gives any."""

import logging
from pathlib import Path
from typing import Any, get_args

import numpy as np

from ipsomun.errors import UserError
from ipsomun.models.examples import file_examples, file_labels, warehouse_examples, warehouse_verdicts
from ipsomun.models.labelling import first_label_probabilities, predictions
from ipsomun.models.text_files import Data, data_name
from ipsomun.workspace import Workspace
from scoring.classifiers.catalogue import Entry
from scoring.classifiers.measures import calibration_error, score
from scoring.classifiers.recipe import Examples, Measure

log = logging.getLogger(__name__)

OURS = "ipsomun"
Row = dict[str, Any]


def evaluate_model(workspace: Workspace, entry: Entry, data: Data = None) -> list[Row]:
    """On the corpus folder's test sets, on a labelled file or, without `data`, on the warehouse."""
    if isinstance(data, Path):
        return _on_corpus(workspace, entry, data)
    name = data_name(data)
    if entry.name == "disclosure":
        texts, labels = file_labels(entry, data) if data else warehouse_verdicts(workspace)
        return _on_verdicts(workspace, entry, name, texts, labels)
    examples = file_examples(entry, data) if data else warehouse_examples(workspace, entry)
    return _ours(workspace, entry, name, examples)


def _on_corpus(workspace: Workspace, entry: Entry, corpus: Path) -> list[Row]:
    if entry.name == "disclosure":
        return entry.code.evaluate_disclosure(corpus)
    if not entry.is_trained:
        return entry.code.evaluate_english(corpus)
    recipe, rows = entry.recipe, []
    tests = recipe.test_sets(corpus)
    log.info("Fitting the baselines")
    baselines = recipe.baselines(corpus)
    for name, test in tests.items():
        rows += _ours(workspace, entry, name, test)
        for baseline, probabilities in baselines.get(name, {}).items():
            has = ~np.isnan(probabilities)
            value = score(recipe.measure, test.labels[has], probabilities[has])
            rows.append(_row(name, baseline, recipe.measure, value, int(has.sum())))
    return rows


def _ours(workspace: Workspace, entry: Entry, name: str, test: Examples) -> list[Row]:
    probabilities = first_label_probabilities(workspace, entry, test.texts)
    values: dict[str, float | None] = {
        measure: score(measure, test.labels, probabilities) for measure in get_args(Measure)
    }
    values["calibration_error"] = calibration_error(test.labels, probabilities)
    return [_row(name, OURS, measure, value, len(test)) for measure, value in values.items()]


def _on_verdicts(
    workspace: Workspace, entry: Entry, name: str, texts: list[str], labels: list[str]
) -> list[Row]:
    from sklearn.metrics import f1_score

    if not texts:
        raise UserError("No post has a corrected verdict. Use `ipsomun correct post`, or give --data.")
    found = np.array([row["prediction"] or "unknown" for row in predictions(workspace, entry, texts)])
    truth = np.array(labels)
    values = {"accuracy": float(np.mean(found == truth))}
    values |= {
        f"f1 of {label}": float(f1_score(truth == label, found == label)) for label in sorted(set(labels))
    }
    return [_row(name, OURS, measure, value, len(texts)) for measure, value in values.items()]


def _row(test_set: str, model: str, measure: str, value: float | None, count: int) -> Row:
    rounded = None if value is None else round(value, 4)
    return {"test_set": test_set, "model": model, "measure": measure, "value": rounded, "count": count}
