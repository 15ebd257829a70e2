"""The nightly job on the blog corpus: the first run, a later night, and the DAG."""

import shutil
import tempfile
import time
from pathlib import Path

import mecab_ko
import pandas as pd

from benchmarks.inputs.blog_corpus import BlogFiles, original
from benchmarks.inputs.made_up_posts import made_up
from benchmarks.timing.commands import ipsomun
from benchmarks.timing.measuring import Measurement, best_seconds
from ipsomun.scheduling.server import running_airflow
from ipsomun.workspace import Workspace


def measure(corpus: Path) -> list[Measurement]:
    mecab_seconds = _mecab_alone(corpus)
    with tempfile.TemporaryDirectory() as scratch:
        home, twin = Path(scratch, "home"), Path(scratch, "twin")
        imported = original(corpus).import_into(home)
        shutil.copytree(home, twin)
        run = ipsomun(home, "run", "--no-crawl")
        first = imported + run
        later = _one_percent(corpus, Path(scratch)).import_and_run(home)
        quiet = ipsomun(home, "run", "--no-crawl")
        dag_seconds = _under_scheduler(twin)
    return [
        Measurement(
            "import and first run of the blog corpus",
            first.seconds,
            "MeCab alone on one core",
            mecab_seconds,
            "at most twice its time; 3 GB",
            first.seconds <= 2 * mecab_seconds and first.peak_mb <= 3000,
            first.peak_mb,
            f"import {imported.seconds:.0f} s; the run keeps {run.cpu_seconds / run.seconds:.1f} cores busy",
        ),
        Measurement(
            "import and run of 1% new posts and comments, with six new products",
            later.seconds,
            "the import and first run",
            first.seconds,
            "at most 10% of its time",
            later.seconds <= 0.1 * first.seconds,
            later.peak_mb,
            f"{later.seconds / first.seconds:.0%} of it",
        ),
        Measurement("a night with nothing new", quiet.seconds, peak_mb=quiet.peak_mb),
        Measurement(
            "the first run as a DAG on a real scheduler",
            dag_seconds,
            "`ipsomun run`",
            run.seconds,
            "at most 45 s more",
            dag_seconds <= run.seconds + 45,
            note="from trigger to success",
        ),
    ]


def _one_percent(corpus: Path, folder: Path) -> BlogFiles:
    """Half are on known products, and half from six searches of other fields."""
    known, wide = made_up(corpus, folder, 0, share=0.005), pd.read_csv(corpus / "blog/wide_posts.csv.gz")
    searches = wide["keyword"].dropna().drop_duplicates().sample(6, random_state=0)
    wide[wide["keyword"].isin(searches)].groupby("keyword").head(31).to_csv(folder / "new.csv", index=False)
    (folder / "more").mkdir()
    return BlogFiles([*known.posts, folder / "new.csv"], made_up(corpus, folder / "more", 0, 0.01).comments)


def _mecab_alone(corpus: Path) -> float:
    files, tagger = original(corpus), mecab_ko.Tagger()
    columns = [pd.read_csv(path)["Post"] for path in files.posts] + [pd.read_csv(files.comments[0])["text"]]
    texts = pd.concat(columns).dropna().str.replace("\0", "").tolist()
    return best_seconds(lambda: sum(len(tagger.parse(text)) for text in texts), repeats=1)


def _under_scheduler(home: Path) -> float:
    with running_airflow(Workspace.open(home)) as airflow:
        start = time.perf_counter()
        if airflow.wait_for(airflow.trigger("influencers_nightly", crawl=False)) != "success":
            raise RuntimeError("The DAG failed.")
        return time.perf_counter() - start
