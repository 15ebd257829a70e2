"""`ipsomun market`, and the market's commands that stand by themselves."""

import typer

from ipsomun.cli.market import brands, digest, positions, topics, words

IN_THE_GROUP = [brands.app, topics.app, positions.app]

group = typer.Typer(
    help="Watch a product's market: who buys posts, what buyers say, and who holds the top of search.",
    no_args_is_help=True,
)
for commands in IN_THE_GROUP:
    group.add_typer(commands)
app = typer.Typer()
app.add_typer(group, name="market")
app.add_typer(digest.app)
app.add_typer(words.app)
