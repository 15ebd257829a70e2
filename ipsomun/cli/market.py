"""`ipsomun words`."""

import re
from pathlib import Path
from typing import Annotated, Literal

import typer

from ipsomun.cli.common import open_workspace

app = typer.Typer()

LONGEST_FILE_NAME = 60


@app.command()
def words(
    product: Annotated[str, typer.Argument(help="A product of the watch list, or of the reviews.")],
    out: Annotated[
        Path | None, typer.Option(help="Where to write it; by default in the workspace's reports.")
    ] = None,
    language: Annotated[Literal["en", "ko"], typer.Option(help="The language of the headings.")] = "en",
) -> None:
    """Write an HTML report on the words of sponsored and direct posts, and of good and bad reviews."""
    from ipsomun.market.word_report import words_report

    workspace = open_workspace()
    report = words_report(workspace, product, language)
    name = re.sub(r"\W+", "-", product).strip("-")[:LONGEST_FILE_NAME]
    path = out or workspace.folder("reports") / f"words-{name}.html"
    path.write_text(report, encoding="utf-8")
    print(path)
