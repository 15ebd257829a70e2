"""Labelling each new comment text once: real or fake, and positive or negative."""

import logging

import sqlalchemy as sa

from ipsomun.analysis.shards import EVERYTHING, Shard
from ipsomun.models.versions import active_model, active_version
from ipsomun.warehouse.bulk import batched, insert_rows
from ipsomun.warehouse.tables.blog import fact_comments
from ipsomun.warehouse.tables.profiles import analysis_comments
from ipsomun.workspace import Workspace
from scoring.classifiers.catalogue import find_entry
from scoring.classifiers.model import TEXTS_PER_BATCH, shared_probabilities
from scoring.notes import Note

log = logging.getLogger(__name__)

MODELS = ("comment", "sentiment")


def label_comments(workspace: Workspace, shard: Shard = EVERYTHING) -> int:
    """Label the shard's texts that the models in use have not, and return how many there were."""
    version = "/".join(active_version(workspace, find_entry(name)) for name in MODELS)
    comment, labels = fact_comments.c, analysis_comments.c
    is_labelled = sa.exists().where(labels.text_key == comment.text_key, labels.version == version)
    query = sa.select(sa.func.min(comment.comment_id)).where(shard.holds(comment.text_key), ~is_labelled)
    with workspace.warehouse.read() as connection:
        comment_ids = sorted(connection.scalars(query.group_by(comment.text_key)))
    done = 0
    for batch in batched(comment_ids, TEXTS_PER_BATCH):
        _label(workspace, batch)
        done += len(batch)
        log.info(Note("models.labelled_comments", part=shard.label, done=done, count=len(comment_ids)))
    return done


def _label(workspace: Workspace, comment_ids: list[str]) -> None:
    comment = fact_comments.c
    query = sa.select(comment.text_key, comment.text).where(comment.comment_id.in_(comment_ids))
    rows = workspace.warehouse.frame(query)
    models = [active_model(workspace, name) for name in MODELS]
    real, positive = shared_probabilities(models, rows.pop("text").tolist())
    version = "/".join(model.version for model in models)
    with workspace.warehouse.write() as connection:
        labelled = rows.assign(version=version, real_probability=real, positive_probability=positive)
        insert_rows(connection, analysis_comments, labelled, "replace")
