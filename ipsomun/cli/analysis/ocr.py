"""`ipsomun ocr`."""

from pathlib import Path
from typing import Annotated

import typer

from ipsomun.cli.common import Format, FormatOption, print_rows
from ipsomun.errors import UserError
from ipsomun.messages.language import terminal_wording

app = typer.Typer()


@app.command()
def ocr(
    images: Annotated[list[Path], typer.Argument(metavar="IMAGE...", help="Image files.")],
    output: FormatOption = Format.TABLE,
) -> None:
    """Read the text in images, and say which disclose a sponsorship."""
    from ipsomun.analysis.image_files import read_image_files

    readings, wording = list(read_image_files(images)), terminal_wording()
    print_rows([each._asdict() | {"failure": wording(each.failure) or None} for each in readings], output)
    if all(each.failure for each in readings):
        raise UserError("analysis.ocr.none_read", path=readings[0].file, failure=readings[0].failure)
