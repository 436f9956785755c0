"""The example tools that an empty list offers."""

from functools import cache
from typing import Any

from flask_babel import gettext

from toolcrib import jsontext
from webapp.resources import bundled_folder


def examples() -> dict[str, Any]:
    """By name, with their descriptions in the language of the request."""
    return {name: _translated(definition) for name, definition in _in_english().items()}


@cache
def _in_english() -> dict[str, Any]:
    files = sorted(bundled_folder("examples").glob("*.json"), reverse=True)
    return {path.stem: jsontext.loads(path.read_text(encoding="utf-8")) for path in files}


def _translated(value: Any, key: str = "") -> Any:
    if isinstance(value, dict):
        return {name: _translated(member, name) for name, member in value.items()}
    return gettext(value) if key == "description" else value
