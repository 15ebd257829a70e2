"""`ipsomun campaign`: the board, and answers to offers."""

from typing import Annotated

import typer

from ipsomun.cli.campaigns.options import Blogger, LanguageOption, Name, worded
from ipsomun.cli.common import Format, FormatOption, note, open_workspace, print_rows

app = typer.Typer()

BOARD = ("stage_text", "blog_id", "fee", "paid", "state_text", "due_on", "task")


@app.command()
def board(
    name: Name,
    due: Annotated[bool, typer.Option("--due", help="Only what is due today or overdue.")] = False,
    language: LanguageOption = None,
    output: FormatOption = Format.TABLE,
) -> None:
    """Show who is offered, agreed, shipped, posted, to fix and paid, and what comes next for each."""
    from ipsomun.campaigns.board import BoardLine, board_rows

    rows = [row for row in board_rows(open_workspace(), name) if row["is_due"] or not due]
    print_rows(worded(rows), output, tuple(BoardLine.__annotations__), brief=BOARD)


@app.command()
def agreed(
    name: Name,
    blogger: Blogger,
    fee: Annotated[str, typer.Option(metavar="WON", help="Else the fee that was offered.")] = "",
) -> None:
    """Record that a blogger took the offer. They are pinned, or hired if the list is frozen."""
    from ipsomun.campaigns.books.answers import record_agreement

    note(record_agreement(open_workspace(), name, blogger, fee))


@app.command()
def declined(name: Name, blogger: Blogger) -> None:
    """Record that a blogger turned the offer down. A reserve takes the place of one who was hired."""
    from ipsomun.campaigns.books.answers import record_refusal

    if hired := record_refusal(open_workspace(), name, blogger):
        note("campaigns.command.replaced", blogger=hired)
    note("campaigns.command.recorded")
