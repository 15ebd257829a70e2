"""Writes docs/reference.md: the settings and the data dictionary, from their declarations."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

import sqlalchemy as sa
from pydantic_core import to_jsonable_python

from ipsomun.settings import is_secret, setting_fields
from ipsomun.warehouse.schema import VIEWS, Moment, View, load_declarations

INTRODUCTION = """\
# Settings and data dictionary

`make dictionary` writes this page from the declarations in the code.

## Settings

`IPSOMUN_HOME` (default `./ipsomun-data`) is the workspace: `ipsomun.toml`, the SQLite warehouse, backups,
reports and Airflow's home. The setting `analysis.shards` is `shards` under `[analysis]` in that file, or
`IPSOMUN_ANALYSIS__SHARDS` in the environment, which wins. There, write lists and tables as JSON. A secret is
refused in the file. An unknown key or an impossible value stops every command, with its name.
"""
ABOUT_VIEWS = """
## Views

These are the names to rely on, in SQL and in `ipsomun export`. Null is unknown, never zero. Times carry an
offset, except in Excel, where they are Korean time. In SQL, a view of the ranking holds the rows of every
published method: filter on `method`."""
TYPE_NAMES = {
    Moment: "time",
    sa.Date: "date",
    sa.Boolean: "boolean",
    sa.Integer: "integer",
    sa.Float: "number",
    sa.JSON: "JSON",
    sa.LargeBinary: "bytes",
    sa.String: "text",
}


def reference_page() -> str:
    return "\n".join(_lines()) + "\n"


def column_doc(view: View, column: Any) -> str | None:
    """The view's own words, else those of the table column that it shows."""
    sources = (getattr(source, "doc", None) for source in getattr(column, "element", column).base_columns)
    return view.column_docs.get(column.name) or next(filter(None, sources), None)


def _lines() -> Iterator[str]:
    tables = load_declarations().tables
    yield INTRODUCTION
    settings = [(f"`{key}`", _default(field), field.description) for key, field in setting_fields().items()]
    yield from _table(("setting", "default", "meaning"), settings)
    yield ABOUT_VIEWS
    for name, view in sorted(VIEWS.items()):
        yield f"\n### `{name}`\n\n{view.doc}\n"
        rows = [(f"`{c.name}`", _type_name(c), column_doc(view, c)) for c in view.query.selected_columns]
        yield from _table(("column", "type", "meaning"), rows)
    yield "\n## Tables\n\nThese may change between releases. Their declarations describe each column.\n"
    yield from _table(
        ("table", "one row is"), ((f"`{name}`", tables[name].info["doc"]) for name in sorted(tables))
    )


def _table(header: tuple[str, ...], rows: Iterable[tuple[Any, ...]]) -> Iterator[str]:
    for cells in (header, ("---",) * len(header), *rows):
        yield "| " + " | ".join(str(cell or "").replace("|", "\\|") for cell in cells) + " |"


def _default(field: Any) -> str:
    value = to_jsonable_python(field.get_default(call_default_factory=True))
    if is_secret(field):
        return "secret"
    return "unset" if value is None else f"`{json.dumps(value, ensure_ascii=False)}`"


def _type_name(column: Any) -> str:
    return next((name for kind, name in TYPE_NAMES.items() if isinstance(column.type, kind)), "")


if __name__ == "__main__":
    print(reference_page(), end="")
