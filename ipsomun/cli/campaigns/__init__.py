"""`ipsomun campaign`."""

import typer

from ipsomun.cli.campaigns import (
    applicants,
    board,
    books,
    briefs,
    choosing,
    guides,
    posts,
    rules,
    sales,
    sending,
)

group = typer.Typer(
    help="Run a campaign, from the applicant sheet to the sales report.", no_args_is_help=True
)
for commands in (briefs, applicants, choosing, rules, guides, board, books, posts, sales, sending):
    group.add_typer(commands.app)
app = typer.Typer()
app.add_typer(group, name="campaign")
