"""`ipsomun campaign`: checking posts."""

from typing import Annotated

import typer

from ipsomun.cli.campaigns.options import (
    Blogger,
    CrawlOption,
    LanguageOption,
    Name,
    worded,
)
from ipsomun.cli.common import Format, FormatOption, note, open_workspace, print_rows, tell

app = typer.Typer()

CHECKS = ("blog_id", "state", "post_url", "findings")
CHECK_DETAILS = ("title", "posted_at", "disclosure_text", "disclosure_evidence", "checked_at", "request")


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
    from ipsomun.campaigns.posts.checking import check_campaigns
    from ipsomun.campaigns.posts.claims import give_post
    from ipsomun.campaigns.progress import member_rows

    workspace = open_workspace()
    for url in post or ():
        if losers := give_post(workspace, name, url):
            note("campaigns.command.post_moved", url=url, names=losers)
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
    from ipsomun.campaigns.posts.rulings import rule_on_disclosure

    rule_on_disclosure(open_workspace(), name, blogger, is_adequate)
    note("campaigns.command.recorded")


@app.command()
def link(
    name: Name,
    blogger: Blogger,
    is_right: Annotated[bool, typer.Option("--right/--wrong", help="Whether it leads to their own link.")],
) -> None:
    """Settle a shortened link that you have opened. It stands until the post's links change."""
    from ipsomun.campaigns.posts.rulings import rule_on_link

    rule_on_link(open_workspace(), name, blogger, is_right)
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
