"""`ipsomun campaign`."""

import typer

from ipsomun.cli.campaigns import applicants, board, books, briefs, choosing, posts, sales

group = typer.Typer(
    help="Run a campaign, from the applicant sheet to the sales report.", no_args_is_help=True
)
for commands in (briefs, applicants, choosing, board, books, posts, sales):
    group.add_typer(commands.app)
app = typer.Typer()
app.add_typer(group, name="campaign")
