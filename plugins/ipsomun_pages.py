"""Mounts Ipsomun's pages at /ipsomun/ and puts them in Airflow's menu.

Every task loads this file too, so the pages are imported only when the first request for one arrives.
"""

import asyncio
import gc
from typing import Any, ClassVar
from urllib.parse import urlsplit

from airflow.configuration import conf
from airflow.plugins_manager import AirflowPlugin

PREFIX = "/ipsomun"
ADDRESS = urlsplit(conf.get("api", "base_url", fallback="")).path.rstrip("/") + PREFIX


def build_pages() -> Any:
    from ipsomun.web.airflow_host import AirflowHost
    from ipsomun.web.app import create_app

    pages = create_app(AirflowHost())
    # Otherwise the collector walks every imported module during one page in five, and doubles its time.
    gc.freeze()
    return pages


class LazyPages:
    def __init__(self) -> None:
        self.pages: Any = None

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if self.pages is None:
            # In a thread, because running tasks send their heartbeats to this same server.
            self.pages = await asyncio.to_thread(build_pages)
        await self.pages(scope, receive, send)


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
    fastapi_apps: ClassVar = [{"app": LazyPages(), "url_prefix": PREFIX, "name": "Ipsomun"}]
    fastapi_root_middlewares: ClassVar = [{"middleware": AddSlash, "name": "Ipsomun's address"}]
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
