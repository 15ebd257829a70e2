import random

import pytest
import sqlalchemy as sa

from ipsomun.operations.nightly import run_nightly
from ipsomun.warehouse.schema import load_declarations
from tests.nights import write_nights
from tests.trials.outcomes import exported, import_night

pytestmark = pytest.mark.trial


def row_counts(workspace):
    tables = load_declarations().sorted_tables
    return {
        table: workspace.warehouse.scalar(sa.select(sa.func.count()).select_from(table)) for table in tables
    }


def bytes_on_disk(workspace):
    workspace.warehouse.engine.dispose()
    return sum(path.stat().st_size for path in workspace.home.rglob("*") if path.is_file())


def test_thirty_nights_end_where_one_fresh_run_does(database, workspace, clean, tmp_path):
    nights, sizes = write_nights(tmp_path, 30), []
    for files in nights:
        import_night(workspace, files)
        run_nightly(workspace, crawl=False)
        sizes.append(bytes_on_disk(workspace))
    for files in random.Random(0).sample(nights, len(nights)):
        import_night(clean, files)
    run_nightly(clean, crawl=False)

    assert exported(workspace) == exported(clean)
    kept, fresh = workspace.settings.retention.runs, row_counts(clean)
    for table, count in row_counts(workspace).items():
        if table.info.get("is_result") or table.name == "runs":
            assert len(workspace.warehouse.rows(sa.select(table.c.run_id).distinct())) <= kept, table.name
        else:
            assert count == fresh[table], table.name
    # Posts nearly double from the tenth night on, and the disk may grow with them but no faster.
    assert sizes[-1] <= 1.85 * sizes[9]
