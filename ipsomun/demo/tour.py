"""The demo: the nightly DAG under a real scheduler, then consumers and a campaign, all on made-up data."""

import logging
from pathlib import Path

from ipsomun.consumers.refresh import refresh_consumers
from ipsomun.demo.campaign import seed_campaign
from ipsomun.demo.complaint import plant_complaint
from ipsomun.demo.consumers import seed_consumers
from ipsomun.demo.positions import seed_positions
from ipsomun.demo.reviews import seed_reviews
from ipsomun.demo.waves import plant_waves
from ipsomun.demo.workspace import keep_blogs, practising
from ipsomun.errors import UserError
from ipsomun.operations.backups import start_afresh
from ipsomun.operations.nightly import run_nightly
from ipsomun.products.watch_list import add_product
from ipsomun.scheduling.server import running_airflow
from ipsomun.workspace import Workspace
from scoring.notes import Note

log = logging.getLogger(__name__)


def run_demo(home: Path) -> tuple[Workspace, str]:
    """Returns the filled workspace, and the name of its first product."""
    with practising(home) as (workspace, site):
        log.info(Note("operations.demo.site", url=site.url))
        with running_airflow(workspace) as airflow:
            if earlier := start_afresh(workspace):
                log.info(Note("operations.demo.earlier", path=str(earlier)))
            for product in site.products:
                add_product(
                    workspace,
                    product.name,
                    is_it=product.is_it,
                    description=product.description,
                    search_phrases=product.search_phrases,
                    excluded_words=product.excluded_words,
                )
            plant_waves(site)
            plant_complaint(site)
            log.info(Note("operations.demo.running"))
            run = airflow.trigger("influencers_nightly")
            if airflow.wait_for(run, on_task=_tell_of_task) != "success":
                raise UserError("operations.demo.failed", logs=str(workspace.home / "airflow" / "logs"))
        log.info(Note("operations.demo.adding"))
        seed_consumers(workspace)
        seed_reviews(workspace, site.now)
        refresh_consumers(workspace)
        seed_campaign(workspace, site)
        seed_positions(workspace, site)
        log.info(Note("operations.demo.again"))
        run_nightly(workspace)
        keep_blogs(home, site)
        return workspace, site.products[0].name


def _tell_of_task(task: str, state: str) -> None:
    log.info(Note("operations.demo.task", task=task, state=Note(f"operations.run_state.{state}")))
