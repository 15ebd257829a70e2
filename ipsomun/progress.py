"""Steps report progress through `logging`, which under Airflow goes to the task's log."""

import logging
import sys


def show_progress() -> None:
    """Print it on stderr."""
    for package in ("ipsomun", "crawlers", "scoring"):
        logger = logging.getLogger(package)
        logger.handlers = [logging.StreamHandler(sys.stderr)]
        logger.setLevel(logging.INFO)
        logger.propagate = False
