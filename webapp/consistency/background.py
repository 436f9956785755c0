"""The background threads of each worker: they repair changes, renew leases and watch the Agent Manager."""

import logging
import threading
import time
from collections.abc import Callable

from flask import Flask
from sqlalchemy.exc import OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from toolcrib.errors import Refusal
from webapp.consistency import service as changes
from webapp.consistency.leases import renew_leases
from webapp.manager_client import ManagerError, manager

log = logging.getLogger(__name__)


def init_app(app: Flask, at_start: Callable[[], None]) -> None:
    """`at_start` runs after each start of this app or of an Agent Manager, and is tried until it succeeds.

    The threads start with a gunicorn worker, or else with the first request: never in a `flask db` command.
    """
    once = threading.Lock()
    starts_seen: set[str | None] = set()

    def repair() -> None:
        for change in changes.overdue():
            changes.repair(change)

    def watch_manager() -> None:
        if (start_id := _start_id_once_up()) not in starts_seen:
            at_start()
            starts_seen.add(start_id)

    def start() -> None:
        if once.acquire(blocking=False):
            for job, seconds in [(repair, 0.5), (renew_leases, 0.5), (watch_manager, 2)]:
                threading.Thread(target=_repeat, args=(app, job, seconds), name=job.__name__, daemon=True).start()

    app.extensions["start_repairs"] = start
    app.before_request(start)


def _start_id_once_up() -> str | None:
    """Asks often while nothing listens, since a stray key works from the start until the stores are compared."""
    while True:
        try:
            return manager().transport.identify()
        except ManagerError as error:
            if error.in_doubt:
                raise
            time.sleep(0.2)


def _repeat(app: Flask, job: Callable[[], None], seconds: float) -> None:
    while True:
        try:
            with app.app_context():
                job()
        except (Refusal, OperationalError, PoolTimeout):
            pass  # The other service or the database is unavailable. The next run tries again.
        except Exception:
            log.exception("A background task failed, and will be tried again.")
            time.sleep(10)
        time.sleep(seconds)
