"""
### Retrain the text models

Fine-tunes each chosen model on what the warehouse holds: corrected comments for `comment`; corrected comments
and one- and five-star reviews for `sentiment`; corrected verdicts for `ad-likeness`. To train on a labelled
file or on the corpus folder instead, choose one model and give a path that every worker can read.

A new model is promoted only if it tests better; each task's result says why it was or was not. A model with
nothing to learn from is skipped. After a promotion, the next `influencers_nightly` reads every text again.

To undo a promotion, run `ipsomun model rollback MODEL`. `ipsomun model list` shows every version.
"""

from pathlib import Path
from typing import Any

from airflow.sdk import Param, dag, task
from airflow.sdk.exceptions import AirflowSkipException

from ipsomun.errors import UserError
from ipsomun.messages.language import terminal_wording
from ipsomun.scheduling.policy import dag_policy, final_if_explained, task_workspace
from scoring.classifiers.catalogue import ENTRIES, find_entry

TRAINED = list(dict.fromkeys(entry.name for entry in ENTRIES if entry.is_trained))
FORM = {
    "models": Param(
        ["comment", "sentiment", "ad-likeness"],
        type="array",
        minItems=1,
        items={"type": "string", "enum": TRAINED},
        examples=TRAINED,
        title="Models",
    ),
    "language": Param("ko", enum=["ko", "zh"], title="Language", description="Only sentiment has zh."),
    "data": Param(
        None,
        type=["null", "string"],
        title="Labelled file or corpus folder",
        description="Leave it empty to learn from the warehouse.",
    ),
}


@dag(schedule=None, params=FORM, **dag_policy(__doc__))
def train_models() -> None:
    @task
    @final_if_explained
    def choose_models(params: Any = None) -> list[str]:
        names = list(dict.fromkeys(params["models"]))
        if params["data"] and len(names) > 1 and not Path(params["data"]).is_dir():
            raise UserError("models.one_model_a_file")
        return names

    @task(max_active_tis_per_dagrun=1)
    @final_if_explained
    def train(name: str, params: Any = None) -> dict[str, Any]:
        from ipsomun.models.text_files import find_data
        from ipsomun.models.training import train_model
        from scoring.classifiers.promotion import TooFewExamplesError

        data = find_data(Path(params["data"]) if params["data"] else None)
        entry, wording = find_entry(name, params["language"]), terminal_wording()
        try:
            return vars(train_model(task_workspace(), entry, wording, data))
        except TooFewExamplesError as error:
            if data:
                raise
            raise AirflowSkipException(wording(error.note)) from error

    train.expand(name=choose_models())


train_models()
