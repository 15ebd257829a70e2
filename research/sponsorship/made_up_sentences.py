"""Made-up sentences, in files of `[section]` headings and lines.

In the training file a line is a pattern: `{a|b}` is a choice, and `<name>` is a choice from that section.
"""

import random
import re
from pathlib import Path

import pandas as pd

from scoring.sponsorship.wording_model import LABELS

FOLDER = Path(__file__).with_name("labels")
_SENTENCES_PER_PATTERN = 120
_SLOT = re.compile(r"<(\w+)>")
_CHOICE = re.compile(r"\{([^{}]*)\}")


def written_sentences(file: str) -> pd.DataFrame:
    rows = [(line, label) for label, lines in _sections(file).items() for line in lines]
    return pd.DataFrame(rows, columns=["text", "label"])


def patterned_sentences() -> pd.DataFrame:
    sections, chance = _sections("made_up_training.txt"), random.Random(0)

    def filled(pattern: str) -> str:
        while _SLOT.search(pattern):
            pattern = _SLOT.sub(lambda slot: "{" + sections[slot[1]][0] + "}", pattern)
        while _CHOICE.search(pattern):
            pattern = _CHOICE.sub(lambda choice: chance.choice(choice[1].split("|")), pattern)
        return " ".join(pattern.split())

    rows = [
        (filled(pattern), label, pattern)
        for label in LABELS
        for pattern in sections[label]
        for _ in range(_SENTENCES_PER_PATTERN)
    ]
    return pd.DataFrame(rows, columns=["text", "label", "pattern"])


def _sections(file: str) -> dict[str, list[str]]:
    parts = re.split(r"^\[(\w+)\]\n", (FOLDER / file).read_text("utf-8"), flags=re.MULTILINE)
    return {name: lines.splitlines() for name, lines in zip(parts[1::2], parts[2::2], strict=True)}
