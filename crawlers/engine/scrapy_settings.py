"""The project's Scrapy settings, made from the `[crawl]` settings."""

from typing import Any

from crawlers.engine.destinations import user_agent
from crawlers.settings import CrawlSettings

OURS, SCRAPYS = "crawlers.engine.middlewares", "scrapy.downloadermiddlewares"


def scrapy_settings(settings: CrawlSettings) -> dict[str, Any]:
    """Only the components named here run: there are no cookies, and nothing opens a port."""
    return {
        "TWISTED_REACTOR_ENABLED": False,
        # A request passes these downwards and its response upwards. A retry or a redirect starts at the top.
        "DOWNLOADER_MIDDLEWARES_BASE": {
            f"{OURS}.destinations.DestinationMiddleware": 50,
            f"{OURS}.robots.RobotsMiddleware": 100,
            f"{SCRAPYS}.downloadtimeout.DownloadTimeoutMiddleware": 350,
            f"{SCRAPYS}.defaultheaders.DefaultHeadersMiddleware": 400,
            f"{SCRAPYS}.useragent.UserAgentMiddleware": 500,
            f"{OURS}.destinations.SiteRedirectMiddleware": 530,
            f"{OURS}.failures.FailureMiddleware": 540,
            f"{SCRAPYS}.retry.RetryMiddleware": 550,
            f"{OURS}.pacing.PacingMiddleware": 560,
            f"{OURS}.blocks.BlockMiddleware": 570,
            f"{SCRAPYS}.httpcompression.HttpCompressionMiddleware": 590,
            f"{SCRAPYS}.stats.DownloaderStats": 850,
        },
        "DOWNLOADER_MIDDLEWARE_RESPONSE_EXCEPTIONS": True,
        "DOWNLOAD_HANDLERS": {
            "https": "crawlers.engine.handler.SiteDownloadHandler",
            **dict.fromkeys(("http", "data", "file", "ftp", "ftps", "s3")),
        },
        "ITEM_PIPELINES": {
            "crawlers.engine.pipelines.ReportPipeline": 100,
            "crawlers.engine.pipelines.StorePipeline": 200,
        },
        # In order, so that a bookmark is never stored before its reviews.
        "CONCURRENT_ITEMS": 1,
        "SPIDER_MIDDLEWARES_BASE": {},
        "EXTENSIONS_BASE": {},
        "REMOTE_CONTROL_ENABLED": False,
        "TELNETCONSOLE_ENABLED": False,
        "SCHEDULER_PRIORITY_QUEUE": "scrapy.pqueues.ScrapyPriorityQueue",
        "SCHEDULER_MEMORY_QUEUE": "scrapy.squeues.FifoMemoryQueue",
        "USER_AGENT": user_agent(settings),
        "DEFAULT_REQUEST_HEADERS": {"Accept": "*/*", "Accept-Language": "ko,en;q=0.8"},
        "RETRY_TIMES": settings.retries,
        # A 429 gets this far only with a Retry-After.
        "RETRY_HTTP_CODES": [408, 429, *range(500, 600)],
        "RETRY_PRIORITY_ADJUST": 0,
        "RETRY_GIVE_UP_LOG_LEVEL": "DEBUG",
        "REDIRECT_MAX_TIMES": 5,
        "DOWNLOAD_VERIFY_CERTIFICATES": True,
        "DOWNLOAD_TIMEOUT": settings.timeout_seconds,
        "DOWNLOAD_MAXSIZE": int(settings.largest_reply_mb * 1e6),
        "DOWNLOAD_WARNSIZE": 0,
        "RESPONSE_MAX_ACTIVE_SIZE": 0,
        # The pacing middleware is the real limit.
        "CONCURRENT_REQUESTS": 64,
        "CONCURRENT_REQUESTS_PER_DOMAIN": 64,
        "WARN_ON_GENERATOR_RETURN_VALUE": False,
        "LOG_ENABLED": False,
        "LOG_INSTALL_ROOT_HANDLER": False,
    }
