"""A printable paper as one HTML file, which needs no server and can be mailed."""

from pathlib import Path

from markupsafe import Markup

from ipsomun.campaigns.letters import say
from ipsomun.campaigns.papers.guides import WrittenGuide
from ipsomun.campaigns.papers.summaries import Summary
from ipsomun.messages.wording import Wording
from ipsomun.web.rendering import templates

STYLE_SHEETS = [
    Path(__file__).parents[2] / "static" / name for name in ("layout.css", "data.css", "paper.css")
]


def guide_file(guide: WrittenGuide) -> bytes:
    return _file("guide", guide.title, say, guide=guide)


def summary_file(summary: Summary, wording: Wording) -> bytes:
    return _file(
        "summary", wording("papers.summary.title", name=summary.campaign.name), wording, summary=summary
    )


def _file(template: str, title: str, wording: Wording, **values: object) -> bytes:
    styles = Markup("".join(path.read_text("utf-8") for path in STYLE_SHEETS))
    file = templates.get_template("papers/file.html")
    return file.render(
        paper=f"papers/{template}.html", title=title, styles=styles, t=wording, **values
    ).encode()
