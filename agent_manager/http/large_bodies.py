"""Reading a request that may be large. Parsing 8 MiB on the event loop would hold up every other call."""

from collections.abc import Callable
from typing import Any, TypeVar

from toolcrib import isolation, jsontext
from toolcrib.errors import Refusal, invalid
from toolcrib.messages import Text
from toolcrib.preparing import UnparsedArguments

T = TypeVar("T")


async def parse_isolated(owner: str, read: Callable[[bytes], T], body: bytes) -> T:
    """What `read` returns comes back to the event loop, so it must hold few values."""
    try:
        return await isolation.run(read, body, owner=owner, size=len(body))
    except isolation.TooHeavy:
        raise Refusal("too_large", Text("Reading the request takes too much time or memory.")) from None


def parse_object(body: bytes) -> dict[str, Any]:
    document = jsontext.read_document(body, "invalid_config")
    if not isinstance(document, dict):
        raise invalid("invalid_config", "", Text("Must be a JSON object."))
    return document


def parse_test(body: bytes) -> dict[str, Any]:
    test = parse_object(body)
    if (arguments := test.get("test_params")) is not None:
        if jsontext.deeper_than(arguments, jsontext.MAX_DEPTH):
            raise invalid("invalid_arguments", "", jsontext.too_deep())
        test["test_params"] = UnparsedArguments.of(arguments)
    # The definition's own limit is checked later. This one only keeps it within what can be pickled.
    if jsontext.deeper_than(test, 2 * jsontext.MAX_DEPTH):
        raise invalid("invalid_config", "", jsontext.too_deep())
    return test
