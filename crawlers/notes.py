"""What a crawl or a file reader has to say: a code with values. The application puts it into words."""

from collections.abc import Callable
from typing import Any


class Note(dict[str, Any]):
    """A dict, so that it is stored and sent as JSON. A value may be a note itself, or a list of them."""

    def __init__(self, code: str, /, **values: Any) -> None:
        super().__init__(code=code, **values)


def rewritten(value: Any, change: Callable[[str], str]) -> Any:
    """A note with `change` made to every text among its values, however deep."""
    if isinstance(value, dict):
        values = {name: rewritten(each, change) for name, each in value.items() if name != "code"}
        return Note(value["code"], **values)
    if isinstance(value, list | tuple):
        return [rewritten(each, change) for each in value]
    return change(value) if isinstance(value, str) else value
