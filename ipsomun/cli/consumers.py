"""`ipsomun consumers`."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ipsomun.cli.common import Format, FormatOption, note, open_workspace, print_rows

if TYPE_CHECKING:
    from ipsomun.workspace import Workspace

app = typer.Typer()
group = typer.Typer(no_args_is_help=True)
app.add_typer(group, name="consumers", help="Whom to target, which brands they prefer, what to recommend.")

Top = Annotated[int, typer.Option(min=1, help="How many rows.")]
All = Annotated[bool, typer.Option("--all", help="Every row.")]
AUDIENCE = ("rank", "user", "compatibility", "mention_count", "is_customer", "reason")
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
    from ipsomun.consumers.results import NOTHING_PUBLISHED, consumers_run
    from ipsomun.errors import UserError

    workspace = open_workspace()
    if needs_refresh(workspace):
        from ipsomun.consumers.refresh import refresh_consumers

        refresh_consumers(workspace)
    if consumers_run(workspace) is None:
        raise UserError(NOTHING_PUBLISHED)
    return workspace


@group.command()
def refresh() -> None:
    """Recompute audiences, brand preference, recommendations and rules, if their inputs changed."""
    from ipsomun.consumers.refresh import refresh_consumers
    from ipsomun.consumers.results import consumers_run

    workspace = open_workspace()
    run_id = refresh_consumers(workspace)
    summary = (consumers_run(workspace) or {})["summary"]
    print(
        f"Run {run_id}: " + ", ".join(f"{count:,} {name}" for name, count in summary["counts"].items()) + "."
    )
    print("Methods: " + "; ".join(f"{task} by {method}" for task, method in summary["methods"].items()) + ".")
    for line in summary["notes"]:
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
    from ipsomun.consumers.results import audience_rows, brand_profile

    workspace = _refreshed()
    rows = audience_rows(workspace, brand, None if everyone else top, only_new=only_new)
    profile = brand_profile(workspace, brand)
    note(f"Tags of {profile['brand']} ({profile['tag_source']}): {', '.join(profile['tags'])}.")
    if not rows:
        note("Nobody mentions any of them. Give it tags in the words and language that users write.")
    print_rows(rows, output, ("brand", *AUDIENCE), brief=AUDIENCE)


@group.command()
def brands(user: str, top: Top = 10, output: FormatOption = Format.TABLE) -> None:
    """The brands that a user wrote of, and those that they are likely to try, each with its tags."""
    from ipsomun.consumers.results import preference_rows, user_profile

    workspace = _refreshed()
    rows = preference_rows(workspace, user, top)
    if nearest := user_profile(workspace, user)["nearest_brand"]:
        note(f"The users who feel most like {user} belong with {nearest}.")
    if not rows:
        note(f"Nothing that {user} wrote points to a brand. Import brands, or reviews that name theirs.")
    print_rows(rows, output, ("user", *PREFERENCES), brief=PREFERENCES)


@group.command()
def recommend(user: str, top: Top = 10, output: FormatOption = Format.TABLE) -> None:
    """Products for a user, each with its reason."""
    from ipsomun.consumers.results import recommendation_rows

    workspace = _refreshed()
    rows = recommendation_rows(workspace, user, top)
    if not rows:
        note(f"No named user has reviewed a product that is new to {user}.")
    elif top > len(rows) == workspace.settings.consumers.list_length:
        note(f"{len(rows)} are kept for each user. The setting consumers.list_length keeps more.")
    print_rows(rows, output, ("user", *RECOMMENDATIONS), brief=RECOMMENDATIONS)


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
    from ipsomun.consumers.results import rule_rows

    if (min_support, min_confidence, longest, baskets) == (None,) * 4:
        rows = rule_rows(_refreshed(), level.value, None)
    else:
        from ipsomun.consumers.rules import mined_rules

        rows = mined_rules(open_workspace(), level.value, min_support, min_confidence, longest, baskets)
    if not rows:
        note("No rule reaches the thresholds. Lower --min-support or --min-confidence.")
    elif len(rows) > top and not everything:
        note(f"The best {top:,} of {len(rows):,} rules. --all prints every one.")
    print_rows(rows if everything else rows[:top], output, RULES)


@group.command("list")
def list_brands(output: FormatOption = Format.TABLE) -> None:
    """Every brand and its tags."""
    from ipsomun.consumers.results import brand_rows

    print_rows(brand_rows(_refreshed()), output)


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
    from ipsomun.consumers.refresh import brand_tags
    from ipsomun.warehouse.records import store_records
    from ipsomun.warehouse.schema import now

    workspace = open_workspace()
    store_records(workspace.warehouse, [read_brand_page(brand, page, now())])
    print(f"Tags of {brand}: {', '.join(brand_tags(workspace, brand))}.")


@group.command("train-emotion")
def train_emotion(
    data: Annotated[Path, typer.Option(help="The corpus folder.")],
    out: Annotated[Path, typer.Option(help="The .npz file to write.")],
) -> None:
    """Rebuild the shipped emotion weights from KOTE and EmoBank."""
    from scoring.classifiers.storage import pack
    from scoring.consumers.reading import emotion

    out.write_bytes(pack(emotion.train_emotion(data)))
    print(f"Wrote {out}.")
