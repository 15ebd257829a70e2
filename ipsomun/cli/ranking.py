"""`ipsomun rank` and `ipsomun explain`."""

from typing import Annotated, Any

import typer

from ipsomun.cli.common import (
    Format,
    FormatOption,
    MaxVisitors,
    MethodOption,
    MinVisitors,
    for_terminal,
    note,
    open_workspace,
    print_rows,
)
from ipsomun.messages.language import terminal_wording
from ipsomun.messages.wording import Wording
from ipsomun.ranking.records import Explanation, Line
from scoring.notes import Note

app = typer.Typer()

LISTED = ("rank", "blog_id", "pcr_score", "range", "basis", "size_band", "last_post", "why")
POST_PARTS = ("product", "relevance", "pcr_score", "reach_score", "text_score", "tone_score", "sponsorship")
COMMENTS_PRINTED = 3
COPIES_PRINTED = 3
LONGEST_COMMENT = 100
# Each is said where these figures are known.
FORECASTS = {
    "organic": ("organic_likes", "organic_comments"),
    "sponsored": ("sponsored_likes", "sponsored_comments"),
    "reactions": ("reactions_low", "reactions_high"),
    "clicks": ("expected_clicks", "clicks_low", "clicks_high"),
    "conversion": ("conversion_rate", "conversion_low", "conversion_high"),
}


@app.command()
def rank(
    product: Annotated[str, typer.Argument(help="The product's name or alias.")],
    top: Annotated[int | None, typer.Option(min=1, help="How many bloggers.  [default: 10]")] = None,
    everyone: Annotated[
        bool, typer.Option("--all", help="Every known blogger, ineligible ones too.")
    ] = False,
    min_visitors: MinVisitors = None,
    max_visitors: MaxVisitors = None,
    include_unknown: Annotated[
        bool, typer.Option("--include-unknown", help="Let unknown visitors pass --min-visitors.")
    ] = False,
    by_size: Annotated[
        bool, typer.Option("--by-size", help="The best 3, or --top, of each size band.")
    ] = False,
    method: MethodOption = None,
    output: FormatOption = Format.TABLE,
) -> None:
    """List the bloggers to hire for a product."""
    from ipsomun.ranking.list_lines import PRINTED_COLUMNS
    from ipsomun.ranking.product_list import EMPTY_LIST_NOTES, best_of_each_size, ranking_notes, ranking_rows
    from scoring.influencers.settings import TOP, TOP_OF_A_SIZE

    workspace, name, t = open_workspace(), method and method.value, terminal_wording()
    limits: dict[str, Any] = {
        "min_visitors": min_visitors,
        "max_visitors": max_visitors,
        "include_ineligible": everyone,
        "include_unknown_visitors": include_unknown,
    }
    if by_size:
        rows = best_of_each_size(workspace, product, top=top or TOP_OF_A_SIZE, method=name, **limits)
    else:
        rows = ranking_rows(workspace, product, top=top or (None if everyone else TOP), method=name, **limits)
    if output != Format.TABLE:
        print_rows((_in_words(row, t) for row in rows), output, PRINTED_COLUMNS)
    elif rows:
        print_rows((_for_people(row, t) for row in rows), output, LISTED, title=_heading(rows[0], t))
    notes = ranking_notes(workspace, product, name)
    is_short = not rows if by_size else len(rows) < (top or TOP)
    if not everyone and is_short and not any(each["code"] in EMPTY_LIST_NOTES for each in notes):
        notes = [Note("few_qualify", count=len(rows)), *(n for n in notes if n["code"] != "few_qualify")]
    for remark in notes:
        note("common.text", text=t.term("ranking.note", remark))
    if output == Format.TABLE and len(rows) >= TOP and not by_size:
        note("ranking.printed.by_size")


@app.command()
def explain(
    blogger: Annotated[str, typer.Argument(help="The blog's id or address.")],
    product: Annotated[str, typer.Option(help="The product's name or alias.")],
    method: MethodOption = None,
    output: FormatOption = Format.TABLE,
) -> None:
    """Take a blogger's score apart, down to posts and comments."""
    from ipsomun.ranking.explain import explain as take_apart

    found, t = take_apart(open_workspace(), blogger, product, method and method.value), terminal_wording()
    if output == Format.TABLE:
        _print_explanation(found, t)
        return
    moved = found["movement"]
    movement = moved and {**moved, "notes": _said(moved["notes"], t)}
    posts = [
        {**post, "sponsorship_evidence": t(post["sponsorship_evidence"]) or None} for post in found["posts"]
    ]
    worded = {"posts": posts, "unknown": _said(found["unknown"], t), "movement": movement}
    print_rows([_in_words(found, t) | worded], output)


