"""Every state, reason and heading of a campaign, in English and Korean."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

Note = dict[str, Any]
"""A `code` in wording.toml, and the figures that its sentence takes."""


def say(note: Note | str, language: str = "en") -> str:
    note = {"code": note} if isinstance(note, str) else note
    figures = {name: ", ".join(value) if isinstance(value, list) else value for name, value in note.items()}
    return sentences()[note["code"]][language == "ko"].format_map(figures)


@cache
def sentences() -> dict[str, list[str]]:
    groups = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    notes = groups.pop("notes")
    return notes | {
        f"{group}.{code}": pair for group, pairs in groups.items() for code, pair in pairs.items()
    }
