"""`ipsomun status`, `doctor`, `backup`, `restore` and `forget`."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ipsomun.cli.common import Format, FormatOption, note, open_workspace, print_rows, tell
from ipsomun.errors import UserError
from ipsomun.messages.language import terminal_wording
from scoring.notes import Note

if TYPE_CHECKING:
    from ipsomun.operations.forget import Erasure

app = typer.Typer()

YES = ("y", "yes", "예", "네")


@app.command()
def status(
    check: Annotated[bool, typer.Option("--check", help="Send due notices, and fail on an alarm.")] = False,
    output: FormatOption = Format.TABLE,
) -> None:
    """The age of the ranking, the health of each source, and what is missing."""
    from ipsomun.operations.status import status_rows

    workspace = open_workspace(must_exist=check)
    rows = status_rows(workspace)
    title = terminal_wording()("operations.status.workspace", home=str(workspace.home))
    _print_findings([vars(row) for row in rows], output, title=title)
    if check and (alarms := [row.headline for row in rows if row.is_alarm]):
        from ipsomun.operations.notices import notify_problems

        notify_problems(workspace)
        raise UserError("operations.status.alarms", alarms=alarms)


@app.command()
def doctor(
    sources: Annotated[bool, typer.Option(help="Ask each source for one page.")] = True,
    test_notice: Annotated[
        bool, typer.Option("--test-notice", help="Send a notice to each channel.")
    ] = False,
    bundle: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a zip for a maintainer.")] = None,
    output: FormatOption = Format.TABLE,
) -> None:
    """Check the machine and each source, and fail if the nightly job could not do its work."""
    from ipsomun.operations.doctor.examination import bundle_of, examine

    workspace = open_workspace()
    found = examine(workspace, sources=sources, send_notice=test_notice)
    _print_findings([row._asdict() for row in found.checks], output, ("item", "state", "detail", "remedy"))
    if bundle:
        bundle.write_bytes(bundle_of(workspace, found.probe))
        note("operations.doctor.bundled", path=str(bundle))
    if found.blockers:
        raise UserError(
            "operations.doctor.stopped",
            items=[Note(f"operations.health_item.{row.item}") for row in found.blockers],
        )
    if found.do_notices_fail:
        raise UserError("operations.doctor.notices_fail")


@app.command()
def backup(
    file: Annotated[
        Path | None, typer.Argument(help="A file or folder; else the workspace's backups/.")
    ] = None,
    out: Annotated[Path | None, typer.Option(help="The same as FILE.")] = None,
) -> None:
    """Copy the whole warehouse into one file, and print its path. Safe while a run is going."""
    from ipsomun.operations.backups import back_up

    print(back_up(open_workspace(must_exist=True), file or out))


@app.command()
def restore(
    file: Annotated[
        Path | None, typer.Argument(help="A backup or a SQLite warehouse; else the newest.")
    ] = None,
) -> None:
    """Replace the warehouse with a backup. What it held is backed up first."""
    from ipsomun.operations import backups

    restored, replaced = backups.restore(open_workspace(), file)
    tell("operations.backup.restored", path=str(restored))
    if replaced:
        note("operations.backup.replaced", path=str(replaced))


@app.command()
def forget(
    person: Annotated[str, typer.Argument(help="A blog's id or address; a reviewer's id, e-mail or phone.")],
    is_reviewer: Annotated[
        bool, typer.Option("--reviewer", help="The reviewer, not the blog, of that id.")
    ] = False,
    is_sure: Annotated[bool, typer.Option("--yes", help="Do not ask at a terminal.")] = False,
    output: FormatOption = Format.TABLE,
) -> None:
    """Erase a person, and keep them out of later crawls and imports. This cannot be undone."""
    from ipsomun.operations import forget as step

    workspace = open_workspace(must_exist=True)
    if not is_sure and sys.stdin.isatty():
        planned = step.forget(workspace, person, is_reviewer=is_reviewer, dry_run=True)
        _describe(planned, "operations.forget.will_erase")
        note("operations.forget.question" if planned.rows else "operations.forget.question_in_advance")
        if sys.stdin.readline().strip().lower() not in YES:
            raise UserError("operations.forget.declined")
    erasure = step.forget(workspace, person, is_reviewer=is_reviewer)
    if output != Format.TABLE:
        rows = ({"table": name, "erased": count} for name, count in sorted(erasure.rows.items()))
        print_rows(rows, output, ("table", "erased"))
    _describe(erasure, "operations.forget.erased")
    if erasure.rows:
        folders = [str(workspace.home / name) for name in ("backups", "reports")]
        note("operations.forget.done", folders=folders)
    else:
        note("operations.forget.kept_out", name=erasure.name)


def _print_findings(
    rows: list[dict[str, Any]], output: Format, columns: Sequence[str] | None = None, title: str | None = None
) -> None:
    """A table is for people, and is all in words. The other formats keep the names and codes."""
    say = terminal_wording()
    if output != Format.TABLE:
        said = [row | {"detail": say(row["detail"]), "remedy": say(row["remedy"]) or None} for row in rows]
        print_rows(said, output, columns)
        return
    worded = [
        {
            say("operations.health.item"): say.term("operations.health_item", row["item"]),
            say("common.column.state"): say.term("operations.health_state", row["state"]),
            say("operations.status.detail"): say(row["detail"]),
            say("operations.status.remedy"): say(row["remedy"]),
        }
        for row in rows
    ]
    print_rows(worded, output, title=title)


def _describe(erasure: "Erasure", what_goes: str) -> None:
    if erasure.who:
        note(erasure.who)
    if erasure.rows:
        note(what_goes, what=erasure.summary)
    else:
        note("operations.forget.nothing_stored", name=erasure.name)
    if erasure.has_namesake:
        note("operations.forget.namesake")
    if erasure.other_blogs:
        note("operations.forget.other_blogs", blogs=erasure.other_blogs)
