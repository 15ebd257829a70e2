import pytest
import sqlalchemy as sa

from ipsomun.collecting.imports import import_files


@pytest.fixture
def load(workspace, tmp_path):
    """Import text or bytes under a file name, and give the report."""

    def run(kind, content, name="data.csv", **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        [report] = import_files(workspace, kind, [path], **options)
        assert report.read == report.added + report.updated + report.unchanged + report.rejected
        return report

    return run


@pytest.fixture
def stored(workspace):
    """The rows of a table or view, as tuples of the named columns."""

    def read(table, names):
        columns = [table.c[name] for name in names.split()]
        sortable = [sa.cast(c, sa.Text) if isinstance(c.type, sa.JSON) else c for c in columns]
        return [
            tuple(row.values()) for row in workspace.warehouse.rows(sa.select(*columns).order_by(*sortable))
        ]

    return read
