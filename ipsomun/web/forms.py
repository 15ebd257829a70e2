"""Reading what people type into forms."""

import re
from typing import Annotated, Any

from fastapi import Form
from pydantic import BeforeValidator, Field

from ipsomun.web.refusal import Refusal
from scoring.text.normalise import storable


def _typed_number(value: Any) -> Any:
    return re.sub(r"[,\s]", "", value) or None if isinstance(value, str) else value


Text = Annotated[str, BeforeValidator(storable)]
Posted = Annotated[Text, Form()]
Count = Annotated[Annotated[int, Field(ge=0, le=10**12)] | None, BeforeValidator(_typed_number)]
"""A whole number, with or without commas. An empty box is None."""


def listed(text: str) -> list[str]:
    return [item.strip() for item in re.split(r"[,，\n]", text) if item.strip()]


def column_choices(text: str) -> dict[str, str]:
    """Lines of `field=header`."""
    pairs = [line.partition("=") for line in text.splitlines() if line.strip()]
    if wrong := [field for field, equals, _ in pairs if not equals]:
        raise Refusal(400, "imports.bad_columns", line=wrong[0])
    return {field.strip().lower(): header.strip() for field, _, header in pairs}
