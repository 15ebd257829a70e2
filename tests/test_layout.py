from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[1]
MOST_MODULES = 18


def test_no_folder_is_crowded():
    tops = ("ipsomun", "crawlers", "scoring", "research", "tests", "benchmarks")
    sizes = Counter(path.parent for top in tops for path in (ROOT / top).rglob("*.py"))
    assert {folder.name: size for folder, size in sizes.items() if size > MOST_MODULES} == {}
