"""State that the workers share without a database. Create it before they are forked."""

import mmap
import os
import time
import zlib

_COUNTERS = 65536


class ChangeMarker:
    """A value that changes when any worker changes a tool, a key or an agent."""

    def __init__(self) -> None:
        self._cell = memoryview(mmap.mmap(-1, 8)).cast("Q")

    @property
    def value(self) -> int:
        return self._cell[0]

    def renew(self) -> None:
        # A random value needs no lock, where a counter could lose an increment.
        self._cell[0] = int.from_bytes(os.urandom(8))


class RateLimiter:
    """Counts each key's calls in the current minute. Unlocked, so two workers can rarely count one call for two."""

    def __init__(self) -> None:
        self._cells = memoryview(mmap.mmap(-1, _COUNTERS * 16)).cast("Q")

    def admit(self, key: str, per_minute: int) -> bool:
        digest = zlib.crc32(key.encode())
        cell, window = digest % _COUNTERS * 2, digest << 32 | int(time.time()) // 60
        if self._cells[cell] != window:
            self._cells[cell], self._cells[cell + 1] = window, 0
        self._cells[cell + 1] += 1
        return self._cells[cell + 1] <= per_minute
