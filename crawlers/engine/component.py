"""What the project's middlewares, pipelines and download handler are built from."""

from typing import Self, cast

from scrapy.crawler import Crawler

from crawlers.engine.spider import PoliteSpider


class Component:
    def __init__(self, crawler: Crawler) -> None:
        self.crawler, self.spider = crawler, cast(PoliteSpider, crawler.spider)
        self.site, self.job, self.hosts = self.spider.site, self.spider.job, self.spider.hosts

    @classmethod
    def from_crawler(cls, crawler: Crawler) -> Self:
        return cls(crawler)

    @property
    def request_count(self) -> int:
        return int(self.crawler.stats.get_value("downloader/request_count", 0))
