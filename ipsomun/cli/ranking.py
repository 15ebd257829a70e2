"""`ipsomun rank` and `ipsomun explain`."""

from contextlib import suppress
from typing import Annotated, Any

import typer

from ipsomun.cli.common import (
    Format,
    FormatOption,
    MethodOption,
    for_terminal,
    note,
    open_workspace,
    print_rows,
)
from scoring.influencers.wording import name_of, say, say_all

app = typer.Typer()

LISTED = ("rank", "blog_id", "pcr_score", "range", "basis", "size_band", "last_post", "why")
POST_PARTS = ("product", "relevance", "pcr_score", "reach_score", "text_score", "tone_score", "sponsorship")
COMMENTS_PRINTED = 3
CLICKS = "About {expected_clicks:,.0f} clicks a post ({clicks_low:,.0f}-{clicks_high:,.0f})."
FORECASTS = (
    "Organic post: {organic_likes:,.0f} likes, {organic_comments:,.1f} real comments.",
    "Sponsored post: {sponsored_likes:,.0f} likes, {sponsored_comments:,.1f} real comments.",
    "Four sponsored posts in five get {reactions_low:,.0f}-{reactions_high:,.0f} of both together.",
    CLICKS,
    "Conversion rate {conversion_rate:.1%} ({conversion_low:.1%}-{conversion_high:.1%}).",
)


@app.command()
def rank(
    product: Annotated[str, typer.Argument(help="The product's name or alias.")],
    top: Annotated[int | None, typer.Option(min=1, help="How many bloggers.  [default: 10]")] = None,
    everyone: Annotated[
        bool, typer.Option("--all", help="Every known blogger, ineligible ones too.")
    ] = False,
    min_visitors: Annotated[float | None, typer.Option(min=0, help="At least this many a day.")] = None,
    max_visitors: Annotated[float | None, typer.Option(min=0, help="At most this many a day.")] = None,
    method: MethodOption = None,
    output: FormatOption = Format.TABLE,
) -> None:
    """List the bloggers to hire for a product."""
    from ipsomun.ranking.list_lines import COLUMNS
    from ipsomun.ranking.product_list import TOP, ranking_notes, ranking_rows

    workspace, name = open_workspace(), method and method.value
    rows = ranking_rows(
        workspace,
        product,
        top=top or (None if everyone else TOP),
        method=name,
        min_visitors=min_visitors,
        max_visitors=max_visitors,
        include_ineligible=everyone,
    )
    if output != Format.TABLE:
        print_rows(map(_in_words, rows), output, [column for column in COLUMNS if column != "reason_notes"])
    elif rows:
        print_rows(map(_for_people, rows), output, LISTED, title=_heading(rows[0]))
    notes = ranking_notes(workspace, product, name)
    if not everyone and len(rows) < (top or TOP):
        notes = [
            {"code": "few_qualify", "count": len(rows)},
            *(n for n in notes if n["code"] != "few_qualify"),
        ]
    for remark in notes:
        note(say(remark))


@app.command()
def explain(
    blogger: Annotated[str, typer.Argument(help="The blog's id or address.")],
    product: Annotated[str, typer.Option(help="The product's name or alias.")],
    method: MethodOption = None,
    output: FormatOption = Format.TABLE,
) -> None:
    """Take a blogger's score apart, down to posts and comments."""
    from ipsomun.ranking.explain import explain as take_apart

    found = take_apart(open_workspace(), blogger, product, method and method.value)
    if output != Format.TABLE:
        movement = found["movement"] and found["movement"] | {
            "notes": [*map(say, found["movement"]["notes"])]
        }
        print_rows(
            [_in_words(found) | {"unknown": [*map(say, found["unknown"])], "movement": movement}], output
        )
        return
    place = f"rank {found['rank']}" if found["rank"] else "cannot be hired"
    _section(
        f"{found['blog_id']}, {_heading(found)}",
        [f"{place}; score {found['pcr_score']:.3f} ({_range(found)}); {name_of(found['basis'])}"],
    )
    _section("Why not", _cited(found, "bars"))
    _section("Why", [say(reason) for reason in found["reason_notes"]])
    parts = [*found["parts"], {"part": "pcr_score", "value": found["pcr_score"]}]
    print_rows([{"part": name_of(part["part"]), "value": f"{part['value']:+.3f}"} for part in parts], output)
    _section("Forecast", _forecast(found))
    _section(
        "Warnings",
        _cited(found, "warnings") + [f"{c['url']} repeats {c['earlier_url']}" for c in found["copies"][:3]],
    )
    title = "Posts on the product" if found["post_count"] else "Nearest posts"
    print_rows(found["posts"], output, ("url", "title", *POST_PARTS, "ad_likeness"), title=title)
    _section("Comments", _comments(found["posts"]))
    _section("Not known", [say(gap) for gap in found["unknown"]])
    _section("Since the run before", [say_all(found["movement"]["notes"])] if found["movement"] else [])


def _heading(row: dict[str, Any]) -> str:
    return f"{row['product']} ({row['method']}" + (
        f", as of {row['as_of']:%Y-%m-%d})" if row["as_of"] else ")"
    )


def _range(row: dict[str, Any]) -> str:
    return f"{row['score_low']:.2f}-{row['score_high']:.2f}"


def _cited(row: dict[str, Any], kind: str) -> list[str]:
    from ipsomun.ranking.list_lines import post_url

    return [
        " ".join([say(found), *(post_url(row["blog_id"], log_no) for log_no in found.get("log_nos", ()))])
        for found in row[kind]
    ]


def _in_words(row: dict[str, Any]) -> dict[str, Any]:
    """Notes as sentences and posts as addresses, which suit a spreadsheet's cell."""
    links = {kind: [post["url"] for post in row[kind]] for kind in ("evidence", "competitor_posts")}
    return row | links | {kind: _cited(row, kind) for kind in ("bars", "warnings")}


def _for_people(row: dict[str, Any]) -> dict[str, Any]:
    why = [row["reasons"] if row["is_eligible"] else f"Ineligible. {say_all(row['bars'])}"]
    if row["expected_clicks"] is not None:
        why.append(CLICKS.format_map(row))
    if row["warnings"]:
        why.append(f"Warning: {say(row['warnings'][0])}")
    why += [post["url"] for post in row["evidence"][:1]]
    last_post = row["last_post_at"] and f"{row['last_post_at']:%Y-%m-%d}"
    return row | {"range": _range(row), "last_post": last_post, "why": "\n".join(why)}


def _forecast(row: dict[str, Any]) -> list[str]:
    known = {name: value for name, value in row.items() if value is not None}
    lines = []
    for line in FORECASTS:
        with suppress(KeyError):
            lines.append(line.format_map(known))
    return lines


def _comments(posts: list[dict[str, Any]]) -> list[str]:
    readers = [comment for post in posts for comment in post["comments"] if not comment["is_owner"]]
    return [
        f"{label}: {' '.join(comment['text'].split())[:100]}"
        for label, is_real in (("real", True), ("fake", False))
        for comment in [comment for comment in readers if comment["is_real"] is is_real][:COMMENTS_PRINTED]
    ]


def _section(title: str, lines: list[str]) -> None:
    if any(lines):
        print(for_terminal("\n  ".join([title, *lines])), end="\n\n")
