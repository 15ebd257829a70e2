"""`ocr` and `words`."""

from pathlib import Path
from typing import Annotated

import typer

from ipsomun.cli.common import Format, FormatOption, print_rows

app = typer.Typer()


@app.command()
def ocr(
    images: Annotated[list[Path], typer.Argument(metavar="IMAGE...", help="Image files.")],
    output: FormatOption = Format.TABLE,
) -> None:
    """Read the text in images, and say which disclose a sponsorship."""
    from ipsomun.steps.ocr import read_image_files

    print_rows(read_image_files(images), output)
