"""Any model's answer for a user's own texts."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from crawlers.files.markup import without_highlights
from ipsomun.messages.wording import Wording
from ipsomun.models.text_files import TextFile
from ipsomun.models.versions import active_model
from ipsomun.workspace import Workspace
from scoring.classifiers.catalogue import Entry
from scoring.classifiers.model import LONGEST_TEXT, TextModel
from scoring.notes import Note
from scoring.sponsorship.verdict import Post, judge
from scoring.subjects.topics.reading import are_plain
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


Said = tuple[dict[str, object], Note | None]
"""The cells to add to a row, and any doubt about them."""


def label_file(
    workspace: Workspace, entry: Entry, file: TextFile, wording: Wording
) -> list[dict[str, object]]:
    """The file's rows in order, each with `prediction`, `probability` and a `note` on any doubt."""
    has_tone = (entry.name, entry.language) == ("sentiment", "ko")
    extra = ["tone"] if has_tone else ["evidence"] if entry.name == "disclosure" else []

    def answers(texts: Sequence[str]) -> list[Said]:
        found = predictions(workspace, entry, texts)
        tones = _tones(texts, found) if has_tone else [None] * len(texts)
        return [
            (answer._asdict() | {"evidence": wording(answer.evidence) or None, "tone": tone}, answer.note)
            for answer, tone in zip(found, tones, strict=True)
        ]

    return labelled_rows(file, ["prediction", "probability", *extra], answers, wording)


def labelled_rows(
    file: TextFile, added: list[str], answers: Callable[[Sequence[str]], list[Said]], wording: Wording
) -> list[dict[str, object]]:
    with file.sheet() as sheet:
        rows = list(sheet.rows)
    said = answers(["" if row.fault else without_highlights(row.text("text") or "") for row in rows])
    header = _free_names(sheet.header, taken={*added, "note"})
    return [
        dict(zip(header, row.cells, strict=True))
        | {name: cells[name] for name in added}
        | {"note": wording(row.fault or note) or None}
        for row, (cells, note) in zip(rows, said, strict=True)
    ]


def _tones(texts: Sequence[str], answers: list[Answer]) -> list[str | None]:
    """The prediction, or neutral for a Korean text in which no clause praises or complains."""
    plain = are_plain([text.strip()[:LONGEST_TEXT] for text in texts])
    return [
        "neutral" if is_plain and SCRIPTS["ko"].search(readable(text)) else answer.prediction
        for text, answer, is_plain in zip(texts, answers, plain, strict=True)
    ]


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
