"""`ipsomun consumers`."""

from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ipsomun.cli.common import Format, FormatOption, note, open_workspace, print_rows, tell
from ipsomun.consumers.rows import AUDIENCE_COLUMNS, RankedRow
from ipsomun.messages.language import terminal_wording
from scoring.notes import Note

if TYPE_CHECKING:
    from ipsomun.workspace import Workspace

app = typer.Typer()
group = typer.Typer(no_args_is_help=True)
app.add_typer(group, name="consumers", help="Whom to target, which brands they prefer, what to recommend.")

Top = Annotated[int, typer.Option(min=1, help="How many rows.")]
All = Annotated[bool, typer.Option("--all", help="Every row.")]
PREFERENCES = (
    "basis",
    "rank",
    "brand",
    "score",
    "positive_tags",
    "negative_tags",
    "potential_tags",
    "reason",
)
RECOMMENDATIONS = ("rank", "product", "brand", "score", "predicted_rating", "need_satisfaction", "reason")
RULES = ("rank", "antecedent", "consequent", "basket_count", "support", "confidence", "lift")


class Level(StrEnum):
    PRODUCT = "product"
    BRAND = "brand"


def _refreshed() -> "Workspace":
    """The workspace, with results that are not behind an import."""
    from ipsomun.consumers.changes import needs_refresh
    from ipsomun.consumers.results import require_run

    workspace = open_workspace()
    if needs_refresh(workspace):
        from ipsomun.consumers.refresh import refresh_consumers

        refresh_consumers(workspace)
    require_run(workspace)
    return workspace


def _print_ranked(rows: Sequence[RankedRow], output: Format, subject: str, columns: Sequence[str]) -> None:
    wording = terminal_wording()
    worded = ({**row, "reason": wording(row["reason"])} for row in rows)
    print_rows(worded, output, (subject, *columns), brief=columns)


@group.command()
def refresh() -> None:
    """Recompute audiences, brand preference, recommendations and rules, if their inputs changed."""
    from ipsomun.consumers.refresh import refresh_consumers
    from ipsomun.consumers.results import require_run, run_notes

    workspace = open_workspace()
    refresh_consumers(workspace)
    run = require_run(workspace)
    counts = run["summary"]["counts"]
    tell("consumers.told.run", run_id=run["run_id"], untagged=counts["brands without tags"], **counts)
    for task, method in run["summary"]["methods"].items():
        tell(
            "consumers.told.method",
            task=Note(f"consumers.trial_task.{task}"),
            method=Note(f"consumers.trial_method.{method}"),
        )
    for line in run_notes(run):
        note(line)


@group.command()
def audience(
    brand: str,
    top: Top = 20,
    everyone: All = False,
    only_new: Annotated[bool, typer.Option("--new", help="Leave out those who already wrote of it.")] = False,
    output: FormatOption = Format.TABLE,
) -> None:
    """The users who best match a brand, by the Compatibility Index."""
    from ipsomun.consumers.results import audience_rows, brand_profile, consumers_run, why_no_audience

    workspace = _refreshed()
    rows = audience_rows(workspace, brand, None if everyone else top, only_new=only_new)
    profile = brand_profile(workspace, brand)
    if profile["tags"]:
        source = Note(f"consumers.tag_source.{profile['tag_source']}")
        note("consumers.told.tags_from", brand=profile["brand"], source=source, tags=profile["tags"])
    if not rows:
        note(why_no_audience(consumers_run(workspace), profile))
    _print_ranked(rows, output, "brand", AUDIENCE_COLUMNS)


@group.command()
def products(search: Annotated[str, typer.Argument()] = "", output: FormatOption = Format.TABLE) -> None:
    """Reviewed products, each with its brand and how that is known. `correct brand` changes one."""
    from ipsomun.consumers.product_brands import ReviewedProduct, reviewed_products

    print_rows(reviewed_products(open_workspace(), search), output, list(ReviewedProduct.__annotations__))


