"""Rewriting the loose or older spellings of one schema's keywords as standard 2020-12."""

import difflib
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from toolcrib import jsontext
from toolcrib.messages import Text
from toolcrib.schema.errors import schema_error
from toolcrib.schema.keywords import (
    LABELS,
    NUMBERS,
    SUBSCHEMAS,
    TRANSPORT,
    TYPES,
    UNIONS,
    UNSUPPORTED,
    Path,
    Schema,
)

_FLAGS = {"required", "nullable", "explode", "uniqueItems", "additionalProperties"}
_PATH_FLAGS = {"allowReserved", "allowEmptyValue"}
KEPT = {*SUBSCHEMAS, *NUMBERS, *_FLAGS, *LABELS, "$ref", "type", "enum", "const", "default", "pattern"}
KEPT |= {"description", "examples", "deprecated", "dependentRequired", "in", "style"}
_DROPPED = {"$schema", "$id", "$anchor", "$comment", "$defs", "definitions", "example", "readOnly", "writeOnly"}
_DROPPED |= {"additionalItems", "discriminator", "externalDocs", "enumNames", "enumDescriptions"}
_LOOSE_ESCAPE = re.compile(r"""(\\[dsw])-|\\([_:@#%&=,;'"<>!~` ])|\\.""")


def standard_keywords(written: Schema, path: Path) -> Schema:
    """Rewrite one schema's loose or older spellings. Its subschemas are left as they are."""
    schema: Schema = {}
    for typed, value in written.items():
        keyword = typed.strip()
        if keyword not in KEPT and keyword not in TRANSPORT:
            _check_unknown(keyword, value, written, path)
        elif value is not None or keyword == "const":
            is_typed = keyword in NUMBERS or keyword in _FLAGS or keyword in _PATH_FLAGS
            schema[keyword] = typed_value(value) if is_typed else value
    if "example" in written:
        schema.setdefault("examples", [written["example"]])
    if isinstance(schema.get("required"), bool):
        del schema["required"]
    if isinstance(schema.get("items"), list):
        schema["prefixItems"], schema["items"] = schema["items"], written.get("additionalItems", True)
    for flag, bound in (("exclusiveMinimum", "minimum"), ("exclusiveMaximum", "maximum")):
        if isinstance(schema.get(flag), bool) and schema.pop(flag) and bound in schema:
            schema[flag] = schema.pop(bound)
    if "type" in schema:
        schema["type"] = _type(schema["type"], path)
    if schema.get("type") in ("integer", "number", "boolean"):
        if isinstance(schema.get("enum"), list):
            schema["enum"] = list(map(typed_value, schema["enum"]))
        if "const" in schema:
            schema["const"] = typed_value(schema["const"])
    if isinstance(schema.get("pattern"), str):
        schema["pattern"] = strict_pattern(schema["pattern"])
    if schema.get("enum") == []:
        raise schema_error((*path, "enum"), Text("Must not be empty."))
    if schema.pop("nullable", False) is True:
        allow_null(schema)
    return schema


def marked_required(schema: Schema, read_flag: Callable[[Any], Any]) -> list[str]:
    """The properties that say `"required": true` themselves, as older versions of JSON Schema allow."""
    members = schema["properties"].items() if isinstance(schema.get("properties"), dict) else ()
    return [name for name, member in members if isinstance(member, dict) and read_flag(member.get("required")) is True]


def typed_value(value: Any) -> Any:
    """Read text such as "5" or "True" as the value that it spells. Anything else is returned as it is."""
    if isinstance(value, str):
        with suppress(ValueError):
            return jsontext.loads(value.lower())
    return value


def is_binary(schema: Any) -> bool:
    return isinstance(schema, dict) and schema.get("format") == "binary"


def strict_pattern(pattern: str) -> str:
    """Browsers accept `[\\w-.]` and `\\_` in a pattern. JSON Schema's stricter dialect spells them differently."""
    return _LOOSE_ESCAPE.sub(lambda match: match[1] + r"\x2d" if match[1] else match[2] or match[0], pattern)


def _check_unknown(keyword: str, value: Any, written: Schema, path: Path) -> None:
    """JSON Schema ignores unknown keywords, but a misspelt one would silently lose its rule."""
    if keyword in UNSUPPORTED:
        raise schema_error((*path, keyword), Text("This keyword is not supported."))
    if keyword in _DROPPED or keyword.startswith("x-"):
        return
    if nearest := difflib.get_close_matches(keyword[:40].lower(), KEPT, n=1, cutoff=0.8):
        raise schema_error((*path, keyword), Text('Unknown key. Did you mean "%(nearest)s"?', nearest=nearest[0]))
    if isinstance(value, dict) and value.get("type") in TYPES and written.get("type") in (None, "object"):
        raise schema_error((*path, keyword), Text('This looks like a property. Move it into "properties".'))


def _type(written: Any, path: Path) -> str | list[str]:
    names = [str(name).strip().lower() for name in (written if isinstance(written, list) else [written])]
    if not names or not set(names) <= set(TYPES):
        raise schema_error((*path, "type"), Text("Must be one of: %(choices)s.", choices=", ".join(TYPES)))
    return list(dict.fromkeys(names)) if isinstance(written, list) else names[0]


def allow_null(schema: Schema) -> None:
    if "type" in schema:
        types = schema["type"] if isinstance(schema["type"], list) else [schema["type"]]
        schema["type"] = list(dict.fromkeys([*types, "null"]))
    if isinstance(schema.get("enum"), list) and None not in schema["enum"]:
        schema["enum"] = [*schema["enum"], None]
    if composed := {keyword: schema.pop(keyword) for keyword in ("$ref", "allOf", *UNIONS) if keyword in schema}:
        schema["anyOf"] = [composed, {"type": "null"}]
