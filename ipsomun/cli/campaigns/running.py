"""`ipsomun campaign`: from the frozen list to the report."""

import re
from pathlib import Path
from typing import Annotated

import typer

from ipsomun.cli.campaigns.options import (
    Blogger,
    ColumnOption,
    CrawlOption,
    EncodingOption,
    LanguageOption,
    Name,
    OutOption,
    check_target,
    save_campaign,
    worded,
)
from ipsomun.cli.collecting.imports import import_
from ipsomun.cli.common import Format, FormatOption, note, open_workspace, print_rows, tell
from ipsomun.errors import UserError
from ipsomun.messages.language import terminal_wording
from scoring.notes import Note

app = typer.Typer()

CHECKS = ("blog_id", "state", "post_url", "findings")
CHECK_DETAILS = ("title", "posted_at", "disclosure_text", "disclosure_evidence", "checked_at", "request")
RESULTS = ("blog_id", "state", "cost", "clicks", "orders", "revenue")
RATES = ("conversion", "cost_per_order", "roas")


@app.command()
def drop(
    name: Name,
    blogger: Blogger,
    replacement: Annotated[
        str | None, typer.Option("--with", metavar="BLOGGER", help="Who takes over.")
    ] = None,
) -> None:
    """Replace one drop-out with the first reserve whom the budget allows. Nobody else moves."""
    from ipsomun.campaigns.books.members import drop_out

    if hired := drop_out(open_workspace(), name, blogger, replacement):
        print(hired)
        note("campaigns.command.replaced", blogger=hired)
    else:
        note("campaigns.command.not_replaced")


@app.command()
def hire(name: Name, blogger: Blogger) -> None:
    """Add an applicant to a frozen list that has a place and the money."""
    from ipsomun.campaigns.books.members import hire

    note("campaigns.command.hired", blogger=hire(open_workspace(), name, blogger))


@app.command()
def coupon(name: Name, blogger: Blogger, code: Annotated[str, typer.Argument(metavar="CODE")]) -> None:
    """Record the coupon code that your shop issued for a blogger."""
    from ipsomun.campaigns.books.members import set_coupon

    set_coupon(open_workspace(), name, blogger, code)
    note("campaigns.command.coupon_set", blogger=blogger)


@app.command()
def check(
    name: Name,
    post: Annotated[
        list[str] | None, typer.Option(metavar="URL", help="A post's address. Repeatable.")
    ] = None,
    crawl: CrawlOption = True,
    language: LanguageOption = None,
    output: FormatOption = Format.TABLE,
) -> None:
    """Find each hired blogger's post and check it now, with a Korean correction request where one is due."""
    from ipsomun.campaigns.books.members import give_post
    from ipsomun.campaigns.posts.checking import check_campaigns
    from ipsomun.campaigns.progress import member_rows

    workspace = open_workspace()
    for url in post or ():
        give_post(workspace, name, url)
    check_campaigns(workspace, name, crawl=crawl)
    rows = [row for row in member_rows(workspace, name) if row["role"] == "hired"]
    print_rows(worded(rows), output, CHECKS + CHECK_DETAILS, brief=CHECKS)
    for row in rows if output == Format.TABLE else ():
        if row["request"]:
            tell("campaigns.command.to_send", blogger=row["blog_id"], request=row["request"])


@app.command()
def disclosure(
    name: Name,
    blogger: Blogger,
    is_adequate: Annotated[bool, typer.Option("--adequate/--inadequate", help="What you found.")],
) -> None:
    """Settle a doubtful disclosure yourself. It stands until the post is edited."""
    from ipsomun.campaigns.books.members import rule_on_disclosure

    rule_on_disclosure(open_workspace(), name, blogger, is_adequate)
    note("campaigns.command.recorded")


@app.command()
def history(
    name: Name, blogger: Blogger, language: LanguageOption = None, output: FormatOption = Format.TABLE
) -> None:
    """Show the dated snapshots of one blogger's post. Other formats add its text."""
    from ipsomun.campaigns.progress import snapshots

    rows = worded(snapshots(open_workspace(), name, blogger))
    brief = ("checked_at", "state", "post_url", "title", "findings")
    print_rows(rows, output, (*brief, "disclosure_evidence", "text"), brief=brief)


@app.command()
def sales(
    name: Name,
    files: Annotated[list[Path] | None, typer.Argument(metavar="FILE...", help="Exports or reports.")] = None,
    clear: Annotated[
        bool, typer.Option("--clear", help="First delete the campaign's earlier sales.")
    ] = False,
    column: ColumnOption = None,
    encoding: EncodingOption = None,
    date_order: Annotated[str | None, typer.Option(metavar="dmy|mdy|ymd", help="Settles 01/02/2025.")] = None,
    output: FormatOption = Format.TABLE,
) -> None:
    """Import the shop's clicks and orders, or an agency's report, into this campaign."""
    from ipsomun.campaigns.briefs import get_campaign
    from ipsomun.campaigns.sales.reports import clear_sales

    if not files and not clear:
        raise UserError("campaigns.command.name_files")
    if missing := [file for file in files or () if not file.is_file()]:
        raise UserError("campaigns.command.no_file", path=str(missing[0]))
    workspace = open_workspace()
    if clear:
        note("campaigns.command.cleared", count=clear_sales(workspace, name))
    if files:
        import_(
            "outcomes", files, get_campaign(workspace, name).code, column, encoding, date_order, output=output
        )


@app.command()
def report(
    name: Name, out: OutOption = None, language: LanguageOption = None, output: FormatOption = Format.TABLE
) -> None:
    """Show cost per order, ROAS, conversion and whom to rehire, and write the workbook.

    It goes to reports/ in the workspace, or to --out.
    """
    from ipsomun.campaigns.sales.reports import report

    check_target(out)
    workspace = open_workspace()
    found = report(workspace, name)
    if not found.rows:
        raise UserError("campaigns.command.nobody_hired", name=name)
    if output == Format.TABLE:
        rows = worded(
            [
                *found.rows,
                {**found.totals, "blog_id": Note("campaigns.command.all"), "state": "", "advice": ""},
            ]
        )
        print_rows(
            [row | {rate: _with_interval(row, rate) for rate in RATES} for row in rows],
            output,
            (*RESULTS, *RATES, "advice"),
        )
        if found.unmatched:
            print_rows(
                worded(found.unmatched),
                output,
                ("subject", *RESULTS[3:], "reason_text"),
                title=terminal_wording()("campaigns.sheet.unmatched"),
            )
    else:
        print_rows(worded(found.rows), output)
        for row in found.unmatched:
            note("campaigns.command.not_counted", subject=row["subject"], reason=row["reason_text"])
    for remark in (found.comparison, *found.notes):
        note(remark)
    out = (
        out or workspace.folder("reports") / f"campaign-{re.sub(r'[^0-9A-Za-z가-힣]+', '-', name)[:60]}.xlsx"
    )
    save_campaign(workspace, name, out, language)


def _with_interval(row: dict[str, float | None], rate: str) -> str | None:
    style = {"conversion": "{:.1%}", "cost_per_order": "₩{:,.0f}", "roas": "{:,.0%}"}[rate]
    value, low, high = (
        "?" if (figure := row[rate + end]) is None else style.format(figure) for end in ("", "_low", "_high")
    )
    if low == "?":
        return None if value == "?" else value
    code = "campaigns.command.over" if value == "?" else "campaigns.command.between"
    return terminal_wording()(code, value=value, low=low, high=high)
