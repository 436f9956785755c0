"""A limit on how many log lines of one kind are written each second."""

import logging
import time
from contextvars import Context

LINES_PER_SECOND = 20

log = logging.getLogger(__name__)


class LogRateLimit:
    """Keeps failures that come by the thousand from filling the disk and slowing the calls that work."""

    def __init__(self, subject: str) -> None:
        self._subject, self._second, self._asked = subject, 0, 0

    def admit(self) -> bool:
        self.report()
        self._asked += 1
        return self._asked <= LINES_PER_SECOND

    def report(self) -> None:
        """Once a second is over, say how many of its lines were left out."""
        if (second := int(time.monotonic())) != self._second:
            if self._asked > LINES_PER_SECOND:
                # In an empty context, since the line belongs to no request.
                Context().run(log.info, "%s %s had no line.", self._asked - LINES_PER_SECOND, self._subject)
            self._second, self._asked = second, 0
