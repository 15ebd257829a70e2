"""`ipsomun import`, `crawl` and `parse`."""

import typer

from ipsomun.cli.collecting import crawl, imports, parse

app = typer.Typer()
app.add_typer(imports.app)
app.add_typer(crawl.app)
app.add_typer(parse.app)
