"""From a reply to its result: mask the secrets, apply the tool's mapping, and cut what is too long."""

from typing import Any, NamedTuple

from toolcrib import jsontext
from toolcrib.definition.response_mapping import ResponseMapping
from toolcrib.errors import CallError
from toolcrib.http.response import Response, read_reply
from toolcrib.messages import Text
from toolcrib.redaction import Redactor
from toolcrib.results.cutting import fit


class Result(NamedTuple):
    # As JSON, if it was to be kept.
    reply: bytes | None
    # What a model gets, as a value and as text.
    result: Any = None
    text: str = ""
    error: CallError | None = None


def result_of(response: Response, mapping: ResponseMapping, redactor: Redactor, keep_reply: bool) -> Result:
    reply = read_reply(response, redactor)
    kept = jsontext.encode(reply) if keep_reply else None
    if not 200 <= response.status < 300:
        if reply is None:
            message = Text("The API answered %(status)s.", status=response.status)
        else:
            message = Text(
                "The API answered %(status)s: %(cause)s", status=response.status, cause=mapping.complaint(reply)
            )
        return Result(kept, error=CallError("http_status", message))
    try:
        # An empty reply is a success in itself, with nothing to map.
        return Result(kept, *fit(mapping.apply(reply) if response.content.strip() else None))
    except CallError as error:
        return Result(kept, error=error)
