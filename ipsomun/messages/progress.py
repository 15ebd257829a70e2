"""Steps report progress by logging notes, which under Airflow go to the task's log."""

import logging
import sys
from functools import cache
from typing import Any

from ipsomun.messages.language import terminal_wording

PACKAGES = ("ipsomun", "crawlers", "scoring", "research")


@cache
def word_logged_notes() -> None:
    """Put each note into words before any handler sees it."""
    make_record = logging.getLogRecordFactory()

    def make_worded_record(*arguments: Any, **options: Any) -> logging.LogRecord:
        record = make_record(*arguments, **options)
        if isinstance(record.msg, dict) and record.name.startswith(PACKAGES):
            record.msg = terminal_wording()(record.msg)
        return record

    logging.setLogRecordFactory(make_worded_record)


def show_progress() -> None:
    """Print it on stderr."""
    word_logged_notes()
    for package in PACKAGES:
        logger = logging.getLogger(package)
        logger.handlers = [logging.StreamHandler(sys.stderr)]
        logger.setLevel(logging.INFO)
        logger.propagate = False
