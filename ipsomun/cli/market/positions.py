"""`ipsomun market positions`."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

import typer

from ipsomun.cli.common import Format, FormatOption, note, open_workspace, print_rows, typed_day
from ipsomun.messages.language import terminal_wording

app = typer.Typer()

BRIEF = {
    "top": ("position", "blog_id", "brand", "side", "campaign", "title"),
    "share": ("brand", "side", "share", "places", "all_places", "latest_places", "post_count"),
    "hired": ("campaign", "blog_id", "log_no", "day", "position", "result_count"),
}


@app.command()
def positions(
    product: Annotated[str, typer.Argument(help="A product of the watch list.")],
    show: Annotated[
        Literal["top", "share", "hired"] | None,
        typer.Option(help="Each day's top 10, each brand's share of it, or hired posts by day."),
    ] = None,
    phrase: Annotated[str | None, typer.Option(help="Only this phrase or keyword.")] = None,
    route: Annotated[
        Literal["browser", "mobile", "api"] | None, typer.Option(help="Only this route.")
    ] = None,
    until: Annotated[str | None, typer.Option(metavar="DATE", help="The last day; by default today.")] = None,
    days: Annotated[int, typer.Option(min=1, max=366, help="How many days, up to the last one read.")] = 30,
    output: FormatOption = Format.TABLE,
) -> None:
    """Show who holds the top 10 of a product's searches, and where hired posts stand."""
    from ipsomun.market.positions import lines
    from ipsomun.market.positions.overview import product_positions

    day, t = typed_day(until) if until else None, terminal_wording()
    found = product_positions(open_workspace(), product, phrase=phrase, route=route, day=day, days=days)
    kinds: dict[str, Any] = {
        "top": (lines.top_lines, lines.TopLine),
        "share": (lines.share_lines, lines.ShareLine),
        "hired": (lines.hired_lines, lines.HiredLine),
    }
    if output != Format.TABLE:
        make, line = kinds[show or "top"]
        print_rows((row for period in found.periods for row in make(period)), output, [*line.__annotations__])
    else:
        for period in found.periods:
            for kind in [show] if show else BRIEF:
                rows, columns = kinds[kind][0](period), BRIEF[kind]
                if rows := rows if show else _latest(rows, period.day):
                    part = t(f"positions.part.{kind}")
                    title = t("positions.title", part=part, search=period.search.text, day=str(period.day))
                    print_rows(rows, output, ("day", *columns) if show == "top" else columns, title=title)
    for about in {period.search.route: period.search.route_about for period in found.periods}.values():
        note(about)
    for track in (track for period in found.periods for track in period.tracks):
        if fall := track.fall:
            note(track.fall_text(fall))
    for each in found.notes:
        note(each)


def _latest(rows: Sequence[Any], day: object) -> list[Any]:
    return [row for row in rows if row["day"] == day]
