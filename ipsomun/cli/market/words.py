"""`ipsomun words`."""

import re
from pathlib import Path
from typing import Annotated, Literal

import typer

from ipsomun.cli.common import note, open_workspace
from ipsomun.messages.language import terminal_wording

app = typer.Typer()

LONGEST_FILE_NAME = 60


@app.command()
def words(
    product: Annotated[str, typer.Argument(help="A product of the watch list, or of the reviews.")],
    out: Annotated[
        Path | None, typer.Option(help="Where to write it; by default in the workspace's reports.")
    ] = None,
    language: Annotated[
        Literal["en", "ko"] | None,
        typer.Option(help="The language of the report; by default the language setting."),
    ] = None,
) -> None:
    """Write an HTML report on the words of sponsored and direct posts, and of good and bad reviews."""
    from ipsomun.market.word_report import word_report

    workspace = open_workspace()
    wording = terminal_wording(language)
    report = word_report(workspace, product, wording.language)
    for gap in report.gaps:
        note("common.text", text=wording(gap))
    name = re.sub(r"\W+", "-", product).strip("-")[:LONGEST_FILE_NAME]
    path = out or workspace.folder("reports") / f"words-{name}.html"
    path.write_text(report.html, encoding="utf-8")
    print(path)
