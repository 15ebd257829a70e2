"""A column of an applicant sheet that a rule names. A personal one is refused."""

from collections.abc import Mapping, Sequence

from crawlers.errors import InputError
from crawlers.files.kinds.campaigns.personal import is_personal_cell, is_personal_header
from crawlers.files.tables.columns import LONGEST_HEADER, header_key
from crawlers.unicode import normalised

LONGEST_ANSWER = 200
MOST_PERSONAL_SHARE = 0.2


def read_answers(heading: str, header: Sequence[str], rows: Mapping[str, Sequence[str]]) -> dict[str, str]:
    """By blog id, without blanks. A few words of a form's question will do for `heading`."""
    wanted, keys = header_key(heading), [header_key(name[:LONGEST_HEADER]) for name in header]
    same = [place for place, key in enumerate(keys) if key and key == wanted]
    places = same or [place for place, key in enumerate(keys) if wanted and wanted in key]
    if len(places) != 1:
        offered = [header[place] for place in places] or header
        names = [name[:40] for name in offered if name and not is_personal_header(name)]
        code = "files.applicants.several_headings" if places else "files.applicants.no_heading"
        raise InputError(code, heading=heading, headings=names[:20])
    cells = {blog_id: normalised("NFC", row[places[0]]).strip() for blog_id, row in rows.items()}
    filled = {blog_id: cell[:LONGEST_ANSWER] for blog_id, cell in cells.items() if cell}
    kept = {blog_id: cell for blog_id, cell in filled.items() if not is_personal_cell(cell)}
    if is_personal_header(header[places[0]]) or len(filled) - len(kept) > MOST_PERSONAL_SHARE * len(filled):
        raise InputError("files.applicants.personal_column", heading=heading)
    return kept
