"""A user's table of texts, to label, train on or test on."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from crawlers.files.tables.columns import Field, Schema
from crawlers.files.tables.sheets import Sheet, read_sheet
from ipsomun.errors import UserError

log = logging.getLogger(__name__)

_TEXT = Field(
    "text",
    "",
    "sentence, comment, review, review_text, document, content, body, post, "
    "텍스트, 문장, 댓글, 리뷰, 리뷰내용, 후기, 상품평, 내용, 본문",
)


@dataclass(frozen=True)
class TextFile:
    path: Path
    columns: Mapping[str, str] = field(default_factory=dict)
    encoding: str | None = None

    @contextmanager
    def sheet(self, label_fields: Sequence[Field] = ()) -> Iterator[Sheet]:
        """It has a text column, and one of `label_fields` if any are given."""
        needs = ["text", *(["|".join(label.name for label in label_fields)] if label_fields else [])]
        schema = Schema([_TEXT, *label_fields], needs, keeps_empty_cells=not label_fields)
        with read_sheet(self.path, schema, self.columns, self.encoding) as sheet:
            yield sheet
        for note in sheet.notes:
            log.info(note)


Data = TextFile | Path | None
"""A labelled file, the corpus folder, or None for the warehouse."""


def find_data(
    path: Path | None, columns: Mapping[str, str] | None = None, encoding: str | None = None
) -> Data:
    if path and not path.exists():
        raise UserError("models.no_such_data", path=str(path))
    return path if path is None or path.is_dir() else TextFile(path, columns or {}, encoding)


def data_name(data: Data) -> str:
    path = data.path if isinstance(data, TextFile) else data
    return path.resolve().name if path else "warehouse"
