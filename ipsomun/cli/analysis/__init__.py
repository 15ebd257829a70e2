"""`ipsomun correct` and `ocr`."""

import typer

from ipsomun.cli.analysis import correct, ocr

app = typer.Typer()
app.add_typer(correct.app)
app.add_typer(ocr.app)
