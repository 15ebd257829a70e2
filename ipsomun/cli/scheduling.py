"""`ipsomun run`, `up` and `demo`."""

import itertools
import shlex
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Annotated

import typer

from ipsomun.cli.common import Format, MethodOption, note, open_workspace, print_rows, tell
from ipsomun.messages.language import terminal_wording

app = typer.Typer()

FIRST_CLEANING_SECONDS = 1_800


@app.command()
def run(
    crawl: Annotated[bool, typer.Option(help="Crawl the watched products first.")] = True,
    method: MethodOption = None,
) -> None:
    """Run the nightly steps now, without Airflow."""
    from ipsomun.operations.nightly import run_nightly

    run_id = run_nightly(open_workspace(), crawl=crawl, method=method and method.value)
    tell("operations.night.published", run=run_id)


@app.command()
def up(port: Annotated[int, typer.Option(min=1, max=65535, help="The port, on loopback.")] = 8080) -> None:
    """Start Airflow with the nightly schedule and the pages. Ctrl-C stops it."""
    from ipsomun.operations.passwords import password_fault
    from ipsomun.scheduling.environment import airflow_environment, password_file, public_address
    from ipsomun.scheduling.history import DAY_SECONDS, drop_old_history
    from ipsomun.scheduling.server import running_airflow

    workspace = open_workspace()
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        if workspace.is_made_up:
            from ipsomun.demo.workspace import practising

            workspace, _ = stack.enter_context(practising(workspace.home, is_resumed=True))
        airflow = stack.enter_context(running_airflow(workspace, port))
        passwords, told = password_file(workspace), None
        tell("operations.airflow.serving", url=public_address() or airflow.url, path=str(passwords))
        for second in itertools.count():
            airflow.check_alive()
            if (fault := password_fault(passwords)) != told:
                note((told := fault) or "operations.passwords.mended")
            if second % DAY_SECONDS == FIRST_CLEANING_SECONDS:
                drop_old_history(workspace.settings, airflow_environment(workspace, port))
            time.sleep(1)


@app.command()
def demo(
    home: Annotated[Path, typer.Option(help="The demo's own workspace.")] = Path("ipsomun-demo"),
) -> None:
    """Run the nightly DAG against a made-up practice site on loopback, and print a top 10."""
    from ipsomun.demo.tour import run_demo
    from ipsomun.ranking.list_lines import reasons_of
    from ipsomun.ranking.product_list import ranking_rows

    workspace, product = run_demo(home)
    columns = ("rank", "blog_id", "pcr_score", "basis", "daily_visitors", "reasons")
    print_rows(
        [
            {**line, "reasons": reasons_of(line, terminal_wording())}
            for line in ranking_rows(workspace, product)
        ],
        Format.TABLE,
        columns,
        title=terminal_wording()("operations.demo.top", product=product),
    )
    command = f"IPSOMUN_HOME={shlex.quote(str(workspace.home))} {shlex.quote(sys.argv[0])}"
    tell("operations.demo.explore", home=str(workspace.home), command=command, product=shlex.quote(product))
