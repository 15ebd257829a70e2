"""Noticing that a site turns us away, or asks for a pause."""

from datetime import timedelta

from scrapy import Request
from scrapy.http import Response

from crawlers.engine.component import Component
from crawlers.engine.hosts import Host, asked_wait, pause_notice
from crawlers.engine.readings import reply_of
from crawlers.engine.replies import Reply, Unread
from crawlers.notes import Note
from crawlers.records.crawl import HostPause, Outcome


class BlockMiddleware(Component):
    def process_response(self, request: Request, response: Response) -> Response:
        host, reply = self.hosts.of(request.url), reply_of(response, self.job.now())
        if reply.status in (429, 503) and (seconds := asked_wait(reply)) is not None:
            self._honour(host, seconds, request.meta.get("retry_times", 0) >= self.job.settings.retries)
        elif request.meta.get("is_robots") and reply.status != 429:
            return response  # The robots middleware judges it.
        elif refusal := self.site.refusal(reply) or self._refusal_by_status(host, reply):
            raise self.hosts.stop(request.url, host.after_denial(refusal))
        host.note_admission()
        return response

    def _honour(self, host: Host, seconds: float, is_last_try: bool) -> None:
        now = self.job.now()
        until = now + timedelta(seconds=seconds)
        # Stored times drop the fraction of a second.
        self.spider.send([HostPause(host=host.name, resume_at=until + timedelta(seconds=1), observed_at=now)])
        if is_last_try:
            host.halt = pause_notice(host.name, until)
        else:
            self.hosts.pause(host, until)
        host.check()

    def _refusal_by_status(self, host: Host, reply: Reply) -> Unread | None:
        onward = reply.headers.get("location", "").partition("//")[2]
        if reply.status == 401 or (reply.status >= 300 and onward.startswith(self.site.sign_in_hosts)):
            return Unread(
                Outcome.SIGN_IN_WANTED, Note("collecting.host.sign_in", host=host.name, status=reply.status)
            )
        if reply.status in (403, 418, 429):
            return Unread(
                Outcome.BLOCKED, Note("collecting.host.refused", host=host.name, status=reply.status)
            )
        return None