def _print_explanation(found: Explanation, t: Wording) -> None:
    standing = t(
        "ranking.printed.standing",
        place=t("ranking.printed.place" if found["rank"] else "ranking.printed.no_place", rank=found["rank"]),
        score=found["pcr_score"],
        range=_range(found),
        basis=t.term("ranking.name", found["basis"]),
    )
    _section(f"{found['blog_id']}, {_heading(found, t)}", [standing])
    _section(t("ranking.printed.why_not"), _cited(found, found["bars"], t))
    _section(t("ranking.printed.why"), _said(found["reason_notes"], t))
    parts = [*((part["part"], part["value"]) for part in found["parts"]), ("pcr_score", found["pcr_score"])]
    print_rows(
        [{"part": t.term("ranking.name", part), "value": f"{value:+.3f}"} for part, value in parts],
        Format.TABLE,
    )
    _section(
        t("ranking.printed.forecasts"), [line for kind in FORECASTS if (line := _forecast(found, kind, t))]
    )
    copies = [t("ranking.printed.repeats", **copy) for copy in found["copies"][:COPIES_PRINTED]]
    _section(t("ranking.printed.warnings"), _cited(found, found["warnings"], t) + copies)
    title = t("ranking.printed.own_posts" if found["post_count"] else "ranking.printed.nearest_posts")
    print_rows(found["posts"], Format.TABLE, ("url", "title", *POST_PARTS, "ad_likeness"), title=title)
    _section(t("ranking.printed.comments"), _comments(found, t))
    _section(t("ranking.blogger.not_known"), _said(found["unknown"], t))
    if found["movement"]:
        _section(t("ranking.blogger.movement"), [" ".join(_said(found["movement"]["notes"], t))])


def _heading(row: Line, t: Wording) -> str:
    code = "ranking.printed.heading" if row["as_of"] else "ranking.printed.undated_heading"
    heading = t(code, product=row["product"], method=row["method"], day=row["as_of"] and row["as_of"].date())
    return f"[{t('common.column.is_provisional')}] {heading}" if row["is_provisional"] else heading


def _range(row: Line) -> str:
    return f"{row['score_low']:.2f}-{row['score_high']:.2f}"


def _said(notes: list[Note], t: Wording) -> list[str]:
    return [t.term("ranking.note", each) for each in notes]


def _cited(row: Line, notes: list[Note], t: Wording) -> list[str]:
    from ipsomun.ranking.list_lines import post_url

    return [
        " ".join([sentence, *(post_url(row["blog_id"], log_no) for log_no in each.get("log_nos", ()))])
        for each, sentence in zip(notes, _said(notes, t), strict=True)
    ]


def _in_words(row: Line, t: Wording) -> dict[str, object]:
    """Notes as sentences and posts as addresses, which suit a spreadsheet's cell."""
    from ipsomun.ranking.list_lines import reasons_of

    return {
        **row,
        "reasons": reasons_of(row, t),
        "bars": _cited(row, row["bars"], t),
        "warnings": _cited(row, row["warnings"], t),
        "evidence": [post["url"] for post in row["evidence"]],
        "competitor_posts": [post["url"] for post in row["competitor_posts"]],
    }


def _for_people(row: Line, t: Wording) -> dict[str, object]:
    if row["is_eligible"]:
        why = [" ".join(_said(row["reason_notes"], t))]
    else:
        why = [t("ranking.printed.ineligible", bars=" ".join(_said(row["bars"], t)))]
    why.append(_forecast(row, "clicks", t))
    shown = [each for at, each in enumerate(row["warnings"]) if not at or each["code"] == "reads_like_ads"]
    why += [t("ranking.printed.warning", warning=warning) for warning in _said(shown, t)]
    why += [post["url"] for post in row["evidence"][:1]]
    last_post = row["last_post_at"] and f"{row['last_post_at']:%Y-%m-%d}"
    return {**row, "range": _range(row), "last_post": last_post, "why": "\n".join(filter(None, why))}


def _forecast(row: Line, kind: str, t: Wording) -> str:
    figures = {name: row.get(name) for name in FORECASTS[kind]}
    if kind in ("organic", "sponsored") and row["real_comment_share"] is None:
        kind += "_unread"
    return "" if None in figures.values() else t(f"ranking.printed.forecast.{kind}", **figures)


def _comments(found: Explanation, t: Wording) -> list[str]:
    readers = [comment for post in found["posts"] for comment in post["comments"] if not comment["is_owner"]]
    return [
        t(code, text=" ".join(comment["text"].split())[:LONGEST_COMMENT])
        for code, is_real in (("ranking.printed.real_comment", True), ("ranking.printed.fake_comment", False))
        for comment in [comment for comment in readers if comment["is_real"] is is_real][:COMMENTS_PRINTED]
    ]


def _section(title: str, lines: list[str]) -> None:
    if any(lines):
        print(for_terminal("\n  ".join([title, *lines])), end="\n\n")
