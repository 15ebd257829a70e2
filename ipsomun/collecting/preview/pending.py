"""Uploads that wait between their preview and their import.

The next request may reach another server, so they wait in the warehouse. A sheet may list buyers or
applicants, so it is encrypted with a ticket that only the sender's browser holds: no backup can show it.
"""

import hashlib
import io
import secrets
import zipfile
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from typing import Self

import sqlalchemy as sa
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from ipsomun.errors import UserError
from ipsomun.warehouse.database import Warehouse
from ipsomun.warehouse.schema import now
from ipsomun.warehouse.tables.uploads import pending_uploads

KEPT_MINUTES = 60
MOST_OF_A_USER = 10
_NONCE_BYTES = 12
_upload = pending_uploads.c


@dataclass(frozen=True)
class Pending:
    """Only the same user, with the same ticket, reaches an upload."""

    warehouse: Warehouse
    user: str
    ticket: str

    @classmethod
    def hold(cls, warehouse: Warehouse, user: str, paths: Sequence[Path]) -> Self:
        pending = cls(warehouse, user, secrets.token_urlsafe(32))
        with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
            for number, path in enumerate(paths):
                archive.writestr(f"{number}/{path.name}", path.read_bytes())
        row = {"upload_id": pending.upload_id, "held_by": user, "held_at": now(), "is_taken": False}
        is_waiting = (_upload.held_by == user) & ~_upload.is_taken
        newest = sa.select(_upload.upload_id).where(is_waiting).order_by(_upload.held_at.desc())
        with warehouse.write() as connection:
            drop_old_uploads(connection)
            is_surplus = is_waiting & _upload.upload_id.not_in(newest.limit(MOST_OF_A_USER - 1))
            connection.execute(pending_uploads.delete().where(is_surplus))
            connection.execute(
                pending_uploads.insert(), row | {"content": pending._sealed(packed.getvalue())}
            )
        return pending

    def write_files(self, folder: Path) -> list[Path]:
        if (content := self._read(_upload.content)) is None:
            raise UserError("files.preview.used")
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            return [Path(archive.extract(member, folder)) for member in archive.infolist()]

    def take(self) -> bool:
        """True for one caller only, however many ask at once."""
        return self._change(~_upload.is_taken, is_taken=True, held_at=now())

    def give_back(self) -> None:
        self._change(is_taken=False)

    def finish(self, answer: bytes) -> None:
        self._change(content=None, answer=self._sealed(answer))

    def answer(self) -> bytes | None:
        """None until the import has finished."""
        return self._read(_upload.answer)

    def drop(self) -> None:
        with self.warehouse.write() as connection:
            connection.execute(pending_uploads.delete().where(self._is_it, ~_upload.is_taken))

    @property
    def upload_id(self) -> str:
        return self._hash("id").hex()

    @property
    def _is_it(self) -> sa.ColumnElement[bool]:
        return (_upload.upload_id == self.upload_id) & ~_is_old()

    def _hash(self, purpose: str) -> bytes:
        return hashlib.sha256(f"{purpose}\n{self.user}\n{self.ticket}".encode()).digest()

    def _sealed(self, content: bytes) -> bytes:
        nonce = secrets.token_bytes(_NONCE_BYTES)
        return nonce + AESGCM(self._hash("key")).encrypt(nonce, content, None)

    def _read(self, column: sa.Column[bytes]) -> bytes | None:
        if not (rows := self.warehouse.rows(sa.select(column).where(self._is_it))):
            raise UserError("files.preview.gone", minutes=KEPT_MINUTES)
        sealed = rows[0][column.name]
        return sealed and AESGCM(self._hash("key")).decrypt(
            sealed[:_NONCE_BYTES], sealed[_NONCE_BYTES:], None
        )

    def _change(self, *conditions: sa.ColumnElement[bool], **values: object) -> bool:
        with self.warehouse.write() as connection:
            change = pending_uploads.update().where(self._is_it, *conditions).values(**values)
            return connection.execute(change).rowcount == 1


def drop_old_uploads(connection: sa.Connection) -> int:
    return connection.execute(pending_uploads.delete().where(_is_old())).rowcount


def _is_old() -> sa.ColumnElement[bool]:
    return _upload.held_at < now() - timedelta(minutes=KEPT_MINUTES)
