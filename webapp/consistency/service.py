"""Opening, closing and repairing changes."""

import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from sqlalchemy import Executable, Row, bindparam, delete, insert, select, update

from servicekit.database import now
from toolcrib.errors import Refusal
from toolcrib.messages import Text
from webapp.accounts.models import User
from webapp.consistency.leases import LEASE, Attempt, renewed
from webapp.consistency.models import Change
from webapp.extensions import Base, db
from webapp.manager_client import TIMEOUT_SECONDS, ManagerClient, ManagerError, manager

_LONGEST_WAIT_SECONDS = TIMEOUT_SECONDS + 3
_CHANGES, _USERS = Base.metadata.tables[Change.__tablename__], Base.metadata.tables[User.__tablename__]

# Every change runs these, and building a statement takes longer than running it.
# A write is a row lock on PostgreSQL and the write lock on SQLite, which has no FOR UPDATE.
_LOCK_OWNER = update(_USERS).where(_USERS.c.id == bindparam("owner")).values(is_active=_USERS.c.is_active)
_CONFLICTING = select(_CHANGES).where(
    _CHANGES.c.owner_id == bindparam("owner"), _CHANGES.c.exclusive | (_CHANGES.c.subject_id == bindparam("subject"))
)
_OPEN = insert(_CHANGES)
_IS_LATEST = (_CHANGES.c.id == bindparam("change_id")) & (_CHANGES.c.attempt == bindparam("number"))
_DELETE = delete(_CHANGES).where(_IS_LATEST)
_NEXT_ATTEMPT = update(_CHANGES).where(_IS_LATEST).values(exclusive=True, attempt=_CHANGES.c.attempt + 1)

Commit = Callable[[], ManagerClient]
# Makes the two stores agree about one subject, whatever state a change left them in.
Repair = Callable[[ManagerClient, uuid.UUID], None]
_repairs: dict[str, Repair] = {}


def repairs(kind: str) -> Callable[[Repair], Repair]:
    def register(function: Repair) -> Repair:
        _repairs[kind] = function
        return function

    return register


@contextmanager
def changing(owner_id: uuid.UUID, kind: str, subject_id: uuid.UUID, exclusive: bool = True) -> Iterator[Commit]:
    """Make one change in both stores.

    The block starts with the owner's lock and fresh rows: that is the place to check names, quota and use. It then
    calls the function that it was given, which commits, so releasing the lock, and returns the client to use.
    Writes after the request are committed as the block ends, also if the Agent Manager refused.
    """
    _wait_for_turn(owner_id, subject_id)
    attempt = Attempt(_open(owner_id, kind, subject_id, exclusive, LEASE), 1)

    def commit() -> ManagerClient:
        db.session.commit()
        return manager().within(*attempt, subject_id)

    with renewed(attempt), _closing(attempt):
        yield commit


def repair_soon(owner_id: uuid.UUID, kind: str, subject_id: uuid.UUID) -> None:
    """Leave the Agent Manager's half of the current transaction to the repair loop."""
    _open(owner_id, kind, subject_id, False, timedelta(0))


def all_repaired(owner_id: uuid.UUID, seconds: float) -> bool:
    """Wait for a running web app to repair what is open for one owner."""
    deadline = time.monotonic() + seconds
    while db.session.scalar(select(Change.id).where(Change.owner_id == owner_id).limit(1)):
        if time.monotonic() > deadline:
            return False
        time.sleep(0.1)
    return True


def overdue() -> list[Row[Any]]:
    return list(
        db.session.execute(select(_CHANGES).where(Change.expires_at <= now()).order_by(Change.expires_at).limit(100))
    )


def repair(change: Row[Any]) -> None:
    """Take over an overdue change and finish it. Does nothing if someone else was quicker."""
    attempt = Attempt(change.id, change.attempt + 1)
    takeover = _NEXT_ATTEMPT.where(Change.expires_at <= now()).values(expires_at=now() + LEASE)
    if not _is_applied(takeover, Attempt(change.id, change.attempt)):
        db.session.rollback()
        return
    db.session.commit()
    db.session.expire_all()
    with renewed(attempt), _closing(attempt, always_in_doubt=True):
        try:
            _repairs[change.kind](manager().within(*attempt, change.subject_id), change.subject_id)
        except ManagerError as error:
            # Another try would be refused again, and meanwhile hold up everything else that the owner does.
            if error.in_doubt or error.code == "am_unavailable":
                raise


def _open(owner_id: uuid.UUID, kind: str, subject_id: uuid.UUID, exclusive: bool, lease: timedelta) -> uuid.UUID:
    change_id = uuid.uuid4()
    row = {"id": change_id, "owner_id": owner_id, "kind": kind, "subject_id": subject_id, "exclusive": exclusive}
    db.session.connection().execute(_OPEN, row | {"attempt": 1, "expires_at": now() + lease})
    return change_id


def _wait_for_turn(owner_id: uuid.UUID, subject_id: uuid.UUID) -> None:
    """Return holding the owner's lock, with no change open that could conflict."""
    deadline, pause = time.monotonic() + _LONGEST_WAIT_SECONDS, 0.005
    while True:
        run = db.session.connection().execute
        run(_LOCK_OWNER, {"owner": owner_id})
        other = run(_CONFLICTING, {"owner": owner_id, "subject": subject_id}).first()
        if other is None:
            db.session.expire_all()
            return
        db.session.rollback()
        if other.expires_at <= now():
            repair(other)
        elif time.monotonic() > deadline:
            raise Refusal("conflict", Text("Another change is in progress. Try again."))
        else:
            time.sleep(pause := min(pause * 1.5, 0.1))


@contextmanager
def _closing(attempt: Attempt, always_in_doubt: bool = False) -> Iterator[None]:
    try:
        yield
    except ManagerError as error:
        _close(attempt, in_doubt=error.in_doubt or always_in_doubt)
        raise
    except Exception:
        db.session.rollback()
        _close(attempt, in_doubt=True)
        raise
    if not _close(attempt, in_doubt=False):
        raise Refusal("am_unavailable", Text("The change was interrupted, but may still have gone through."))


def _close(attempt: Attempt, in_doubt: bool) -> bool:
    """Commit, unless the change has been taken over. If its result is unknown, it stays open for repair."""
    # Exclusive, or a repeated create would find its function name taken by the tool that is about to be undone.
    # The next number keeps a renewal that is already on its way from putting the repair off.
    if not _is_applied(_NEXT_ATTEMPT.values(expires_at=now()) if in_doubt else _DELETE, attempt):
        db.session.rollback()
        return False
    db.session.commit()
    return True


def _is_applied(statement: Executable, attempt: Attempt) -> bool:
    return db.session.connection().execute(statement, attempt._asdict()).rowcount > 0
