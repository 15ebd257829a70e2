"""The guide for bloggers, and the check of a draft against it."""

from fastapi import APIRouter
from starlette.responses import Response

from ipsomun.campaigns.briefs import get_campaign
from ipsomun.campaigns.papers.drafts import check_draft
from ipsomun.campaigns.papers.guides import PARTS, edit_guide, typed_guide, written_guide
from ipsomun.campaigns.progress import member_rows
from ipsomun.errors import EXPLAINED_ERRORS
from ipsomun.market.topics.strengths import offered_points
from ipsomun.messages.wording import Message
from ipsomun.web.forms import Posted, Text
from ipsomun.web.pages.campaigns.frame import changed, show_campaign, shown_in
from ipsomun.web.pages.campaigns.paper_files import guide_file
from ipsomun.web.previews import PostedForm
from ipsomun.web.rendering import CurrentPage, Page, download
from scoring.text.normalise import storable

router = APIRouter(prefix="/campaign")


@router.get("/guide")
def guide(current: CurrentPage, name: Text, id: Text = "") -> Response:
    typed = typed_guide(get_campaign(current.workspace, name).brief)
    written = written_guide(current.workspace, name, id)
    return _show(current, "guide", name, id, typed=typed, first_shown=typed, guide=written)


@router.post("/guide/edit")
def edit(current: CurrentPage, name: Posted, form: PostedForm) -> Response:
    typed = {part: storable(str(form[part])) for part in PARTS if part in form}
    if point := storable(str(form.get("offered_point", ""))):
        typed["selling_points"] = f"{typed.get('selling_points', '')}\n{point}".strip()
    shown = shown_in(form)
    try:
        edit_guide(current.workspace, name, **changed(typed, shown))
    except EXPLAINED_ERRORS as error:
        stored = written_guide(current.workspace, name)
        return _show(current, "guide", name, "", error.note, typed=typed, first_shown=shown, guide=stored)
    return current.go("/campaign/guide", name=name, done="saved")


@router.get("/guide.html")
def file(current: CurrentPage, name: Text, id: Text = "") -> Response:
    written = written_guide(current.workspace, name, id)
    file_name = " ".join(filter(None, (written.title, id)))
    return download(guide_file(written), f"{file_name}.html")


@router.get("/draft")
def draft(current: CurrentPage, name: Text, id: Text = "") -> Response:
    return _show(current, "draft", name, id, title="", text="", found=None)


@router.post("/draft")
def check(
    current: CurrentPage, name: Posted, id: Posted = "", title: Posted = "", text: Posted = ""
) -> Response:
    try:
        found = check_draft(current.workspace, name, title, text, id)
    except EXPLAINED_ERRORS as error:
        return _show(current, "draft", name, id, error.note, title=title, text=text, found=None)
    return _show(current, "draft", name, id, title=title, text=text, found=found)


def _show(
    current: Page, template: str, name: str, blogger: str, problem: Message | None = None, /, **values: object
) -> Response:
    """After a refusal, the form comes back with all that was typed."""
    hired = [row for row in member_rows(current.workspace, name) if row["role"] == "hired"]
    values |= {"hired": hired, "blogger": blogger, "problem": current.wording(problem)}
    if template == "guide":
        values["offered"] = offered_points(current.workspace, get_campaign(current.workspace, name).brief)
    return show_campaign(current, template, name, 400 if problem else 200, **values)
