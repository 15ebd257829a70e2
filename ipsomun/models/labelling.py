"""Any model's answer for a user's own texts."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from ipsomun.messages.language import terminal_wording
from ipsomun.models.text_files import TextFile
from ipsomun.models.versions import active_model
from ipsomun.workspace import Workspace
from scoring.classifiers.catalogue import Entry
from scoring.classifiers.model import LONGEST_TEXT, TextModel
from scoring.text.normalise import readable

SCRIPTS = {
    "ko": ("Korean", re.compile("[가-힣ㄱ-ㅣ]")),
    "zh": ("Chinese", re.compile("[\u4e00-\u9fff]")),
    "en": ("English", re.compile("[A-Za-z]")),
}


def label_file(workspace: Workspace, entry: Entry, file: TextFile) -> list[dict[str, Any]]:
    """The file's rows in order, each with `prediction`, `probability` and a `note` on any doubt."""
    with file.sheet() as sheet:
        rows = list(sheet.rows)
    answers = predictions(workspace, entry, ["" if row.fault else row.text("text") or "" for row in rows])
    header = _free_names(sheet.header, taken={name for answer in answers[:1] for name in answer})
    return [
        dict(zip(header, row.cells, strict=True)) | answer | ({"note": row.fault} if row.fault else {})
        for row, answer in zip(rows, answers, strict=True)
    ]


def predictions(workspace: Workspace, entry: Entry, texts: Sequence[str]) -> list[dict[str, Any]]:
    if entry.name == "disclosure":
        verdicts = zip(texts, entry.code.label_disclosure(texts), strict=True)
        wording = terminal_wording()
        return [
            verdict | {"evidence": wording(verdict["evidence"]) or None, "note": _doubt(entry, text)}
            for text, verdict in verdicts
        ]
    probabilities = np.round(first_label_probabilities(workspace, entry, texts).astype(float), 4).tolist()
    is_cut = entry.is_trained and isinstance(active_model(workspace, entry.name, entry.language), TextModel)
    answers = []
    for text, probability in zip(texts, probabilities, strict=True):
        answer = {"prediction": entry.labels[probability < 0.5], "probability": probability}
        note = _doubt(entry, text)
        if is_cut and len(text) > LONGEST_TEXT:
            note = note or f"Only the first {LONGEST_TEXT:,} characters were read."
        answers.append((answer if readable(text) else dict.fromkeys(answer)) | {"note": note})
    return answers


def first_label_probabilities(workspace: Workspace, entry: Entry, texts: Sequence[str]) -> np.ndarray:
    if not entry.is_trained:
        return entry.code.positive_probabilities(texts)
    return active_model(workspace, entry.name, entry.language).probabilities(texts)


def _doubt(entry: Entry, text: str) -> str | None:
    language, script = SCRIPTS[entry.language]
    if not (text := readable(text)):
        return "The text is empty."
    return None if script.search(text) else f"The text has no {language} in it, so this is a guess."


def _free_names(header: list[str], taken: set[str]) -> list[str]:
    """A column keeps its cells even if it has no name, a repeated one or one of ours."""
    names: list[str] = []
    for number, name in enumerate(header, 1):
        name = name or f"column_{number}"
        while name in taken or name in names:
            name += "_in_file"
        names.append(name)
    return names
