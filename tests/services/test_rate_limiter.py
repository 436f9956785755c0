"""Each key is limited by a count of its own."""

import os

import pytest

from agent_manager.access.shared_memory import RateLimiter


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    seconds = [600]
    monkeypatch.setattr("agent_manager.access.shared_memory.time.time", lambda: seconds[0])
    return seconds


def test_keys_that_fill_the_table_are_each_limited_in_every_minute(clock):
    limiter, keys = RateLimiter(slots=16), [f"key-{number}" for number in range(16)]
    for _ in range(2):
        assert [{limiter.admit(key, 2) for key in keys} for _ in range(3)] == [{True}, {True}, {False}]
        assert not limiter.admit("one too many", 2)
        clock[0] += 60
        keys.reverse()


def test_workers_share_a_count():
    limiter = RateLimiter()
    if not (worker := os.fork()):
        os._exit(limiter.admit("key", 2))
    os.waitpid(worker, 0)
    assert [limiter.admit("key", 2) for _ in range(2)] == [True, False]
