"""Any model's answer for a user's own texts."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ipsomun.messages.wording import Wording
from ipsomun.models.text_files import TextFile
from ipsomun.models.versions import active_model
from ipsomun.workspace import Workspace
from scoring.classifiers.catalogue import Entry
from scoring.classifiers.model import LONGEST_TEXT, TextModel
from scoring.notes import Note
from scoring.sponsorship.verdict import Post, judge
from scoring.text.normalise import readable

SCRIPTS = {
    "ko": re.compile("[가-힣ㄱ-ㅣ]"),
    "zh": re.compile("[\u4e00-\u9fff]"),
    "en": re.compile("[A-Za-z]"),
}


class Answer(NamedTuple):
    prediction: str | None
    probability: float | None
    """Of the model's first label."""
    evidence: Note | None = None
    note: Note | None = None


def label_file(
    workspace: Workspace, entry: Entry, file: TextFile, wording: Wording
) -> list[dict[str, str | float | None]]:
    """The file's rows in order, each with `prediction`, `probability` and a `note` on any doubt."""
    with file.sheet() as sheet:
        rows = list(sheet.rows)
    answers = predictions(workspace, entry, ["" if row.fault else row.text("text") or "" for row in rows])
    added = [name for name in Answer._fields if name != "evidence" or entry.name == "disclosure"]
    header = _free_names(sheet.header, taken=set(added))
    labelled = []
    for row, answer in zip(rows, answers, strict=True):
        note = row.fault or answer.note
        said = answer._asdict() | {
            "evidence": wording(answer.evidence) or None,
            "note": wording(note) or None,
        }
        labelled.append(dict(zip(header, row.cells, strict=True)) | {name: said[name] for name in added})
    return labelled


def predictions(workspace: Workspace, entry: Entry, texts: Sequence[str]) -> list[Answer]:
    if entry.name == "disclosure":
        return [_by_disclosure_rules(entry, text) for text in texts]
    probabilities = np.round(first_label_probabilities(workspace, entry, texts).astype(float), 4).tolist()
    is_cut = entry.is_trained and isinstance(active_model(workspace, entry.name, entry.language), TextModel)
    answers = []
    for text, probability in zip(texts, probabilities, strict=True):
        note = _doubt(entry, text)
        if is_cut and len(text) > LONGEST_TEXT:
            note = note or Note("models.note.cut", most=LONGEST_TEXT)
        if readable(text):
            answers.append(Answer(entry.labels[probability < 0.5], probability, note=note))
        else:
            answers.append(Answer(None, None, note=note))
    return answers


def first_label_probabilities(workspace: Workspace, entry: Entry, texts: Sequence[str]) -> np.ndarray:
    if entry.language == "en":
        from scoring.consumers.english_sentiment import positive_probabilities

        return positive_probabilities(texts)
    return active_model(workspace, entry.name, entry.language).probabilities(texts)


def _by_disclosure_rules(entry: Entry, text: str) -> Answer:
    """Rules are sure or silent, so the probability of `sponsored` is 1, 0 or unknown."""
    verdict = judge(Post(text))
    probability = None if verdict.sponsorship == "unknown" else float(verdict.sponsorship == "sponsored")
    return Answer(verdict.sponsorship, probability, verdict.evidence, _doubt(entry, text))


def _doubt(entry: Entry, text: str) -> Note | None:
    if not (text := readable(text)):
        return Note("models.note.empty")
    return None if SCRIPTS[entry.language].search(text) else Note(f"models.note.guess.{entry.language}")


def _free_names(header: list[str], taken: set[str]) -> list[str]:
    """A column keeps its cells even if it has no name, a repeated one or one of ours."""
    names: list[str] = []
    for number, name in enumerate(header, 1):
        name = name or f"column_{number}"
        while name in taken or name in names:
            name += "_in_file"
        names.append(name)
    return names
