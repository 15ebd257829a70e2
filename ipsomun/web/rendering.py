"""Turning a handler's values into a page, a redirect or a download."""

import io
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import quote, urlencode

import jinja2
from fastapi import Depends, Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from ipsomun.messages.ages import age
from ipsomun.messages.entries import find_entry
from ipsomun.messages.wording import Wording
from ipsomun.operations.freshness import freshness
from ipsomun.reports.tabular import Rows, Table, write_csv, write_workbook
from ipsomun.web import charts, memory
from ipsomun.web.behind import lag_of
from ipsomun.web.host import Host
from ipsomun.web.language import COOKIE, FORMATS, wording_for
from ipsomun.web.refusal import Refusal
from ipsomun.web.tones import tone
from ipsomun.web.uploads import LARGEST_UPLOAD_MB
from ipsomun.workspace import Workspace

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
MEDIA_TYPES = {".xlsx": XLSX, ".csv": "text/csv"}
YEAR_SECONDS = 365 * 24 * 3600

templates = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
templates.filters |= FORMATS
templates.globals |= {"age": age, "charts": charts, "tone": tone, "largest_upload_mb": LARGEST_UPLOAD_MB}


@dataclass
class Page:
    """One request, as a handler needs it."""

    request: Request

    @property
    def workspace(self) -> Workspace:
        return self.request.app.state.workspace()

    @property
    def host(self) -> Host:
        return self.request.app.state.host

    @property
    def wording(self) -> Wording:
        return wording_for(self.request)

    @property
    def user(self) -> str:
        return str(self.request.state.visitor.name)

    @cached_property
    def memory(self) -> memory.Memory:
        return memory.Memory(self.request)

    def url(self, path: str, /, **query: Any) -> str:
        given = urlencode({name: value for name, value in query.items() if value not in (None, "")}, True)
        return f"{self.request.scope.get('root_path', '')}{quote(path)}{'?' if given else ''}{given}"

    def here(self, **changes: Any) -> str:
        """This page's address, with some of its query changed."""
        query = self.request.query_params
        kept = {name: query.getlist(name) for name in query if name not in ("done", "lang")}
        path = self.request.scope["path"].removeprefix(self.request.scope.get("root_path", ""))
        return self.url(path if self.request.method == "GET" else "/", **kept | changes)

    def start_run(self, dag_id: str, params: dict[str, Any]) -> str:
        """The run's id. A second click joins the run that is still waiting."""
        for run in self.host.runs(dag_id):
            if run.state == "queued" and params.items() <= run.params.items():
                return run.run_id
        return self.host.start(self.request, dag_id, params)

    def show(self, template: str, /, status: int = 200, **values: Any) -> Response:
        lag = partial(lag_of, self.workspace, self.host)
        return self.render(template, status, freshness=freshness(self.workspace), lag_of=lag, **values)

    def render(self, template: str, status: int, /, **values: Any) -> Response:
        """Without reading the warehouse, which may be what has failed."""
        request, wording = self.request, self.wording
        done = f"pages.done.{request.query_params.get('done')}"
        wrong_filters = getattr(request.state, "wrong_filters", {})
        shared = {
            "t": wording,
            "url": self.url,
            "here": self.here,
            "airflow_root": self.host.root,
            "visitor": getattr(request.state, "visitor", None),
            "csrf_token": getattr(request.state, "csrf_token", ""),
            "done": wording(done) if find_entry(done) else None,
            "memory": self.memory,
            "wrong_filters": wrong_filters,
            "freshness": None,
            "problem": None,
        }
        html = templates.get_template(f"{template}.html").render(shared | values)
        response = HTMLResponse(html, 400 if wrong_filters else status)
        keep = partial(
            response.set_cookie, path=self.url("/"), httponly=True, secure=request.url.scheme == "https"
        )
        if self.memory.is_changed:
            keep(memory.COOKIE, self.memory.cookie)
        if "lang" in request.query_params:
            keep(COOKIE, wording.language, YEAR_SECONDS)
        return response

    def table(
        self,
        name: str,
        suffix: str,
        rows: Rows,
        headings: Mapping[str, str],
        more_sheets: Mapping[str, Table] | None = None,
    ) -> Response:
        """Rows as an xlsx or csv download. `headings` holds the code of each field's heading."""
        t = self.wording

        def worded(rows: Rows, headings: Mapping[str, str]) -> Table:
            lines = ({field: _in_words(row[field], t) for field in headings} for row in rows)
            return Table(lines, {field: t(code) for field, code in headings.items()})

        if suffix == "xlsx":
            sheets = {t("pages.site.name"): Table(rows, headings), **(more_sheets or {})}
            write_workbook(workbook := io.BytesIO(), {title: worded(*own) for title, own in sheets.items()})
            return download(workbook.getvalue(), f"{name}.xlsx")
        lines, heads = worded(rows, headings)
        headed = ({head: line[field] for field, head in heads.items()} for line in lines)
        write_csv(text := io.StringIO(), headed, list(heads.values()))
        return download(text.getvalue().encode("utf-8-sig"), f"{name}.csv")

    def go(self, path: str, /, anchor: str = "", **query: Any) -> Response:
        """After a change. `done` names the message that the next page opens with."""
        return RedirectResponse(self.url(path, **query) + (f"#{quote(anchor)}" if anchor else ""), 303)


def _in_words(value: object, t: Wording) -> object:
    if isinstance(value, list | tuple):
        return ", ".join(map(str, value)) or None
    return t("pages.answer.yes" if value else "pages.answer.no") if isinstance(value, bool) else value


def _page(request: Request) -> Page:
    return Page(request)


CurrentPage = Annotated[Page, Depends(_page)]


def refusal_page(request: Request, refusal: Refusal) -> Response:
    return error_page(request, refusal.status, wording_for(request)(refusal.note))


def error_page(request: Request, status: int, message: str) -> Response:
    return Page(request).render("error", status, message=message, code=status)


def download(content: bytes, name: str) -> Response:
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"}
    return Response(
        content, media_type=MEDIA_TYPES.get(Path(name).suffix, "application/octet-stream"), headers=headers
    )
