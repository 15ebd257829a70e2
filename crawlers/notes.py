"""What a crawl or a file reader has to say: a code with values. The application puts it into words."""

from typing import Any


class Note(dict[str, Any]):
    """A dict, so that it is stored and sent as JSON. A value may be a note itself, or a list of them."""

    def __init__(self, code: str, /, **values: Any) -> None:
        super().__init__(code=code, **values)
