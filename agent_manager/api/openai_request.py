"""What counts in an OpenAI client's request for a completion."""

from typing import Any, NamedTuple

from agent_manager.http.large_bodies import parse_object
from servicekit.protocol import Chat


class Completion(NamedTuple):
    model: str | None
    chat: Chat
    with_usage: bool


def read_completion(content: bytes) -> Completion:
    body = parse_object(content)
    model, messages, options = body.get("model"), body.get("messages"), body.get("stream_options")
    messages = list(map(_plain, messages)) if isinstance(messages, list) else messages
    return Completion(
        model if isinstance(model, str) else None,
        Chat.read({"messages": messages, "stream": body.get("stream")}, "invalid_arguments"),
        isinstance(options, dict) and options.get("include_usage") is True,
    )


def _plain(message: Any) -> Any:
    """OpenAI's message as a role and text. Anything but text is left for `Chat` to refuse."""
    if not isinstance(message, dict):
        return message
    role, content = message.get("role"), message.get("content")
    if isinstance(content, list) and all(
        isinstance(part, dict) and isinstance(part.get("text"), str) for part in content
    ):
        content = "\n".join(part["text"] for part in content)
    return {"role": "system" if role == "developer" else role, "content": content}
