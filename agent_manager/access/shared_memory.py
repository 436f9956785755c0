"""State that the workers share without a database. Create it before they are forked."""

import mmap
import os
import time

_MOST_PROBES = 64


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
    """Counts each key's calls in the current minute. Unlocked, so two workers can rarely count one call for two.

    It is a hash table with linear probing. A slot holds a key's hash, a minute and a count, and is free once that
    minute is over. Forked workers hash alike.
    """

    def __init__(self, slots: int = 2**18) -> None:
        self._slots, self._cells = slots, memoryview(mmap.mmap(-1, slots * 24)).cast("q")

    def admit(self, key: str, per_minute: int) -> bool:
        """A key that finds no free slot is refused, since it could not be limited."""
        cells, digest, minute, probes = self._cells, hash(key), int(time.time()) // 60, 0
        while probes < _MOST_PROBES:
            at = (digest + probes) % self._slots * 3
            if cells[at + 1] != minute:
                cells[at], cells[at + 1], cells[at + 2] = digest, minute, 0
            if cells[at] == digest:
                cells[at + 2] = count = cells[at + 2] + 1
                return count <= per_minute
            probes += 1
        return False
