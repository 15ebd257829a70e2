"""The item pipelines: counting records for the reports, and storing them."""

import asyncio
import logging

from crawlers.engine.component import Component
from crawlers.engine.readings import Harvest
from crawlers.notes import Note

log = logging.getLogger(__name__)

PROGRESS_SECONDS = 5


class ReportPipeline(Component):
    def open_spider(self) -> None:
        self._progress = asyncio.create_task(self._show_progress())

    def process_item(self, item: Harvest) -> Harvest:
        item.tally.count(item.counted)
        self.crawler.stats.inc_value("record_count", len(item.counted))
        return item

    def close_spider(self) -> None:
        self._progress.cancel()

    async def _show_progress(self) -> None:
        """The interim reports stand if this process dies."""
        while True:
            await asyncio.sleep(PROGRESS_SECONDS)
            for report in self.spider.reports():
                self.spider.send(report)
            self.spider.send_progress()
            records = self.crawler.stats.get_value("record_count", 0)
            log.info(
                Note(
                    "collecting.progress.crawling",
                    site=self.site.name,
                    requests=self.request_count,
                    records=records,
                )
            )


class StorePipeline(Component):
    """The process that started the crawl holds the warehouse, and writes what it is sent."""

    def process_item(self, item: Harvest) -> Harvest:
        if item.stored:
            self.spider.send(item.stored)
        return item
