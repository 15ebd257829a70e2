"""`ipsomun digest`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from ipsomun.cli.common import Format, FormatOption, note, open_workspace, print_rows, tell, typed_day
from ipsomun.messages.language import terminal_wording

if TYPE_CHECKING:
    from ipsomun.market.digest.digests import Digest

app = typer.Typer()

COLUMNS = ("product", "since", "until", "kind", "text", "count", "details", "posts")
DETAILS_SHOWN = 5


@app.command()
def digest(
    product: Annotated[
        str | None, typer.Argument(help="By default, all that are watched or have news.")
    ] = None,
    until: Annotated[
        str | None, typer.Option(metavar="DATE", help="The week's last day; by default today.")
    ] = None,
    output: FormatOption = Format.TABLE,
) -> None:
    """Say what changed in a week: rivals' waves, complaints, moves in search, and what campaigns have due."""
    from ipsomun.market.digest.digests import all_digests, product_digest, week_ending
    from ipsomun.market.digest.opinion_news import read_new_opinions
    from ipsomun.market.digest.sending import digest_lines

    week, workspace = week_ending(typed_day(until) if until else None), open_workspace()
    read_new_opinions(workspace)
    digests = [product_digest(workspace, product, week)] if product else all_digests(workspace, week)
    if output != Format.TABLE:
        print_rows((row for each in digests for row in _rows(each)), output, COLUMNS)
    elif digests:
        tell("digest.title", since=week.since.isoformat(), until=week.until.isoformat())
        for each in digests:
            print()
            for line in digest_lines(each, DETAILS_SHOWN):
                tell(line)
            if product and each.hints:
                note("common.sentences", notes=each.hints)
    if not digests:
        note("digest.no_product")


def _rows(digest: "Digest") -> Iterator[dict[str, object]]:
    """A week with no news has one row, whose kind says whether it was quiet."""
    from crawlers.naver_blog.addresses import BlogAddress

    t, head = terminal_wording(), {"product": digest.product, **digest.week._asdict()}
    if not digest.news:
        yield head | {"kind": digest.state, "text": t(digest.verdict)}
    for news in digest.news:
        yield head | {
            "kind": news.kind,
            "text": t(news.text),
            "count": news.count or len(news.details),
            "details": [t(detail.text) for detail in news.details],
            "posts": [BlogAddress(each.blog_id, each.log_no).url for each in news.details if each.blog_id],
        }
    for gap in digest.gaps:
        yield head | {"kind": "gap", "text": t(gap)}
