"""Refusing a request that arrives after the web app has given up on it and repaired its change."""

from datetime import timedelta
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete

from agent_manager.db.database import Upsert
from agent_manager.db.tables import change_attempts
from servicekit.database import now
from toolcrib.errors import Refusal
from toolcrib.messages import Text

_SAVE_ATTEMPT = Upsert(change_attempts, where=change_attempts.c.attempt <= bindparam("ours"))


class Change(NamedTuple):
    id: str
    attempt: int


def register_attempt(connection: Connection, change: Change | None) -> None:
    """Call before the first write. The row stays locked, so attempts at one change never overlap."""
    if change is None:
        return
    row = {"change_id": change.id, "attempt": change.attempt, "at": now()}
    if not _SAVE_ATTEMPT(connection, row | {"ours": change.attempt}):
        raise Refusal("conflict", Text("Another change is in progress. Try again."))


def prune_attempts(connection: Connection) -> None:
    connection.execute(delete(change_attempts).where(change_attempts.c.at < now() - timedelta(days=1)))
