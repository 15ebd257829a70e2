"""What pydantic found wrong with a setting or a form's field, as a note."""

import re
from collections.abc import Mapping
from typing import Any

from ipsomun.messages.entries import find_entry
from ipsomun.messages.wording import Message
from scoring.notes import Note


def broken_rule(problem: Mapping[str, Any]) -> Message:
    kind, limits = problem["type"], problem.get("ctx", {})
    if "expected" in limits:
        return Note("common.rule.choice", choices=re.findall("'(.*?)'", limits["expected"]))
    # int_parsing, int_type and int_from_float all ask for a whole number.
    codes = (f"common.rule.{name}" for name in (kind, kind.partition("_")[0]))
    return Note(next(filter(find_entry, codes), "common.rule.other"), **limits)
