"""Reading a large JSON-RPC message, whose arguments are never parsed on the event loop."""

import pickle
from typing import Any

from agent_manager.http.large_bodies import LONGEST_LIGHT, Pickled, read_weighed
from toolcrib import jsontext
from toolcrib.errors import Refusal
from toolcrib.messages import Text


async def read_large(owner: str, body: bytes) -> Any:
    """Raises ValueError if it is not JSON. The arguments in what it returns are fit only for `executor.call`."""
    message, arguments = await read_weighed(owner, _split, body)
    for params, content in zip(_with_arguments(message), arguments, strict=True):
        params["arguments"] = Pickled(content)
    return message


def _with_arguments(message: Any) -> list[dict[str, Any]]:
    batch = message if isinstance(message, list) else [message]
    found = [each.get("params") for each in batch if isinstance(each, dict)]
    return [params for params in found if isinstance(params, dict) and params.get("arguments") is not None]


def _split(body: bytes) -> tuple[Any, list[bytes]]:
    message, arguments = jsontext.loads(body.decode()), []
    for params in _with_arguments(message):
        try:
            arguments.append(pickle.dumps(params["arguments"]))
        except RecursionError:
            raise ValueError("nested too deeply") from None
        params["arguments"] = {}
    if jsontext.size(message) > LONGEST_LIGHT:
        raise Refusal("too_large", Text("Apart from its arguments, a request may be at most 100 kB."))
    return message, arguments
