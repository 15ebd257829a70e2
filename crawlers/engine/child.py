"""The crawl's own process. `process.run_job` starts it."""

import asyncio
import gc
import json
import logging
import os
import sys
import traceback
from multiprocessing.connection import Connection
from typing import Any


class _LogToParent(logging.Handler):
    def __init__(self, parent: Connection) -> None:
        super().__init__()
        self._parent = parent

    def emit(self, record: logging.LogRecord) -> None:
        self._parent.send(json.dumps(record.msg))


def _die(failure: Any) -> None:
    """Scrapy would log a fault of ours and go on, and the reports would call the crawl finished."""
    traceback.print_exception(failure.value)
    os._exit(1)


async def _crawl(parent: Connection) -> None:
    from scrapy import signals
    from scrapy.crawler import AsyncCrawlerRunner
    from scrapy.utils.misc import load_object

    from crawlers.engine.scrapy_settings import scrapy_settings

    job = parent.recv()
    # Nothing more is ever sent, so a readable socket means that the parent has died.
    asyncio.get_running_loop().add_reader(parent.fileno(), os._exit, 1)
    runner = AsyncCrawlerRunner(scrapy_settings(job.settings))
    crawler = runner.create_crawler(load_object(job.spider))
    for signal in (signals.spider_error, signals.item_error):
        crawler.signals.connect(_die, signal)
    gc.freeze()
    gc.enable()
    await runner.crawl(crawler, job, parent.send)
    spider: Any = crawler.spider
    parent.send(tuple(spider.reports()))


def main() -> None:
    gc.disable()  # Importing Scrapy makes many objects and no garbage.
    parent = Connection(int(sys.argv[1]))
    os.set_inheritable(parent.fileno(), False)
    logger = logging.getLogger("crawlers")
    logger.addHandler(_LogToParent(parent))
    logger.setLevel(logging.INFO)
    asyncio.run(_crawl(parent))


if __name__ == "__main__":
    main()
