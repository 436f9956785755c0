"""Reading a large request in a side process. Parsing 8 MiB here would hold up every other call."""

import pickle
from collections.abc import Callable
from typing import Any, TypeVar

from toolcrib import jsontext
from toolcrib.errors import Refusal, invalid
from toolcrib.isolation import pool
from toolcrib.messages import Text

T = TypeVar("T")

LONGEST_LIGHT = 100_000


class Pickled:
    """A value that stays bytes in this process, and is itself again in the side process that checks it."""

    def __init__(self, content: bytes) -> None:
        self._content = content

    def __reduce__(self) -> tuple[Any, ...]:
        return pickle.loads, (self._content,)


async def read_weighed(owner: str, read: Callable[[bytes], T], body: bytes) -> T:
    """What `read` returns comes back to the event loop, so it must hold few values."""
    try:
        return read(body) if len(body) <= LONGEST_LIGHT else await pool.run_for(owner, read, body)
    except pool.TooHeavy:
        raise Refusal("too_large", Text("Reading the request takes too much time or memory.")) from None


def parse_object(body: bytes) -> dict[str, Any]:
    document = jsontext.read_document(body, "invalid_config")
    if not isinstance(document, dict):
        raise invalid("invalid_config", "", Text("Must be a JSON object."))
    return document


async def read_trial(owner: str, body: bytes) -> dict[str, Any]:
    """The `test_params` in what it returns are fit only for `executor.try_out`."""
    if len(body) <= LONGEST_LIGHT:
        return parse_object(body)
    trial, arguments = await read_weighed(owner, _split_trial, body)
    return trial if arguments is None else trial | {"test_params": Pickled(arguments)}


def _split_trial(body: bytes) -> tuple[dict[str, Any], bytes | None]:
    trial = parse_object(body)
    arguments = trial.pop("test_params", None)
    if jsontext.deeper_than(arguments, jsontext.MAX_DEPTH):
        raise invalid("invalid_arguments", "", jsontext.too_deep())
    # The definition's own limit is checked later. This one only keeps it within what can be pickled.
    if jsontext.deeper_than(trial, 2 * jsontext.MAX_DEPTH):
        raise invalid("invalid_config", "", jsontext.too_deep())
    return trial, None if arguments is None else pickle.dumps(arguments)
