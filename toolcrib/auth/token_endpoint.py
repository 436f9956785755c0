"""What the answers of an OAuth2 token endpoint mean. Nothing here touches the network."""

import math
import re
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl

from toolcrib.auth.token_cache import Token
from toolcrib.http.response import Response, read_reply
from toolcrib.jsontext import as_text
from toolcrib.messages import Text, excerpt
from toolcrib.redaction import MAX_SECRET_LENGTH, NO_SECRETS, Redactor

# For a token of unknown lifetime. Short, since not every API answers an expired one with 401.
_ASSUMED_SECONDS = 300
_FORM = re.compile(r"[\w.-]+=\S*")
_TOKEN = re.compile(r"(?i:bearer +)?([!-~]+)")
_TOKEN_KEYS = ("access_token", "refresh_token", "id_token")
_ERROR_KEY = re.compile(r"(?i)err|message|msg|description|detail")


def read_token(response: Response, asked_at: float) -> Token | None:
    """`token_type` is not read: endpoints spell it in many ways, or leave it out, for what is a bearer token."""
    reply = _read(response, NO_SECRETS)
    if not 200 <= response.status < 300 or not isinstance(reply, dict):
        return None
    value = reply.get("access_token")
    if not isinstance(value, str) or len(value) > MAX_SECRET_LENGTH or not (match := _TOKEN.fullmatch(value.strip())):
        return None
    return Token.lasting(match[1], asked_at, _lifetime(reply))


def read_refusal(response: Response, redactor: Redactor) -> tuple[Text, bool]:
    """Why a reply gave no token, and whether to ask in another way."""
    return redactor.short.message(_complaint(response, redactor)), _may_want_another_way(response)


def _may_want_another_way(response: Response) -> bool:
    """Whether a refusal could be about how the credentials were presented. No error code says so reliably."""
    reply = _read(response, NO_SECRETS)
    if isinstance(reply, dict) and reply.get("error") == "invalid_scope":
        return False
    return response.status in (200, 400, 401, 403, 422)


def _complaint(response: Response, redactor: Redactor) -> Text:
    """Why a reply gave no token. Of a 2xx only the error members are quoted: the rest may be a token we cannot read."""
    reply = _read(response, redactor)
    members = reply if isinstance(reply, dict) else {}
    errors = [as_text(value) for key, value in members.items() if value and _ERROR_KEY.search(key)]
    if errors or (reply is not None and response.status >= 300):
        issued = Redactor(as_text(members.get(key, ""))[:MAX_SECRET_LENGTH] for key in _TOKEN_KEYS)
        # Masked once more, since decoding a form can bring a secret to light.
        cause = excerpt(issued.text(redactor.text("; ".join(errors) or as_text(reply))), 500)
        return Text("It answered %(status)s: %(cause)s", status=response.status, cause=cause)
    message = Text("It answered %(status)s without a usable access_token.", status=response.status)
    if not members:
        return message
    keys = Text("The keys there are: %(keys)s.", keys=excerpt(redactor.text(", ".join(members)), 500))
    return Text("%(first)s %(second)s", first=message, second=keys)


def _read(response: Response, redactor: Redactor) -> Any:
    reply = read_reply(response, redactor)
    # A form is known by its look, as it often comes labelled text/plain.
    return dict(parse_qsl(reply.strip())) if isinstance(reply, str) and _FORM.fullmatch(reply.strip()) else reply


def _lifetime(reply: dict[str, Any]) -> float:
    with suppress(ValueError):
        if 0 < (seconds := float(str(reply.get("expires_in")))) < math.inf:
            return seconds
    return _ASSUMED_SECONDS
