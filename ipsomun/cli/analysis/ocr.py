"""`ipsomun ocr`."""

from pathlib import Path
from typing import Annotated

import typer

from ipsomun.cli.common import Format, FormatOption, print_rows
from ipsomun.errors import UserError

app = typer.Typer()


@app.command()
def ocr(
    images: Annotated[list[Path], typer.Argument(metavar="IMAGE...", help="Image files.")],
    output: FormatOption = Format.TABLE,
) -> None:
    """Read the text in images, and say which disclose a sponsorship."""
    from ipsomun.analysis.image_files import read_image_files

    rows = list(read_image_files(images))
    print_rows(rows, output)
    if all(row["failure"] for row in rows):
        first = rows[0]
        raise UserError(
            f"No image could be read ({first['file']}: {first['failure']}). Save it again as a PNG or JPEG."
        )
