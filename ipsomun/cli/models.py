"""`ipsomun label`, `train`, `evaluate` and `model`."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ipsomun.cli.common import Format, FormatOption, note, open_workspace, print_rows, tell
from ipsomun.errors import UserError
from ipsomun.messages.language import terminal_wording
from scoring.classifiers.catalogue import ENTRIES, NAMES, find_entry

if TYPE_CHECKING:
    from ipsomun.models import text_files

app = typer.Typer()
group = typer.Typer(no_args_is_help=True)
app.add_typer(group, name="model", help="List the versions of a model, or roll one back.")

Model = Annotated[str, typer.Argument(help=f"One of {', '.join(NAMES)}.")]
Language = Annotated[str, typer.Option(help="ko, or for sentiment also en or zh.")]
Data = Annotated[
    Path | None,
    typer.Option(help="A file with text and label columns, or the corpus folder. By default, the warehouse."),
]
Column = Annotated[
    list[str] | None,
    typer.Option(metavar="FIELD=HEADER", help="The column of text or label, by header or by number from 1."),
]
Encoding = Annotated[str | None, typer.Option(metavar="E", help="Such as utf-8 or cp949.")]


@app.command()
def label(
    model: Annotated[str, typer.Argument(help=f"One of {', '.join(NAMES)}, topics.")],
    file: Annotated[Path, typer.Argument(help="A table with a text column.")],
    language: Language = "ko",
    column: Column = None,
    encoding: Encoding = None,
    output: FormatOption = Format.TABLE,
) -> None:
    """Print FILE's rows, each with a prediction and the first label's probability, or with topics."""
    from ipsomun.collecting.imports import chosen_columns
    from ipsomun.models.labelling import label_file
    from ipsomun.models.text_files import TextFile
    from ipsomun.models.topic_labels import label_topics

    texts = TextFile(file, chosen_columns(column), encoding)
    if model.lower() != "topics":
        entry = find_entry(model, language)
        print_rows(label_file(open_workspace(), entry, texts, terminal_wording()), output)
    elif language.lower() == "ko":
        rows = label_topics(open_workspace(), texts, terminal_wording(), in_words=output == Format.TABLE)
        print_rows(rows, output)
    else:
        raise UserError("models.unread_language", name=model, language=language, choices=["ko"])


@app.command()
def train(
    model: Model,
    data: Data = None,
    language: Language = "ko",
    out: Annotated[Path | None, typer.Option(help="Also write the new weights to this .npz file.")] = None,
    column: Column = None,
    encoding: Encoding = None,
    output: FormatOption = Format.TABLE,
) -> None:
    """Retrain a model, and promote it only if it tests better."""
    from ipsomun.models.training import train_model

    entry = find_entry(model, language)
    training = train_model(open_workspace(), entry, terminal_wording(), _found(data, column, encoding), out)
    brief = ("model", "version", "measure", "tested_on", "before", "after", "is_promoted")
    print_rows([vars(training)], output, brief=brief)
    note("models.promoted" if training.is_promoted else "models.not_promoted", reason=training.reason)


@app.command()
def evaluate(
    model: Annotated[
        str,
        typer.Argument(help=f"One of {', '.join(NAMES)}, ranking, relevance, business, topics, consumers."),
    ],
    data: Data = None,
    language: Language = "ko",
    column: Column = None,
    encoding: Encoding = None,
    output: FormatOption = Format.TABLE,
) -> None:
    """Measure a model, the ranking or the consumer models, beside their baselines."""
    found = _found(data, column, encoding)
    rows: Sequence[Mapping[str, object]]
    if model.lower() == "ranking":
        from ipsomun.ranking.evaluation import evaluate_ranking, in_words

        rows = [in_words(figure, terminal_wording()) for figure in evaluate_ranking(open_workspace(), data)]
    elif model.lower() == "business":
        from ipsomun.models.evaluation import evaluate_business

        rows = evaluate_business(data)
    elif model.lower() == "topics":
        from ipsomun.models.evaluation import evaluate_topics

        rows = evaluate_topics(data)
    elif model.lower() == "relevance":
        from ipsomun.ranking.evaluation import evaluate_relevance, in_words

        rows = [in_words(figure, terminal_wording()) for figure in evaluate_relevance(data)]
    elif model.lower() == "consumers":
        from ipsomun.consumers.evaluation import evaluate_consumers

        rows = evaluate_consumers(open_workspace(), data)
    else:
        from ipsomun.models.evaluation import evaluate_model

        entry = find_entry(model, language)
        rows = evaluate_model(open_workspace(), entry, found)
    print_rows(rows, output)


@group.command("list")
def list_versions(
    model: Annotated[str | None, typer.Argument(help="By default, every trained model.")] = None,
    language: Language = "ko",
    output: FormatOption = Format.TABLE,
) -> None:
    """Show the shipped version and every training attempt, and which is in use."""
    from ipsomun.models.versions import version_rows

    entries = [find_entry(model, language)] if model else [entry for entry in ENTRIES if entry.is_trained]
    workspace, wording = open_workspace(), terminal_wording()
    brief = (
        "model",
        "language",
        "number",
        "version",
        "state",
        "is_active",
        "trained_at",
        "source",
        "before",
        "after",
    )
    print_rows(
        [row for entry in entries for row in version_rows(workspace, entry, wording)], output, brief=brief
    )


@group.command()
def rollback(model: Model, language: Language = "ko") -> None:
    """Return to the version that was in use before the last promotion."""
    from ipsomun.models.versions import roll_back

    entry = find_entry(model, language)
    tell("models.rolled_back", model=entry.title, version=roll_back(open_workspace(), entry))


def _found(data: Path | None, column: list[str] | None, encoding: str | None) -> "text_files.Data":
    from ipsomun.collecting.imports import chosen_columns
    from ipsomun.models.text_files import find_data

    return find_data(data, chosen_columns(column), encoding)
