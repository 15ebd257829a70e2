"""`ipsomun campaign`: rules, copies, and what is remembered of a blogger."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast

import typer

from ipsomun.cli.campaigns.options import (
    Blogger,
    ColumnOption,
    EncodingOption,
    LanguageOption,
    Name,
    file_reading,
    worded,
)
from ipsomun.cli.common import Format, FormatOption, note, open_workspace, print_rows
from ipsomun.errors import UserError

if TYPE_CHECKING:
    from scoring.campaigns.rules import Kind

app = typer.Typer()

PAST = ("campaign", "fee", "state_text", "days_late", "reactions", "orders", "advice_text")
RemoveOption = Annotated[str | None, typer.Option("--remove", metavar="ID", help="Remove this one.")]


class RuleKind(StrEnum):
    ONLY = "only"
    EXCEPT = "except"
    AT_LEAST = "at-least"
    AT_MOST = "at-most"


@app.command()
def rule(
    name: Name,
    kind: Annotated[RuleKind, typer.Argument(metavar="KIND", help="only, except, at-least or at-most.")],
    values: Annotated[list[str], typer.Argument(metavar="VALUE...", help="Size bands, answers or ranges.")],
    on: Annotated[str, typer.Option(metavar="HEADER", help="A column of the sheet; else size band.")] = "",
    count: Annotated[str, typer.Option(metavar="N", help="For at-least and at-most.")] = "",
    sheet: Annotated[Path | None, typer.Option(metavar="FILE", help="To read a new column from.")] = None,
    column: ColumnOption = None,
    encoding: EncodingOption = None,
    output: FormatOption = Format.TABLE,
) -> None:
    """Add a filter or a quota to the shortlist."""
    from ipsomun.campaigns.choosing.rules import add_rule

    how, reading = cast("Kind", kind.replace("-", "_")), file_reading(column, encoding)
    add_rule(open_workspace(), name, how, ", ".join(values), on, count, sheet, reading)
    rules(name, None, None, output)


@app.command()
def rules(
    name: Name,
    remove: RemoveOption = None,
    language: LanguageOption = None,
    output: FormatOption = Format.TABLE,
) -> None:
    """Show the filters and quotas, with how many applicants meet each."""
    from ipsomun.campaigns.choosing.rules import RuleLine, remove_rule, rule_rows

    workspace = open_workspace()
    if remove and not remove_rule(workspace, name, remove):
        raise UserError("campaigns.command.no_such_id", id=remove)
    print_rows(worded(rule_rows(workspace, name)), output, tuple(RuleLine.__annotations__))


@app.command()
def copy(name: Name, new_name: Annotated[str, typer.Argument(metavar="NEW")]) -> None:
    """Start a campaign today with another's brief, guide and rules, and none of its people."""
    from ipsomun.campaigns.briefs import copy_campaign

    note("campaigns.command.copied", name=copy_campaign(open_workspace(), name, new_name).name)


@app.command()
def past(blogger: Blogger, language: LanguageOption = None, output: FormatOption = Format.TABLE) -> None:
    """Show a blogger's fee, lateness and results in each campaign that hired them."""
    from ipsomun.campaigns.memory.past import Job, past_of
    from ipsomun.campaigns.notes import as_message

    found = past_of(open_workspace(), blogger)
    print_rows(worded(found.jobs), output, tuple(Job.__annotations__), brief=PAST)
    if found.objection:
        note(as_message(found.objection))


@app.command("note")
def note_(
    blogger: Blogger,
    text: Annotated[str | None, typer.Argument(metavar="[TEXT]", help="Without it, list them.")] = None,
    rehire: Annotated[
        bool | None, typer.Option("--rehire/--no-rehire", help="What later shortlists should do.")
    ] = None,
    remove: RemoveOption = None,
    output: FormatOption = Format.TABLE,
) -> None:
    """Write one of the team's notes on a blogger, which every campaign shows."""
    from ipsomun.campaigns.memory.past import past_of
    from ipsomun.campaigns.memory.team_notes import add_note, remove_note

    workspace = open_workspace()
    if remove and not remove_note(workspace, blogger, remove):
        raise UserError("campaigns.command.no_such_id", id=remove)
    if text is not None or rehire is not None:
        add_note(workspace, blogger, text or "", None if rehire is None else "rehire" if rehire else "no")
    notes = [each._asdict() for each in past_of(workspace, blogger).notes]
    print_rows(notes, output, ("note_id", "written_at", "written_by", "advice", "text"))
