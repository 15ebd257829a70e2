"""Reading what people type into forms."""

import re
from typing import Annotated, Any

from fastapi import Form
from pydantic import BeforeValidator, Field

from scoring.text.normalise import storable


def _typed_number(value: Any) -> Any:
    return re.sub(r"[,\s]", "", value) or None if isinstance(value, str) else value


Text = Annotated[str, BeforeValidator(storable)]
Posted = Annotated[Text, Form()]
Ticked = Annotated[bool, Form()]
Count = Annotated[Annotated[int, Field(ge=0, le=10**12)] | None, BeforeValidator(_typed_number)]
"""A whole number, with or without commas. An empty box is None."""
Percent = Annotated[Annotated[int, Field(ge=0, le=100)] | None, BeforeValidator(_typed_number)]


def listed(text: str) -> list[str]:
    return [item.strip() for item in re.split(r"[,，\n]", text) if item.strip()]


def lines(text: str) -> list[str]:
    return [line for line in text.splitlines() if line.strip()]
