"""Naming the cause once Scrapy's retries are spent, and leaving a host that keeps failing."""

from aiohttp import ClientHttpProxyError, ClientProxyConnectionError
from scrapy import Request, exceptions
from scrapy.http import Response

from crawlers.engine.component import Component
from crawlers.engine.network import certificate_fault, connection_fault
from crawlers.engine.replies import Unread, is_server_fault
from crawlers.notes import Note
from crawlers.records.crawl import Outcome

BROKEN_CONNECTIONS = (
    exceptions.CannotResolveHostError,
    exceptions.DecompressionError,
    exceptions.DownloadConnectionRefusedError,
    exceptions.DownloadFailedError,
    exceptions.ResponseDataLossError,
    exceptions.UnsupportedURLSchemeError,
    OSError,
)


class FailureMiddleware(Component):
    def process_response(self, request: Request, response: Response) -> Response:
        host = self.hosts.of(request.url)
        if request.meta.get("is_robots"):
            return response
        if is_server_fault(response.status):
            raise host.failure(Note("collecting.host.status", host=host.name, status=response.status))
        host.note_answer()
        return response

    def process_exception(self, request: Request, exception: Exception) -> None:
        settings = self.job.settings
        if isinstance(exception, exceptions.DownloadCancelledError | exceptions.IgnoreRequest):
            raise Unread(Outcome.FAILED, Note("collecting.request.too_large", mb=settings.largest_reply_mb))
        if isinstance(exception, exceptions.DownloadTimeoutError):
            cause = Note("collecting.request.too_slow", seconds=settings.timeout_seconds)
        elif not isinstance(exception, BROKEN_CONNECTIONS):
            return
        elif "in_browser" in request.meta:
            cause = Note("collecting.browser.failed", fault=str(exception))
        else:
            cause = certificate_fault(exception) or _connection_fault(exception)
        host = self.hosts.of(request.url)
        raise host.failure(Note("collecting.about", subject=host.name, cause=cause))


def _connection_fault(exception: Exception) -> Note:
    """Never in the error's own words, which quote the proxy's password."""
    if isinstance(exception.__cause__, ClientHttpProxyError):
        return Note("collecting.network.proxy_refused", status=exception.__cause__.status)
    if isinstance(exception.__cause__, ClientProxyConnectionError):
        return Note("collecting.network.proxy_silent")
    return connection_fault(exception)
