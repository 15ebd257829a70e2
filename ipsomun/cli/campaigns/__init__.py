"""`ipsomun campaign`."""

import typer

from ipsomun.cli.campaigns import briefs, choosing, running

group = typer.Typer(
    help="Run a campaign, from the applicant sheet to the sales report.", no_args_is_help=True
)
for commands in (briefs, choosing, running):
    group.add_typer(commands.app)
app = typer.Typer()
app.add_typer(group, name="campaign")
