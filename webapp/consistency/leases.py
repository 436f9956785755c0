"""Telling a slow change from one whose process has died. A live process keeps renewing its leases.

Only the speed of repair rests on this: an attempt that loses its lease by mistake is refused by both stores.
"""

import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import NamedTuple

from sqlalchemy import select, tuple_, update

from servicekit.database import now
from webapp.consistency.models import Change
from webapp.extensions import db
from webapp.manager_client import TIMEOUT_SECONDS

LEASE = timedelta(seconds=5)
# Nearly every change is over by then, and costs no extra write.
_YOUNGEST_SECONDS = 0.5
# No change asks the Agent Manager more than three times, so an older one is stuck.
_OLDEST_SECONDS = 3 * TIMEOUT_SECONDS


class Attempt(NamedTuple):
    change_id: uuid.UUID
    number: int


_began: dict[Attempt, float] = {}


@contextmanager
def renewed(attempt: Attempt) -> Iterator[None]:
    _began[attempt] = time.monotonic()
    try:
        yield
    finally:
        del _began[attempt]


def renew_leases() -> None:
    moment = time.monotonic()
    due = [attempt for attempt, at in _began.copy().items() if _YOUNGEST_SECONDS < moment - at < _OLDEST_SECONDS]
    if due:
        # A locked row is being closed, and must not hold up the others.
        rows = select(Change.id).where(tuple_(Change.id, Change.attempt).in_(due)).with_for_update(skip_locked=True)
        db.session.connection().execute(update(Change).where(Change.id.in_(rows)).values(expires_at=now() + LEASE))
        db.session.commit()
