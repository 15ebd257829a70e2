"""What must be equal between two workspaces that were given the same data."""

from ipsomun.collecting.imports import import_files
from ipsomun.reports.export import view_rows

FACTS = ("posts", "comments", "bloggers")
RESULTS = ("rankings", "matrix", "post_scores")


def exported(workspace, *views):
    found = {}
    for view in views or FACTS + RESULTS:
        with view_rows(workspace, view) as (rows, _):
            found[view] = list(rows)
        assert found[view], view
    return found


def import_night(workspace, files):
    for kind, path in zip(("posts", "comments"), files, strict=True):
        import_files(workspace, kind, [path])
