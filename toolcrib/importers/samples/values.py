"""Schemas worked out from sample values. A type is as wide as its sample allows, and no example holds a secret."""

import re
from typing import Any

from toolcrib import jsontext
from toolcrib.importers.coerce import as_number, as_string
from toolcrib.importers.drafts import MAX_NESTING
from toolcrib.schema.keywords import Schema
from toolcrib.schema.references import group_members
from toolcrib.schema.resolved import ABSENT, type_of
from toolcrib.secrets.detect import is_credential, is_credential_property
from toolcrib.secrets.masking import MAX_SECRETS

MAX_EXAMPLE_LENGTH = 10_000

# A Postman variable without a value. The shell's variables are respelled like this too.
VARIABLE = re.compile(r"\{\{([^{}]{1,200})\}\}")
# Put before a variable that stood in JSON without quotes, and so may have any type.
UNQUOTED = "\x00"
# A password in a body is the call's input, as in a login. It stays an argument, without an example.
PASSWORD = re.compile(r"(?i)pass|pwd|密码")

# What a manual writes in place of the reader's own value. For a credential, more spellings count than for data.
_PLACEHOLDER = re.compile(r"\{[\w-]+\}|<[\w .:-]+>|\$\{?[A-Z_]{2,}\}?|YOUR_[A-Z_]+")
_STAND_IN = re.compile(
    r"(?i)\{[\w .-]+\}|<[\w .:-]+>|\[[\w .-]+\]|\$\{?[a-z_]+\}?|%[a-z_]+%|your[\w -]*|(\w+-)?[x*.…]{3,}"
)
# Postman writes these when it makes a collection from OpenAPI.
_PLACEHOLDER_TYPES = {f"<{name}>": "number" for name in ("integer", "long", "number", "float", "double")}
_PLACEHOLDER_TYPES |= {"<boolean>": "boolean", "<object>": "object"}
_UNQUOTED_IN_JSON = re.compile(r'"\\u0000([^"]*+)"')
_TOKEN = re.compile(r"eyJ[\w-]{8}|Bearer [^\s{]|://[^\s/:@]*+:[^\s/@{$]++@")
_NAMED = re.compile(r"""(?<![\w/-])([\w-]{1,60}+)(?=["'\\]{0,2}\s?[=:>]\s{0,20}["'\\]{0,2}([^\s"'\\&<,;]{1,200}))""")
_PLAIN_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,14}|-?(0|[1-9][0-9]{0,6})\.[0-9]{0,6}[1-9]")


def is_stand_in(text: str) -> bool:
    return bool(VARIABLE.search(text) or _STAND_IN.fullmatch(text))


def is_unknown(text: str) -> bool:
    """Whether a sample names a value, or part of one, instead of giving it."""
    return bool(VARIABLE.search(text) or _PLACEHOLDER.fullmatch(text))


def holds_credential(text: str) -> bool:
    """Whether a text has a token in it, or a pair such as `password=hunter2`."""
    pairs = (match.groups() for match in _NAMED.finditer(text))
    return bool(_TOKEN.search(text)) or any(
        is_credential(name, value) and value[0] not in "{$" for name, value in pairs
    )


def typed(text: str) -> Any:
    """A query or form value as a boolean or number, if that is sent as the same text. 007 and 1.10 stay text."""
    return jsontext.loads(text) if text in ("true", "false") or _PLAIN_NUMBER.fullmatch(text) else text


def types_of_text(texts: list[str]) -> str | list[str]:
    """The types for a value that is sent as text. Text is always one, as 10115 may be a postcode or a search word."""
    others = set()
    for text in texts:
        if not text or _PLACEHOLDER.fullmatch(text) or VARIABLE.fullmatch(text):
            others |= {"number", "boolean"}
        elif text in ("true", "false"):
            others.add("boolean")
        elif as_number(text) is not None:
            others.add("number")
    return [*sorted(others, reverse=True), "string"] if others else "string"


def schema_of_value(value: Any) -> Schema:
    """The schema of a JSON value, with an example for each text and number in it."""
    schema = shape_of([value])
    _spread_examples(schema, example_of(value, "", []))
    return schema


def argument_schema(value: Any, name: str, secrets: list[str]) -> Schema:
    """The schema of a JSON value, with one example for the whole of it."""
    schema, example = shape_of([value]), example_of(value, name, secrets)
    _keep_missing_members(schema, value, example)
    return schema | shown(value, example)


