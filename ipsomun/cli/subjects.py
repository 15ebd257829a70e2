"""`ipsomun search`."""

from typing import Annotated

import typer

from ipsomun.cli.common import (
    Format,
    FormatOption,
    MaxVisitors,
    MinVisitors,
    note,
    open_workspace,
    print_rows,
    typed_day,
)
from ipsomun.messages.language import terminal_wording

app = typer.Typer()

BRIEF = ("rank", "blog_id", "nickname", "score", "daily_visitors", "log_no", "title", "snippet")


@app.command()
def search(
    words: Annotated[
        list[str] | None, typer.Argument(metavar="QUERY", help="A description, a subject or a nickname.")
    ] = None,
    like: Annotated[
        list[str] | None, typer.Option(metavar="BLOGGER...", help="Find bloggers who write like these.")
    ] = None,
    posts: Annotated[bool, typer.Option("--posts", help="List posts instead of bloggers.")] = False,
    top: Annotated[int, typer.Option(min=1, help="How many.")] = 10,
    since: Annotated[str | None, typer.Option(metavar="DATE", help="Posts from this day on.")] = None,
    brand: Annotated[str | None, typer.Option(metavar="B", help="Posts that name this brand.")] = None,
    is_paid: Annotated[
        bool | None, typer.Option("--paid/--unpaid", help="Paid posts, or those with no sign of payment.")
    ] = None,
    min_visitors: MinVisitors = None,
    max_visitors: MaxVisitors = None,
    output: FormatOption = Format.TABLE,
) -> None:
    """Find bloggers or posts by what they are about."""
    from ipsomun.ranking.list_lines import sentences
    from ipsomun.subjects import search as searching
    from ipsomun.subjects.finding import SearchFilters
    from ipsomun.subjects.found_lines import FoundLine, found_lines

    workspace, t = open_workspace(), terminal_wording()
    filters = SearchFilters(
        typed_day(since) if since else None,
        (brand or "").strip() or None,
        is_paid,
        min_visitors,
        max_visitors,
    )
    # An option takes one value, so the bloggers after the first arrive as arguments.
    query, examples = ("", [*like, *(words or ())]) if like else (" ".join(words or ()), [])
    results = searching.search(workspace, query, like=examples, posts=posts, top=top, filters=filters)
    rows = [
        {
            **line,
            "snippet": line["snippet"] and line["snippet"].text,
            "bars": sentences(line["bars"], t) or None,
        }
        for line in found_lines(workspace, results)
    ]
    if rows or output != Format.TABLE:
        print_rows(rows, output, tuple(FoundLine.__annotations__), brief=BRIEF)
    for remark in results.notes:
        note("common.text", text=t(remark))
