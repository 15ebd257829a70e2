"""`ipsomun import`, `imports`, `crawl` and `parse`."""

import typer

from ipsomun.cli.collecting import crawl, import_log, imports, parse

app = typer.Typer()
app.add_typer(imports.app)
app.add_typer(import_log.app)
app.add_typer(crawl.app)
app.add_typer(parse.app)
