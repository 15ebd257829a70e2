import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def test_every_path_in_the_table_of_papers_exists():
    paths = re.findall(r"`(\w+/[\w/.]*)`", (ROOT / "docs/papers.md").read_text(encoding="utf-8"))
    assert len(paths) > 50
    assert [path for path in paths if not (ROOT / path).exists()] == []
