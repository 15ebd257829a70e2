"""`ipsomun market topics` and `market listings`."""

from datetime import date
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ipsomun.cli.common import Format, FormatOption, note, open_workspace, print_rows, tell, typed_day
from ipsomun.messages.language import terminal_wording
from scoring.notes import Note

if TYPE_CHECKING:
    from ipsomun.market.topics.markets import TopicMarket
    from ipsomun.market.topics.scopes import Scope
    from ipsomun.workspace import Workspace

app = typer.Typer()
TOLD_STANDOUTS = 5
Show = StrEnum("Show", "brands topics standouts rivals strengths trend skin quotes")
Writers = StrEnum("Writers", "bought trial unpaid paid")
Stars = StrEnum("Stars", "low middle high")
Polarity = StrEnum("Polarity", "positive negative")
Day = Annotated[date | None, typer.Option(parser=typed_day, metavar="DATE")]
Names = Annotated[list[str] | None, typer.Option(metavar="NAME", help="A shop product. It may be repeated.")]


@app.command()
def topics(
    product: str,
    show: Annotated[Show, typer.Option(help="Which rows.")] = Show.brands,
    writers: Annotated[
        Writers | None, typer.Option(help="Bought or trial reviews, or unpaid or paid posts.")
    ] = None,
    stars: Annotated[Stars | None, typer.Option(help="One or two stars, three, or four or five.")] = None,
    brand: Annotated[str, typer.Option(help="Only this brand. For rivals and strengths, it is ours.")] = "",
    topic: Annotated[str, typer.Option(help="Only this topic.")] = "",
    polarity: Annotated[Polarity | None, typer.Option(help="Only praise, or only complaints.")] = None,
    since: Day = None,
    until: Day = None,
    out: Annotated[Path | None, typer.Option(help="Write an .xlsx workbook instead.")] = None,
    output: FormatOption = Format.TABLE,
) -> None:
    """What reviews and posts praise and complain of, brand by brand. It first reads whatever is new."""
    from ipsomun.market.topics.markets import find_brand, find_topic, read_market
    from ipsomun.market.topics.rows import worded
    from ipsomun.market.topics.scopes import Scope, check_period, usual_writers
    from scoring.market import topic_tally

    check_period(since, until)
    workspace = open_workspace()
    market = read_market(workspace, product)
    scope = Scope(
        topic_tally.Writers(writers or usual_writers(market)),
        stars.value if stars else "",
        brand and find_brand(market, brand),
        since=since,
        until=until,
    )
    topic = topic and find_topic(market, topic)
    kind = Note(f"topics.writers.{scope.writers}")
    note("topics.told.scope", product=market.name, writers=kind, count=len(scope.of(market)))
    if out:
        _write(market, scope, out)
        return
    rows, columns = _rows(workspace, market, scope, show, topic)
    kept = [row for row in rows if topic in ("", row["topic"]) and polarity in (None, row["polarity"])]
    if show == Show.brands and output == Format.TABLE:
        kept = [row for row in kept if row["count"]]
    if output == Format.TABLE:
        kept = list(worded(kept, terminal_wording()))
    brief = [name for name in columns if name != "writers" and any(row[name] is not None for row in kept)]
    print_rows(kept, output, columns, brief=brief)
    if show == Show.brands and not (brand or topic or polarity):
        _tell_standouts(market, scope)


@app.command()
def listings(
    product: str,
    add: Names = None,
    remove: Names = None,
    every: Annotated[bool, typer.Option("--all", help="Those that do not count, too.")] = False,
    output: FormatOption = Format.TABLE,
) -> None:
    """The shop products whose reviews count for a product, and why."""
    from ipsomun.market.topics.listings import ListingLine, choose_listings, listing_lines

    workspace = open_workspace()
    if counted := dict.fromkeys(add or (), True) | dict.fromkeys(remove or (), False):
        choose_listings(workspace, product, counted)
    lines = [line._asdict() for line in listing_lines(workspace, product) if every or line.basis]
    print_rows(lines, output, ListingLine._fields)


def _tell_standouts(market: "TopicMarket", scope: "Scope") -> None:
    from ipsomun.market.topics.figures import overview

    for each in overview(market, scope).leading("negative")[:TOLD_STANDOUTS]:
        note(
            "topics.told.standout",
            brand=each.brand,
            topic=terminal_wording().term("topics.topic", each.topic),
            stars=Note(f"topics.stars.{each.stars}"),
            hits=each.rate.hits,
            total=each.rate.total,
            share=each.rate.share,
            other=each.other.share,
        )


def _write(market: "TopicMarket", scope: "Scope", out: Path) -> None:
    from ipsomun.errors import UserError
    from ipsomun.market.topics.workbook import topics_workbook
    from ipsomun.reports.tabular import check_folder

    if out.suffix.lower() != ".xlsx":
        raise UserError("topics.not_a_workbook", name=out.name)
    check_folder(out)
    out.write_bytes(topics_workbook(market, scope, terminal_wording()))
    tell("common.wrote", path=str(out))


def _rows(
    workspace: "Workspace", market: "TopicMarket", scope: "Scope", show: Show, topic: str
) -> tuple[list[Any], list[str]]:
    from dataclasses import replace

    from ipsomun.errors import UserError
    from ipsomun.market.topics import figures, rows
    from ipsomun.market.topics.evidence import opinionated, row_keys
    from ipsomun.market.topics.strengths import strengths

    if show == Show.quotes:
        texts = opinionated(workspace, market, row_keys(market, scope, topic))
        return rows.quote_rows(texts), list(rows.QuoteRow.__annotations__)
    market = replace(market, ours=[scope.brand]) if scope.brand else market
    if show in (Show.rivals, Show.strengths) and not market.ours:
        raise UserError("topics.whose")
    found, rates = figures.overview(market, scope), list(rows.RateRow.__annotations__)
    if show in (Show.standouts, Show.rivals):
        standouts = [each for each in found.standouts if scope.brand in ("", each.brand)]
        differences = found.rivals if show == Show.rivals else standouts
        return rows.difference_rows(differences), list(rows.DifferenceRow.__annotations__)
    if show == Show.strengths:
        points = [
            rows.rate_rows([each.verdicts])[0] | {"beaten": each.beaten, "selling_point": each.selling_point}
            for each in strengths(market)
        ]
        return points, [*rates, "beaten", "selling_point"]
    names = [line.topic for line in found.topics]
    if show == Show.brands:
        lines = [line for line in rows.brand_rates(found) if scope.brand in ("", line.scope.brand)]
    elif show == Show.topics:
        lines = [figures.verdicts(market, scope, name) for name in names]
    else:
        grouped = figures.by_period if show == Show.trend else figures.by_skin
        lines = [line for name in names for line in grouped(market, scope, name)]
    return rows.rate_rows(lines), rates
