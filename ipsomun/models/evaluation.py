"""A model's figures on labelled texts, beside its baselines where the corpus gives any."""

from functools import partial
from pathlib import Path

from sklearn.metrics import accuracy_score, f1_score

from ipsomun.errors import UserError
from ipsomun.models.examples import file_examples, file_labels, warehouse_examples, warehouse_verdicts
from ipsomun.models.labelling import first_label_probabilities, predictions
from ipsomun.models.research import research_module
from ipsomun.models.text_files import Data, data_name
from ipsomun.workspace import Workspace
from scoring.classifiers.catalogue import Entry
from scoring.classifiers.measures import OURS, Figure, figure, our_figures


def evaluate_model(workspace: Workspace, entry: Entry, data: Data = None) -> list[Figure]:
    """On the corpus folder's test sets, on a labelled file or, without `data`, on the warehouse."""
    predict = partial(first_label_probabilities, workspace, entry)
    if isinstance(data, Path):
        return research_module("models.corpus_runs").corpus_figures(entry, predict, data)
    if entry.name == "disclosure":
        texts, labels = file_labels(entry, data) if data else warehouse_verdicts(workspace)
        return _on_verdicts(workspace, entry, data_name(data), texts, labels)
    examples = file_examples(entry, data) if data else warehouse_examples(workspace, entry)
    return our_figures(data_name(data), examples.labels, predict(examples.texts))


def evaluate_business(corpus: Path | None) -> list[Figure]:
    """How many businesses and private people are barred. Only the corpus has labelled blogs."""
    if not corpus or not corpus.is_dir():
        raise UserError("models.corpus.needed")
    return research_module("screening.evaluation").corpus_figures(corpus)


def evaluate_topics(corpus: Path | None) -> list[Figure]:
    """Only the corpus has labelled clauses."""
    if not corpus or not corpus.is_dir():
        raise UserError("models.corpus.needed")
    return research_module("topics.evaluation").corpus_figures(corpus)


def _on_verdicts(
    workspace: Workspace, entry: Entry, name: str, texts: list[str], labels: list[str]
) -> list[Figure]:
    if not texts:
        raise UserError("models.no_examples.disclosure")
    found = [answer.prediction for answer in predictions(workspace, entry, texts)]
    present = sorted(set(labels))
    values = {"accuracy": accuracy_score(labels, found)}
    for label, f1 in zip(present, f1_score(labels, found, labels=present, average=None), strict=True):
        values[f"f1 of {label}"] = f1
    return [figure(name, OURS, measure, value, len(texts)) for measure, value in values.items()]
