"""A pytest plugin that chooses between the quick run and the full run."""

import os
from collections import Counter

import pytest

SLOW, ON_POSTGRESQL, REAL_MODEL = "slow", "on PostgreSQL", "real model"
_LEFT_OUT = pytest.StashKey[Counter]()


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="also run the slow tests, and every test on both databases")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(session, config, items):
    if config.option.markexpr:
        return
    is_full = config.option.all or bool(os.environ.get("CI"))
    reasons = {item: None if session.isinitpath(item.path) else _why_left_out(item, is_full) for item in items}
    config.stash[_LEFT_OUT] = Counter(filter(None, reasons.values()))
    config.hook.pytest_deselected(items=[item for item in items if reasons[item]])
    items[:] = [item for item in items if not reasons[item]]
    # Files with slow tests go first, so that no worker is left alone with one of them at the end.
    slow_files = {item.path for item in items if item.get_closest_marker("slow")}
    items.sort(key=lambda item: item.path not in slow_files)
    if hasattr(config, "workeroutput"):
        config.workeroutput["left_out"] = dict(config.stash[_LEFT_OUT])


def _why_left_out(item, is_full):
    if item.get_closest_marker("real_model"):
        return REAL_MODEL
    if is_full:
        return None
    if item.get_closest_marker("slow"):
        return SLOW
    is_repeat = hasattr(item, "callspec") and item.callspec.params.get("database_kind") == "postgresql"
    return ON_POSTGRESQL if is_repeat and not item.get_closest_marker("both_databases") else None


@pytest.hookimpl(optionalhook=True)
def pytest_testnodedown(node):
    """Under xdist only the workers collect tests, and each of them collects the same ones."""
    if left_out := getattr(node, "workeroutput", {}).get("left_out"):
        node.config.stash[_LEFT_OUT] = Counter(left_out)


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_terminal_summary(terminalreporter, config):
    yield
    left_out = config.stash.get(_LEFT_OUT, Counter())
    if total := left_out[SLOW] + left_out[ON_POSTGRESQL]:
        terminalreporter.write_line(
            f"This quick run left out {total} tests: {left_out[SLOW]} slow ones, and {left_out[ON_POSTGRESQL]} "
            "repeats on PostgreSQL.\nTo run everything: make test ARGS=--all"
        )
