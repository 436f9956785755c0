"""The background threads of each worker: one repairs overdue changes, and one keeps its own from becoming overdue."""

import logging
import threading
import time
from collections.abc import Callable
from functools import cache

from flask import Flask
from sqlalchemy.exc import OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from toolcrib.errors import Refusal
from webapp.consistency import service as changes
from webapp.consistency.leases import renew_leases

_PAUSE_SECONDS = 0.5

log = logging.getLogger(__name__)


def init_app(app: Flask, at_start: Callable[[], None]) -> None:
    """`at_start` is tried until it succeeds.

    The threads start with a gunicorn worker, or else with the first request: never in a `flask db` command.
    """
    once = threading.Lock()
    until_done = cache(at_start)

    def repair() -> None:
        for change in changes.overdue():
            changes.repair(change)
        until_done()

    def start() -> None:
        if once.acquire(blocking=False):
            for job in (repair, renew_leases):
                threading.Thread(target=_keep_doing, args=(app, job), name=job.__name__, daemon=True).start()

    app.extensions["start_repairs"] = start
    app.before_request(start)


def _keep_doing(app: Flask, job: Callable[[], None]) -> None:
    while True:
        try:
            with app.app_context():
                job()
        except (Refusal, OperationalError, PoolTimeout):
            pass  # The other service or the database is away. The change stays on record.
        except Exception:
            log.exception("A repair failed, and will be tried again.")
            time.sleep(10)
        time.sleep(_PAUSE_SECONDS)
