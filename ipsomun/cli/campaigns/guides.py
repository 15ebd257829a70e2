"""`ipsomun campaign`: the guide for bloggers, and their drafts."""

from pathlib import Path
from typing import Annotated, Any

import typer

from ipsomun.cli.campaigns.options import Name, PaperOption, check_target, save_file
from ipsomun.cli.common import for_terminal, note, open_workspace, tell
from ipsomun.errors import UserError

app = typer.Typer()

ForOption = Annotated[str | None, typer.Option("--for", metavar="BLOGGER", help="One who is hired.")]


def _points(flag: str, text: str) -> Any:
    return typer.Option(flag, metavar="TEXT", help=f"{text} Repeatable.")


@app.command()
def guide(
    name: Name,
    selling_points: Annotated[list[str] | None, _points("--selling-point", "What to tell readers.")] = None,
    required_shots: Annotated[list[str] | None, _points("--shot", "A photo that must be there.")] = None,
    hashtags: Annotated[list[str] | None, _points("--hashtag", "A tag that the post must have.")] = None,
    banned_claims: Annotated[list[str] | None, _points("--banned-claim", "A phrase to keep out.")] = None,
    reuse_rights: Annotated[list[str] | None, _points("--reuse", "How you may use the post.")] = None,
    disclosure: Annotated[str | None, typer.Option(metavar="TEXT", help="The first line.")] = None,
    blogger: ForOption = None,
    out: PaperOption = None,
) -> None:
    """Show the guide for bloggers. An option first replaces its part, and an empty one clears it."""
    from ipsomun.campaigns.papers.guides import edit_guide, written_guide

    check_target(out, suffix=".html")
    workspace = open_workspace()
    lists = {
        "selling_points": selling_points,
        "required_shots": required_shots,
        "hashtags": hashtags,
        "banned_claims": banned_claims,
        "reuse_rights": reuse_rights,
    }
    typed = {part: "\n".join(points) for part, points in lists.items() if points}
    if typed or disclosure is not None:
        edit_guide(workspace, name, disclosure=disclosure, **typed)
    written = written_guide(workspace, name, blogger)
    print(for_terminal(written.text))
    if out:
        from ipsomun.web.pages.campaigns.paper_files import guide_file

        save_file(out, guide_file(written))


@app.command()
def draft(
    name: Name,
    file: Annotated[typer.FileBinaryRead, typer.Argument(metavar="FILE", help="UTF-8 text; - is the input.")],
    title: Annotated[str, typer.Option(metavar="TEXT", help="Else the first line.")] = "",
    blogger: ForOption = None,
) -> None:
    """Check a draft as a published post is checked. The exit status is 1 if it needs a fix."""
    from ipsomun.campaigns.papers.drafts import check_draft

    try:
        text = file.read().decode("utf-8-sig")
    except UnicodeDecodeError:
        raise UserError("papers.draft.not_text", path=Path(file.name).name) from None
    found = check_draft(open_workspace(), name, title, text, blogger)
    tell(found.verdict)
    for fault in found.faults:
        tell("papers.draft.fault", note=fault)
    for doubt in found.by_eye:
        tell("papers.draft.doubt", note=doubt)
    if found.request:
        print(f"\n{for_terminal(found.request)}")
    note("campaigns.note.not_legal_advice")
    if found.faults:
        raise typer.Exit(1)
