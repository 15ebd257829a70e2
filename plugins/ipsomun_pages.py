"""Mounts Ipsomun's pages at /ipsomun/ and puts them in Airflow's menu.

Every task loads this file too, so the pages are imported only in the server, once it has started.
"""

import asyncio
import gc
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, ClassVar
from urllib.parse import urlsplit

from airflow.configuration import conf
from airflow.plugins_manager import AirflowPlugin

PREFIX = "/ipsomun"
ADDRESS = urlsplit(conf.get("api", "base_url", fallback="")).path.rstrip("/") + PREFIX


def build_pages() -> Any:
    from ipsomun.web.airflow_host import AirflowHost
    from ipsomun.web.app import create_app
    from ipsomun.web.pages.warming import warm_up

    pages = create_app(AirflowHost())
    warm_up()
    # Otherwise the collector walks every imported module during one page in five, and doubles its time.
    gc.freeze()
    return pages


class LazyPages:
    def __init__(self) -> None:
        self.building: Future[Any] | None = None

    def start(self) -> Future[Any]:
        if self.building is None or (self.building.done() and self.building.exception()):
            # In a thread, because running tasks send their heartbeats to this same server.
            self.building = ThreadPoolExecutor(1).submit(build_pages)
        return self.building

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        pages = await asyncio.wrap_future(self.start())
        await pages(scope, receive, send)


PAGES = LazyPages()


class BuildEarly:
    """A health check or the sign-in comes before any page, so nobody has to wait for the first one."""

    def __init__(self, app: Any) -> None:
        self.app = app

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] == "http" and PAGES.building is None:
            PAGES.start()
        await self.app(scope, receive, send)


class AddSlash:
    """A mount matches only below its prefix, so the bare prefix would open Airflow's own "not found"."""

    def __init__(self, app: Any) -> None:
        self.app = app

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        answer = self.app
        if scope["type"] == "http" and scope["path"] in (PREFIX, ADDRESS):
            from starlette.responses import RedirectResponse

            answer = RedirectResponse(f"{ADDRESS}/?{scope['query_string'].decode('latin-1')}".rstrip("?"))
        await answer(scope, receive, send)


class IpsomunPlugin(AirflowPlugin):
    name = "ipsomun"
    fastapi_apps: ClassVar = [{"app": PAGES, "url_prefix": PREFIX, "name": "Ipsomun"}]
    fastapi_root_middlewares: ClassVar = [
        {"middleware": AddSlash, "name": "Ipsomun's address"},
        {"middleware": BuildEarly, "name": "Ipsomun's start"},
    ]
    external_views: ClassVar = [
        {
            "name": "Ipsomun",
            "href": f"{ADDRESS}/",
            "icon": f"{ADDRESS}/static/icon.svg",
            "destination": "nav",
            "url_route": "ipsomun",
            "nav_top_level": True,
        }
    ]
