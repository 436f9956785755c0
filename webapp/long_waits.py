"""A limit on tests and chats under way. Each holds a thread until another server answers, and some must stay free."""

import threading
import uuid
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from flask import g

from toolcrib.errors import Refusal
from toolcrib.messages import Text
from webapp.settings import THREADS

_MOST_OF_A_USER = 64
_MOST = THREADS - 32

_lock = threading.Lock()
_waiting: Counter[uuid.UUID] = Counter()


@contextmanager
def long_wait() -> Iterator[None]:
    user_id = g.user.id
    with _lock:
        if _waiting[user_id] >= _MOST_OF_A_USER or _waiting.total() >= _MOST:
            raise Refusal("rate_limited", Text("Too many tests and chats are under way. Try again when one has ended."))
        _waiting[user_id] += 1
    try:
        yield
    finally:
        with _lock:
            _waiting[user_id] -= 1