def shown(value: Any, example: Any) -> Schema:
    """The keywords that show a sample: its example, or else the text that surrounds its variables."""
    if example is not ABSENT and not jsontext.surely_longer_than(example, MAX_EXAMPLE_LENGTH):
        return {"examples": [example]}
    text = jsontext.dumps(value) if isinstance(value, list) else as_string(value).removeprefix(UNQUOTED)
    text = _UNQUOTED_IN_JSON.sub(r"\1", text)
    if VARIABLE.search(text) and not VARIABLE.fullmatch(text):
        return {} if len(text) > MAX_EXAMPLE_LENGTH or holds_credential(text) else {"description": template(text)}
    return {}


def template(text: str) -> str:
    return "Send this, with a value in place of each part in double braces: " + text


def shape_of(samples: list[Any], depth: int = 0) -> Schema:
    """One schema for all the samples of a value, such as the items of a list. Members that they lack are allowed."""
    types = set(map(_type_of, samples))
    nullable = "null" in types
    types.discard("null")
    if len(types) != 1 or "any" in types or depth > MAX_NESTING:
        return {}
    [name] = types
    schema: Schema = {"type": [name, "null"] if nullable else name}
    if members := group_members([sample for sample in samples if isinstance(sample, dict)]):
        schema["properties"] = {key: shape_of(each, depth + 1) for key, each in members.items()}
    if name == "array":
        schema["items"] = shape_of([item for sample in samples for item in sample or []], depth + 1)
    return schema


def _type_of(sample: Any) -> str:
    if isinstance(sample, str):
        return "any" if sample.startswith(UNQUOTED) else _PLACEHOLDER_TYPES.get(sample, "string")
    # The amount 20 may be 19.5 the next time.
    return type_of(sample).replace("integer", "number")


def example_of(value: Any, name: str, secrets: list[str], depth: int = 0) -> Any:
    """The value without what is unknown or secret, or ABSENT. What is certainly a secret is added to `secrets`."""
    if depth > MAX_NESTING:
        return ABSENT
    if isinstance(value, dict):
        members = {key: example_of(each, key, secrets, depth + 1) for key, each in value.items()}
        kept = {key: each for key, each in members.items() if each is not ABSENT}
        return ABSENT if value and (not kept or is_credential(name, "data")) else kept
    if isinstance(value, list):
        items = [example_of(each, name, secrets, depth + 1) for each in value]
        # Nothing could require a member of one item only, so a list is shown whole or not at all.
        return items if items == value else ABSENT
    if not (text := as_string(value)):
        return value
    if is_credential(name, text):
        secrets += [] if is_stand_in(text) else [text]
        return ABSENT
    is_secret = text in secrets[:MAX_SECRETS] or holds_credential(text[:MAX_EXAMPLE_LENGTH])
    return ABSENT if is_secret or is_unknown(text) or len(text) > MAX_EXAMPLE_LENGTH else value


def _spread_examples(schema: Schema, example: Any) -> None:
    if isinstance(example, dict):
        for key, member in schema.get("properties", {}).items():
            _spread_examples(member, example.get(key))
    elif isinstance(example, list):
        _spread_examples(schema.get("items", {}), next(iter(example), None))
    elif as_string(example):
        schema["examples"] = [example]


def _keep_missing_members(schema: Schema, value: Any, example: Any) -> None:
    """A member that the example lacks would be lost. A key is fixed, where a tool masks it. Any other is required."""
    if not isinstance(value, dict):
        return
    for key, member in schema.get("properties", {}).items():
        text, given = value[key], {} if example is ABSENT else example
        _keep_missing_members(member, value[key], given.get(key, ABSENT))
        if key in given:
            continue
        if isinstance(text, str) and _is_key(key, text):
            member["const"] = text
        elif "default" not in member:
            member |= shown(value[key], ABSENT)
            schema.setdefault("required", []).append(key)
    schema |= sent_unasked(schema.get("properties", {}))


def sent_unasked(properties: dict[str, Schema]) -> Schema:
    """A default for an object of which a caller need give nothing. It names the objects within, so they get filled."""
    if not properties or not all(member.keys() & {"const", "default"} for member in properties.values()):
        return {}
    return {"default": {key: member["default"] for key, member in properties.items() if "default" in member}}


def with_nulls(schema: Schema) -> Schema:
    """Let a value and its members be null, as a tool would otherwise read null as "left out"."""
    if "type" not in schema or "const" in schema:
        return schema
    members = {key: with_nulls(member) for key, member in schema.get("properties", {}).items()}
    return schema | {"nullable": True} | ({"properties": members} if members else {})


def _is_key(name: str, text: str) -> bool:
    return is_credential_property(name, text, fixed=True) and not (PASSWORD.search(name) or is_stand_in(text))
