"""The demo: the nightly DAG under a real scheduler, then consumers and a campaign, all on made-up data."""

import logging
from pathlib import Path

from ipsomun.consumers.refresh import refresh_consumers
from ipsomun.demo.campaign import seed_campaign
from ipsomun.demo.consumers import seed_consumers
from ipsomun.demo.workspace import practising
from ipsomun.errors import UserError
from ipsomun.operations.backups import start_afresh
from ipsomun.products.watch_list import add_product
from ipsomun.scheduling.server import running_airflow
from ipsomun.workspace import Workspace

log = logging.getLogger(__name__)


def run_demo(home: Path) -> tuple[Workspace, str]:
    """Returns the filled workspace, and the name of its first product."""
    with practising(home) as (workspace, site):
        log.info("The practice site, all made-up data, is at %s", site.url)
        with running_airflow(workspace) as airflow:
            if earlier := start_afresh(workspace):
                log.info("The last demo's data is in %s", earlier)
            for product in site.products:
                add_product(
                    workspace,
                    product.name,
                    is_it=product.is_it,
                    description=product.description,
                    search_phrases=product.search_phrases,
                    excluded_words=product.excluded_words,
                )
            log.info("Running the DAG influencers_nightly")
            run = airflow.trigger("influencers_nightly")
            if (
                airflow.wait_for(run, on_task=lambda task, state: log.info("  %s: %s", task, state))
                != "success"
            ):
                raise UserError(
                    f"The DAG failed. Its tasks' logs are in {workspace.home / 'airflow' / 'logs'}."
                )
        log.info("Adding made-up reviews and a campaign")
        seed_consumers(workspace)
        refresh_consumers(workspace)
        seed_campaign(workspace, site)
        return workspace, site.products[0].name
