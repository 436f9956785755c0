"""Reading a description's values as the expected type. A missing or mistyped one gives an empty value or None."""

from contextlib import suppress
from typing import Any

from toolcrib import jsontext
from toolcrib.http.headers import check_header_name
from toolcrib.jsontext import Number
from toolcrib.validation import Unacceptable

_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def as_dict(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def dicts_in(value: Any) -> list[dict[str, Any]]:
    return [item for item in as_list(value) if isinstance(item, dict)]


def unique_strings(value: Any) -> list[str]:
    return list(dict.fromkeys(filter(None, map(as_string, as_list(value)))))


def as_string(value: Any) -> str:
    if isinstance(value, str):
        return value
    return jsontext.dumps(value) if isinstance(value, Number) else ""


def as_flag(value: Any) -> bool | None:
    """YAML's `yes` and `no` are read as text, and count as booleans only where one is expected."""
    if isinstance(value, str):
        return _FLAGS.get(value.strip().lower())
    return value if isinstance(value, bool) else None


def as_number(value: Any) -> Number | None:
    if isinstance(value, str):
        with suppress(ValueError):
            value = jsontext.loads(value)
    return value if isinstance(value, Number) and not isinstance(value, bool) else None


def exact_number(text: str) -> Number | str:
    """The number that the text spells, if it would be written back the same. Otherwise the text, as for 007 or 1.10."""
    number = as_number(text)
    return number if number is not None and str(number) == text else text


def is_header_name(name: str) -> bool:
    try:
        check_header_name(name)
    except Unacceptable:
        return False
    return True


def storable(text: str) -> str:
    """The text without what a database refuses: NUL characters and unpaired surrogates."""
    return text.replace("\x00", "").encode(errors="replace").decode()


def paragraphs(*values: Any) -> str:
    """Join the distinct texts that are not empty, with a blank line between them."""
    return storable("\n\n".join(dict.fromkeys(text for value in values if (text := as_string(value).strip()))))
