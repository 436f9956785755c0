"""Messages that read as English and can still be translated later, in another process."""

from typing import Any, Self


class Text(str):
    """An English message that remembers its gettext template and values."""

    template: str
    values: dict[str, Any]

    def __new__(cls, template: str, /, **values: Any) -> Self:
        text = super().__new__(cls, template % values)
        text.template, text.values = template, values
        return text

    def __getnewargs_ex__(self) -> tuple[tuple[str], dict[str, Any]]:
        return (self.template,), self.values


def pack(message: Any) -> Any:
    """Turn a message into JSON that `unpack` restores."""
    if not isinstance(message, Text):
        return message
    return {"template": message.template, "values": {name: pack(value) for name, value in message.values.items()}}


def unpack(packed: Any) -> Any:
    if not isinstance(packed, dict):
        return packed
    return Text(packed["template"], **{name: unpack(value) for name, value in packed["values"].items()})


def excerpt(text: str, length: int = 300) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"