@group.command()
def brands(user: str, top: Top = 10, output: FormatOption = Format.TABLE) -> None:
    """The brands that a user wrote of, and those that they are likely to try, each with its tags."""
    from ipsomun.consumers.results import preference_rows, user_profile

    workspace = _refreshed()
    rows = preference_rows(workspace, user, top)
    if nearest := user_profile(workspace, user)["nearest_brand"]:
        note("consumers.told.nearest", user=user, brand=nearest)
    if not rows:
        note("consumers.told.no_preference", user=user)
    _print_ranked(rows, output, "user", PREFERENCES)


@group.command()
def recommend(user: str, top: Top = 10, output: FormatOption = Format.TABLE) -> None:
    """Products for a user, each with its reason."""
    from ipsomun.consumers.results import recommendation_rows

    workspace = _refreshed()
    rows = recommendation_rows(workspace, user, top)
    if not rows:
        note("consumers.told.nothing_new", user=user)
    elif top > len(rows) == workspace.settings.consumers.list_length:
        note("consumers.told.list_length", count=len(rows))
    _print_ranked(rows, output, "user", RECOMMENDATIONS)


@group.command()
def rules(
    level: Annotated[Level, typer.Option(help="What a basket holds.")] = Level.PRODUCT,
    top: Top = 20,
    everything: All = False,
    min_support: Annotated[float | None, typer.Option(help="The least share of baskets.")] = None,
    min_confidence: Annotated[float | None, typer.Option(min=0, max=1, help="The least confidence.")] = None,
    longest: Annotated[int | None, typer.Option(min=2, help="The most items in a rule.")] = None,
    baskets: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Mine this table of basket and item.")
    ] = None,
    output: FormatOption = Format.TABLE,
) -> None:
    """Association rules: who has these tends to have that. With a threshold or a file they are mined now."""
    from ipsomun.consumers.results import consumers_run, rule_rows, why_nobody

    cause = None
    if (min_support, min_confidence, longest, baskets) == (None,) * 4:
        rows = rule_rows(workspace := _refreshed(), level.value, None)
        cause = why_nobody(consumers_run(workspace))
    else:
        from ipsomun.consumers.rule_mining import mined_rules

        rows = mined_rules(open_workspace(), level.value, min_support, min_confidence, longest, baskets)
    if not rows:
        note(cause or Note("consumers.told.no_rule"))
    elif len(rows) > top and not everything:
        note("consumers.told.best_rules", top=top, total=len(rows))
    print_rows(rows if everything else rows[:top], output, RULES)


@group.command("list")
def list_brands(search: Annotated[str, typer.Argument()] = "", output: FormatOption = Format.TABLE) -> None:
    """Every brand and its tags, or those whose name or tags hold SEARCH."""
    from ipsomun.consumers.results import brand_rows

    print_rows(brand_rows(_refreshed(), search), output)


@group.command()
def users(
    search: Annotated[str, typer.Argument()] = "", top: Top = 20, output: FormatOption = Format.TABLE
) -> None:
    """The most active users, or those whose name holds SEARCH, with their mood and needs."""
    from ipsomun.consumers.results import user_rows

    print_rows(user_rows(_refreshed(), search, top), output)


@group.command()
def describe(brand: str, page: Path) -> None:
    """Draw a brand's tags from a saved web page or a text file."""
    from crawlers.files.kinds.brands import read_brand_page
    from ipsomun.consumers.brand_fit import brand_tags
    from ipsomun.warehouse.records import store_records
    from ipsomun.warehouse.schema import now

    workspace = open_workspace()
    store_records(workspace.warehouse, [read_brand_page(brand, page, now())])
    tell("consumers.told.tags", brand=brand, tags=brand_tags(workspace, brand))


@group.command("train-emotion")
def train_emotion(
    data: Annotated[Path, typer.Option(help="The corpus folder.")],
    out: Annotated[Path, typer.Option(help="The .npz file to write.")],
) -> None:
    """Rebuild the shipped emotion weights from KOTE and EmoBank."""
    from ipsomun.models.research import research_module
    from scoring.classifiers.storage import pack

    out.write_bytes(pack(research_module("consumers.emotion_training").train_emotion(data)))
    tell("common.wrote", path=str(out))
