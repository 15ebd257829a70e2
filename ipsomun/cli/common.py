"""What commands share: the workspace, and printing rows."""

import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import date
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ipsomun.errors import UserError
from ipsomun.messages.language import terminal_wording
from ipsomun.messages.wording import UNKNOWN, Message, Wording
from ipsomun.reports import tabular

if TYPE_CHECKING:
    from ipsomun.workspace import Workspace

PIPE_WIDTH = 200
LONGEST_CELL = 600
MOST_WRAPPED_ROWS = 200
_CONTROL_CHARACTERS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b]")


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSONL = "jsonl"


class Method(StrEnum):
    IMPROVED = "improved"
    PAPER = "paper"


FormatOption = Annotated[Format, typer.Option("--format", help="How to print the rows.")]
MethodOption = Annotated[
    Method | None, typer.Option("--method", help="The ranking method; by default ranking.method.")
]


def _visitors(typed: str) -> float:
    from crawlers.errors import InputError
    from crawlers.values import GREATEST_COUNT, parse_amount

    with suppress(InputError):
        if (number := parse_amount(typed, GREATEST_COUNT)) is not None:
            return number
    raise typer.BadParameter(Wording("en")("common.not_visitors", typed=typed))


MinVisitors = Annotated[
    float | None, typer.Option(parser=_visitors, min=0, metavar="N", help="At least this many a day.")
]
MaxVisitors = Annotated[
    float | None, typer.Option(parser=_visitors, min=0, metavar="N", help="At most this many a day.")
]


def typed_day(typed: str) -> date:
    from crawlers.korean_time import SEOUL
    from crawlers.values import parse_moment

    if not (moment := parse_moment(typed)):
        raise UserError("common.not_a_date", typed=typed)
    return moment.astimezone(SEOUL).date()


def open_workspace(*, must_exist: bool = False) -> "Workspace":
    from ipsomun.workspace import Workspace

    workspace = Workspace.open(must_exist=must_exist)
    if workspace.is_made_up:
        note("common.made_up_workspace")
    return workspace


def note(message: Message | str, /, **values: Any) -> None:
    """Say something beside the results: a note, or a code with its values."""
    print(for_terminal(terminal_wording()(message, **values)), file=sys.stderr)


def tell(message: Message | str, /, **values: Any) -> None:
    """Say something that is itself the result."""
    print(for_terminal(terminal_wording()(message, **values)), flush=True)


def for_terminal(text: str) -> str:
    """Crawled text must not move the cursor or change colours."""
    return _CONTROL_CHARACTERS.sub("", text)


def print_rows(
    rows: Iterable[Mapping[str, Any]],
    output: Format,
    columns: Sequence[str] | None = None,
    *,
    brief: Sequence[str] | None = None,
    title: str | None = None,
) -> None:
    """Print `columns`, by default every key of any row. A table for people shows only the `brief` ones."""
    if columns is None:
        rows = list(rows)
        columns = list(dict.fromkeys(name for row in rows for name in row))
    if output == Format.JSONL:
        tabular.write_jsonl(sys.stdout, rows, columns)
    elif output == Format.CSV:
        tabular.write_csv(sys.stdout, rows, columns)
    else:
        _print_table(rows, brief or columns, title)


def _print_table(rows: Iterable[Mapping[str, Any]], columns: Sequence[str], title: str | None) -> None:
    header = [for_terminal(name) for name in columns]
    cells = [[_shown(row.get(name)) for name in columns] for row in rows]
    lines = _wrapped(header, cells) if len(cells) <= MOST_WRAPPED_ROWS else _aligned([header, *cells])
    lines = [for_terminal(title or ""), *lines]
    print("\n".join(line.rstrip() for line in lines if line.strip()), end="\n\n")


def _wrapped(header: list[str], cells: list[list[str]]) -> list[str]:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    table = Table(*(Column(name, overflow="fold") for name in header), box=box.SIMPLE_HEAD, pad_edge=False)
    for row in cells:
        table.add_row(*row)
    console = Console(
        markup=False, highlight=False, emoji=False, width=None if sys.stdout.isatty() else PIPE_WIDTH
    )
    with console.capture() as drawn:
        console.print(table)
    return drawn.get().split("\n")


def _aligned(cells: list[list[str]]) -> list[str]:
    """A line a row. Wrapping costs a millisecond a row, and a long list is searched rather than read."""
    from rich.cells import cell_len

    rows = [[" ".join(text.split()) for text in row] for row in cells]
    widths = [max(map(cell_len, column)) for column in list(zip(*rows, strict=True))[:-1]]
    return [
        "".join(text + " " * (width + 2 - cell_len(text)) for text, width in zip(row, widths, strict=False))
        + row[-1]
        for row in rows
    ]


def _shown(value: Any) -> str:
    value = tabular.plain(value)
    if value is None:
        return UNKNOWN
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3f}".rstrip("0").rstrip(".")
    text = for_terminal(
        "; ".join(map(_shown, value)) if isinstance(value, list) else str(tabular.cell(value))
    )
    return text if len(text) <= LONGEST_CELL else text[: LONGEST_CELL - 1] + "…"
