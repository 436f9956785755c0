"""Encrypting everything again under a new key. `toolcrib rotate-key` runs this.

One transaction makes the change, and both keys are on the ring before it commits. So a crash leaves the whole database
under one key or the other, and the ring opens it either way.
"""

import os
import tempfile
from pathlib import Path
from typing import Any

from cryptography.fernet import Fernet, InvalidToken, MultiFernet
from sqlalchemy import Column, Connection, Engine, bindparam, select, update

from agent_manager.db.database import Database
from agent_manager.db.tables import key_check
from agent_manager.db.vault import SEALED_COLUMNS, Keyring, opens
from agent_manager.settings import Settings
from servicekit.server import start_errors_explained
from servicekit.settings import StartError

_ROWS_AT_ONCE = 100


def rotate(engine: Engine, keyring: Keyring) -> None:
    with engine.connect() as connection:
        _hold_writers(connection)
        sealed = connection.scalar(select(key_check.c.sealed))
        if sealed is None:
            raise StartError("this database has never been used. Check --data-dir and MANAGER_DATABASE_URL.")
        old, generated = keyring.key_of(sealed), Fernet.generate_key()
        new = keyring.keys()[0] if keyring.configured else Fernet(generated)
        if opens(new, sealed):
            raise StartError(f"the first key in {keyring} is already in use. To rotate, set it to NEW,OLD.")
        for column in SEALED_COLUMNS:
            _seal_again(connection, column, MultiFernet([new, old]))
        if not keyring.configured:
            _prepend(keyring.file.resolve(), generated + b"\n")
        connection.commit()
        if engine.name == "sqlite":
            # Until now the file itself still has the pages that the old key opens.
            connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")


def _hold_writers(connection: Connection) -> None:
    """Wait for writes in progress, and keep out new ones. Reading goes on."""
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        tables = ", ".join(column.table.name for column in SEALED_COLUMNS)
        connection.exec_driver_sql(f"LOCK TABLE {tables} IN SHARE ROW EXCLUSIVE MODE")


def _seal_again(connection: Connection, column: Column[Any], keys: MultiFernet) -> None:
    [id_column] = column.table.primary_key
    ids = connection.scalars(select(id_column).where(column.is_not(None))).all()
    for start in range(0, len(ids), _ROWS_AT_ONCE):
        rows = connection.execute(select(id_column, column).where(id_column.in_(ids[start : start + _ROWS_AT_ONCE])))
        changes = []
        for row_id, sealed in rows.all():
            try:
                changes.append({"row_id": row_id, column.name: keys.rotate(sealed).decode()})
            except InvalidToken:
                raise StartError(f"{column} is damaged in the row {row_id}. Nothing has been changed.") from None
        connection.execute(update(column.table).where(id_column == bindparam("row_id")), changes)


def _prepend(path: Path, line: bytes) -> None:
    """All or nothing, and on the disk when this returns."""
    before = path.stat()
    with tempfile.NamedTemporaryFile(dir=path.parent, prefix=path.name, delete=False) as draft:
        # Run by root, this must not take the file away from the server's user.
        os.fchown(draft.fileno(), before.st_uid, before.st_gid if os.geteuid() == 0 else -1)
        draft.write(line + path.read_bytes())
        draft.flush()
        os.fsync(draft.fileno())
    Path(draft.name).replace(path)
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)


def main() -> None:
    with start_errors_explained("The rotation"):
        settings = Settings.from_environment()
        keyring = Keyring(settings.encryption_key, settings.key_file)
        rotate(Database(settings.database_url).engine, keyring)
    print(f"The secrets are now under the first key in {keyring}. Back it up. Only earlier backups need the others.")


if __name__ == "__main__":
    main()
