"""Schemas worked out from sample values. A sample becomes an example, never a default."""

import re
from typing import Any

from toolcrib.importers.coerce import as_string, exact_number
from toolcrib.schema.normalize import Schema
from toolcrib.schema.references import group_members
from toolcrib.schema.resolved import type_of
from toolcrib.secrets.detect import is_credential

MAX_NESTING = 24
MAX_EXAMPLE_LENGTH = 2000

# A Postman variable without a value. The shell's variables are respelled like this too.
VARIABLE = re.compile(r"\{\{([^{}]{1,200})\}\}")
# A stand-in is what a manual writes in place of the reader's own value, such as <token> or YOUR_KEY.
_STAND_IN = re.compile(r"(?i)\{[\w .-]+\}|<[\w .:-]+>|\[[\w .-]+\]|\$\{?[a-z_]+\}?|your[\w -]*|(\w+-)?[x*.…]{3,}")
_TOKEN = re.compile(r"eyJ[\w-]{8}|Bearer \S")
_NAMED = re.compile(r"""([\w-]{1,60})["'\\]{0,2}\s?[=:>]""")


def is_stand_in(text: str) -> bool:
    return bool(VARIABLE.search(text) or _STAND_IN.fullmatch(text))


def typed(text: str) -> Any:
    """Read a query or form value as a boolean or number. 007, 1.10 and long ids stay text."""
    if text in ("true", "false"):
        return text == "true"
    return exact_number(text) if len(text) <= 15 else text


def schema_of_value(value: Any, name: str = "", secrets: list[str] | None = None) -> Schema:
    """A value that looks like a credential is added to `secrets`, and does not become an example."""
    return _schema([value], name, [] if secrets is None else secrets, 0, hidden=False)


def _schema(samples: list[Any], name: str, secrets: list[str], depth: int, hidden: bool) -> Schema:
    """One schema for all the samples of a value, such as the items of a list."""
    samples = [sample for sample in samples if sample is not None]
    types = set(map(type_of, samples))
    if "number" in types:
        types.discard("integer")
    if len(types) != 1 or depth > MAX_NESTING:
        return {}
    schema: Schema = {"type": types.pop()}
    if schema["type"] == "object":
        members = group_members(samples)
        hidden = hidden or is_credential(name)
        properties = {key: _schema(each, key, secrets, depth + 1, hidden) for key, each in members.items()}
        return schema | {"properties": properties} if properties else schema
    if schema["type"] == "array":
        items = [item for sample in samples for item in sample]
        return schema | {"items": _schema(items, name, secrets, depth + 1, hidden)}
    text = as_string(samples[0])
    if not text or len(text) > MAX_EXAMPLE_LENGTH or is_stand_in(text):
        return schema
    if is_credential(name, text):
        secrets.append(text)
    elif not (hidden or _TOKEN.search(text) or any(map(is_credential, _NAMED.findall(text)))):
        schema["examples"] = samples[:1]
    return schema
