"""Saying why the model failed, without the operator's key."""

import re
from collections.abc import Mapping

from pydantic_ai.exceptions import ModelHTTPError, UsageLimitExceeded

from agent_manager.agent_runtime.environment import MODEL_KEY, redactor_of
from agent_manager.agent_runtime.toolbox import MAX_CALLS_PER_TURN
from servicekit.protocol import MAX_CHAT_SECONDS
from toolcrib.jsontext import as_text
from toolcrib.messages import Text, excerpt
from toolcrib.redaction import MASK


def explain(error: Exception, environment: Mapping[str, str]) -> Text:
    if isinstance(error, TimeoutError):
        return Text("The model did not finish within %(seconds)s s.", seconds=MAX_CHAT_SECONDS)
    if isinstance(error, UsageLimitExceeded):
        return Text(
            "The model went on calling tools after the %(limit)s that a turn may make.", limit=MAX_CALLS_PER_TURN
        )
    if not isinstance(error, ModelHTTPError):
        cause = _without_key(str(error) or type(error).__name__, environment)
        return Text("The model at LLM_BASE_URL failed: %(cause)s", cause=cause)
    if error.status_code in (401, 403):
        # Providers quote a part of the key that they refused, which no mask would catch.
        return Text(
            "The model's provider answered %(status)s. The operator must check OPENAI_API_KEY.",
            status=error.status_code,
        )
    cause = _without_key(as_text(error.body), environment)
    return Text("The model's provider answered %(status)s: %(cause)s", status=error.status_code, cause=cause)


def _without_key(text: str, environment: Mapping[str, str]) -> str:
    """Also masks the key where a provider has shortened it, as in sk-abcde...wxyz."""
    text, start = redactor_of(environment).text(text), environment.get(MODEL_KEY, "")[:8]
    return excerpt(re.sub(re.escape(start) + r"[\w.*…-]*", MASK, text) if len(start) == 8 else text)
