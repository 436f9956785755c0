"""Repairing the mistakes that real descriptions make in a schema's keywords, or leaving those out with a warning.

The result is a schema as a user might write it. `Normalizer` later makes it standard, as it does for any tool.
"""

from collections.abc import Callable
from functools import lru_cache
from itertools import islice
from typing import Any

from toolcrib import jsontext
from toolcrib.http.media_types import body_format
from toolcrib.importers.coerce import as_dict, as_flag, as_list, as_number, as_string, paragraphs, unique_strings
from toolcrib.importers.media import FILE
from toolcrib.importers.messages import left_out
from toolcrib.importers.openapi.references import References
from toolcrib.importers.samples.values import example_of
from toolcrib.isolation.risk import compiles
from toolcrib.jsontext import Number
from toolcrib.messages import Text, excerpt
from toolcrib.schema.keywords import BOUNDS, COUNTS, LABELS, NUMBERS, TYPES, UNSUPPORTED, Schema
from toolcrib.schema.spellings import strict_pattern

MAX_EXAMPLES, MAX_EXAMPLE_LENGTH = 3, 500

_TYPE_NAMES = {name: name for name in TYPES} | {"int": "integer", "long": "integer", "float": "number"}
_TYPE_NAMES |= {"double": "number", "bool": "boolean", "file": "string", "date": "string", "list": "array"}
# An import leaves these out, with a warning.
LEFT_OUT = UNSUPPORTED | {"unevaluatedProperties", "unevaluatedItems", "minContains", "maxContains"}


def repair_keywords(written: Schema, warn: Callable[[Text], None]) -> Schema:
    """The usable keywords of one schema, apart from those that hold subschemas."""
    schema: Schema = {}
    if types := _types(written.get("type"), warn):
        schema["type"] = types if len(types) > 1 else types[0]
    for keyword, value in written.items():
        if keyword in LEFT_OUT or (keyword == "pattern" and not is_usable_pattern(as_string(value))):
            warn(left_out(f"{keyword}: {as_string(value)}".removesuffix(": ")))
        elif keyword in NUMBERS:
            if (number := _number_for(keyword, value)) is not None:
                schema[keyword] = number
        elif keyword == "pattern" or (keyword in LABELS and as_string(value)):
            schema[keyword] = as_string(value)
        elif keyword in ("nullable", "x-nullable", "uniqueItems", "deprecated") and as_flag(value):
            schema[keyword.removeprefix("x-")] = True
        elif keyword == "dependentRequired":
            schema[keyword] = {name: unique_strings(names) for name, names in as_dict(value).items()}
    # A const becomes an enum, as a tool would send a const even when the caller left the property out.
    if choices := [written["const"]] if "const" in written else as_list(written.get("enum")):
        # Swagger files often put the choices for a list's items on the list.
        if types == ["array"] and not any(isinstance(choice, list) for choice in choices):
            schema["allOf"] = [{"items": {"enum": _distinct(choices)}}]
        else:
            schema["enum"] = _distinct([_in_declared_type(choice, types) for choice in choices])
    if description := paragraphs(written.get("description"), _default_note(written.get("default"), types)):
        schema["description"] = description
    return with_examples(schema, [written.get("example"), *as_list(written.get("examples"))[:MAX_EXAMPLES]])


def is_file(written: Schema, raw: bool) -> bool:
    """`raw` says that the value is sent as bytes. There, OpenAPI 3.1 marks a file by its media type alone."""
    if written.get("format") in ("binary", "file") or as_string(written.get("type")).lower() == "file":
        return True
    if "contentEncoding" in written or not raw or not (media_type := as_string(written.get("contentMediaType"))):
        return written.get("contentEncoding") == "binary"
    is_text = media_type.startswith("text/") or body_format(media_type) != "other"
    return not written.get("properties") and (not written.get("type") or not is_text)


def as_file(schema: Schema) -> Schema:
    """A repaired schema, respelled as a tool's file."""
    kept = {key: schema[key] for key in ("description", "contentMediaType", "maxLength", "nullable") if key in schema}
    return kept | FILE | ({"nullable": True} if "null" in as_list(schema.get("type")) else {})


def examples_of(owner: dict[str, Any], references: References) -> list[Any]:
    """The first examples that a parameter or a media type has beside its schema."""
    named = map(references.follow_or_empty, islice(as_dict(owner.get("examples")).values(), MAX_EXAMPLES))
    examples = [owner.get("example"), *(each.get("value", each.get("dataValue")) for each in named)]
    references.count_copy(examples)
    return [each for each in examples if each is not None]


def with_examples(schema: Schema, offered: list[Any]) -> Schema:
    types = as_list(schema.get("type")) or [schema.get("type", "")]
    examples = [_in_declared_type(each, types) for each in offered if each is not None]
    examples = [each for each in examples[:MAX_EXAMPLES] if len(jsontext.dumps(each)) <= MAX_EXAMPLE_LENGTH]
    return without_secret_examples("", schema | {"examples": examples}) if examples else schema


def without_secret_examples(name: str, schema: Schema) -> Schema:
    """API clients export the credentials that were last used as examples."""
    if "examples" not in schema:
        return schema
    kept = [each for each in schema["examples"] if example_of(each, name, []) == each]
    return schema | {"examples": kept} if kept else {key: schema[key] for key in schema if key != "examples"}


@lru_cache(maxsize=1024)
def is_usable_pattern(pattern: str) -> bool:
    # A JavaScript literal such as /^a/ would match nothing.
    return not pattern.startswith("/^") and len(pattern) <= 5000 and compiles(strict_pattern(pattern))


def _types(written: Any, warn: Callable[[Text], None]) -> list[str]:
    if not written:
        return []
    names = ["null" if name is None else as_string(name).strip().lower() for name in as_list(written) or [written]]
    if unknown := [name for name in names if name not in _TYPE_NAMES]:
        warn(left_out(f"type: {unknown[0]}"))
        return []
    return list(dict.fromkeys(_TYPE_NAMES[name] for name in names))


def _distinct(choices: list[Any]) -> list[Any]:
    """To JSON Schema, 1 and 1.0 are the same value, and true is another."""
    keyed = ((each if type(each) in (str, int, float) else (jsontext.dumps(each),), each) for each in choices)
    return list(dict(keyed).values())


def _number_for(keyword: str, value: Any) -> Any:
    number = as_number(value)
    if number is None:
        return as_flag(value) if keyword.startswith("exclusive") else None
    if keyword in COUNTS:
        return int(number) if 0 <= number < 2**63 else None
    return number if keyword in BOUNDS or number > 0 else None


def _in_declared_type(value: Any, types: list[str]) -> Any:
    """A value in the declared type, where its author left out the quotes or added some."""
    if "string" in types:
        only_text = not {"integer", "number", "boolean"} & set(types)
        return as_string(value) if only_text and isinstance(value, Number) else value
    if ("integer" in types or "number" in types) and (number := as_number(value)) is not None:
        return number
    return flag if "boolean" in types and (flag := as_flag(value)) is not None else value


def _default_note(default: Any, types: list[str]) -> str:
    """A default is only described. If the tool sent it, an update would overwrite fields that the caller left out."""
    if default is None:
        return ""
    return f"Server default: {excerpt(jsontext.dumps(_in_declared_type(default, types)), 200)}"
