"""`ipsomun run` and `ipsomun up`."""

import time
from contextlib import suppress
from typing import Annotated

import typer

from ipsomun.cli.common import MethodOption, open_workspace

app = typer.Typer()


@app.command()
def run(
    crawl: Annotated[bool, typer.Option(help="Crawl the watched products first.")] = True,
    method: MethodOption = None,
) -> None:
    """Run the nightly steps now, without Airflow."""
    from ipsomun.steps.nightly import run_nightly

    run_id = run_nightly(open_workspace(), crawl=crawl, method=method and method.value)
    print(f"Published run {run_id}. `ipsomun rank PRODUCT` shows a product's list.")


@app.command()
def up(port: Annotated[int, typer.Option(min=1, max=65535, help="The port, on loopback.")] = 8080) -> None:
    """Start Airflow with the nightly schedule and the pages. Ctrl-C stops it."""
    from ipsomun.scheduling.environment import password_file
    from ipsomun.scheduling.server import running_airflow

    workspace = open_workspace()
    with suppress(KeyboardInterrupt), running_airflow(workspace, port) as airflow:
        print(f"Pages:   {airflow.url}/ipsomun/\nAirflow: {airflow.url}/")
        print(f"Sign in as admin, with the password in {password_file(workspace)}", flush=True)
        while True:
            airflow.check_alive()
            time.sleep(1)
