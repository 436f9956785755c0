"""Turning JSON Schema as people write it into standard 2020-12, with every reference checked and local."""

import difflib
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import unquote

import jsonschema_rs

from toolcrib import jsontext
from toolcrib.errors import Refusal, field_name, invalid
from toolcrib.messages import Text, excerpt
from toolcrib.names import Namer, ascii_name
from toolcrib.redaction import MASK
from toolcrib.schema.keywords import LABELS, NUMBERS, SAME_VALUE, SUBSCHEMAS, TRANSPORT, UNIONS, UNSUPPORTED
from toolcrib.schema.references import follow_pointer

Schema = dict[str, Any]
Path = tuple[str | int, ...]

TYPES = ("string", "integer", "number", "boolean", "array", "object", "null")
DEFS = "#/$defs/"
# Beside a masked const: the path to its secret in the definition. Users cannot write it, as `x-` keywords are dropped.
SECRET_AT = "x-secret-at"
# On a file: its `maxLength`, which counts bytes and so is not for the validator, which sees base64.
MAX_BYTES = "x-max-bytes"
# How many schemas may apply to one value. References can double that number at each step.
MAX_EXPANSION = 5000

_FLAGS = {"required", "nullable", "explode", "uniqueItems", "additionalProperties"}
_PATH_FLAGS = {"allowReserved", "allowEmptyValue"}
_KEPT = {*SUBSCHEMAS, *NUMBERS, *_FLAGS, *LABELS, "$ref", "type", "enum", "const", "default", "pattern"}
_KEPT |= {"description", "examples", "deprecated", "dependentRequired", "in", "style"}
_DROPPED = {"$schema", "$id", "$anchor", "$comment", "$defs", "definitions", "example", "readOnly", "writeOnly"}
_DROPPED |= {"additionalItems", "discriminator", "externalDocs", "enumNames", "enumDescriptions"}
_REPEATING = {"items", "additionalProperties", "patternProperties"}
_PLAIN = {"type", "title", "description", "format", "examples"}
_LOOSE_ESCAPE = re.compile(r"""(\\[dsw])-|\\([_:@#%&=,;'"<>!~` ])|\\.""")


def map_children(schema: Schema, change: Callable[[Any, Path], Any]) -> Schema:
    """Copy a schema, passing each direct subschema and the keys that lead to it through `change`."""
    copy = dict(schema)
    for keyword, value in schema.items():
        holds = SUBSCHEMAS.get(keyword)
        if holds == "one":
            copy[keyword] = change(value, (keyword,))
        elif holds == "list" and isinstance(value, list):
            copy[keyword] = [change(child, (keyword, index)) for index, child in enumerate(value)]
        elif holds == "map" and isinstance(value, dict):
            copy[keyword] = {name: change(child, (keyword, name)) for name, child in value.items()}
    return copy


def map_children_and_defs(schema: Schema, change: Callable[[Any], Any]) -> Schema:
    """Copy a schema, passing each direct subschema and each entry of `$defs` through `change`."""
    copy = map_children(schema, lambda child, _keys: change(child))
    if isinstance(schema.get("$defs"), dict):
        copy["$defs"] = {name: change(each) for name, each in schema["$defs"].items()}
    return copy


def children(schema: Schema) -> Iterator[tuple[Path, Schema]]:
    found: list[tuple[Path, Any]] = []
    map_children(schema, lambda child, keys: found.append((keys, child)))
    return ((keys, child) for keys, child in found if isinstance(child, dict))


def compile_validator(schema: Schema) -> jsonschema_rs.Validator:
    return jsonschema_rs.Draft202012Validator(schema, offline=True, validate_formats=False)


def without_union_details(schema: Any) -> Any:
    """An equivalent schema in which an `anyOf` or `oneOf` of references gives one error, without details.

    Otherwise the validator reports why each alternative failed, which takes exponential time if they are recursive.
    """
    if not isinstance(schema, dict):
        return schema
    quiet = map_children_and_defs(schema, without_union_details)
    for keyword in UNIONS:
        if sum(map(_has_reference, schema.get(keyword, []))) > 1:
            quiet["allOf"] = [*quiet.get("allOf", []), {"if": {keyword: quiet.pop(keyword)}, "else": False}]
    return quiet


def _has_reference(schema: Any) -> bool:
    return isinstance(schema, dict) and (
        "$ref" in schema or any(_has_reference(child) for _, child in children(schema))
    )


def schema_error(path: Path, message: str) -> Refusal:
    return invalid("invalid_config", field_name(path), message)


def circular_references() -> Text:
    return Text("These references go in a circle without describing a value.")


class Normalizer:
    """Rewrites the schemas of one tool as standard JSON Schema, and collects the targets of their `$ref`s in `defs`."""

    def __init__(self) -> None:
        self.defs: dict[str, Any] = {}
        # Each standardised schema that has a default, with the place where its author wrote it.
        self.defaults: list[tuple[Path, Schema]] = []
        self.has_secrets = self.has_files = False
        # The longest text of a schema that a request can repeat for each item of a list, such as a property's name.
        self.longest_label = 0
        # Whether a const or a default may be filled in many times in one call.
        self.fills_repeat = False
        self.patterns: list[Any] = []
        # How many schemas there are, counting each one wherever a reference brings it in.
        self.expanded = 0
        self._namer = Namer()
        self._sources: dict[str, Path] = {}
        self._names: dict[Path, str] = {}
        self._waiting: list[tuple[str, Any]] = []
        self._composed: list[tuple[Schema, Path]] = []
        self._sizes: dict[str, int | None] = {}

    def add(self, part: str, document: Schema) -> Schema:
        """Return the standard form of one root schema. `part` names it in errors, such as "request_body"."""
        if not document.keys() & (_KEPT - {"title", "description", "format"}) or isinstance(document.get("type"), dict):
            raise schema_error((part,), Text('Must be a JSON Schema, such as {"type": "object", "properties": {...}}.'))
        standard: Schema = self._standard({**document, "nullable": None}, (part,), document)
        names = []
        while self._waiting:
            name, target = self._waiting.pop()
            self.defs[name] = self._standard(target, self._sources[name], document)
            names.append(name)
        for name in names:
            self._count_applied({"$ref": DEFS + name}, self._sources[name], 0)
        while self._composed:
            schema, path = self._composed.pop()
            self.expanded += self._count_applied(schema, path, 0) if self.defs else 0
        return standard

    def check(self, parts: dict[str, Schema]) -> None:
        """Refuse whatever the meta-schema or the regular expression engine refuses."""
        try:
            compile_validator({"properties": parts, "$defs": self.defs})
        except jsonschema_rs.ValidationError as error:
            where = tuple(error.instance_path)
            path = self._sources[str(where[1])] + where[2:] if where[:1] == ("$defs",) else where[1:]
            if path[-1:] == ("pattern",):
                raise schema_error(path, Text("Not a valid regular expression.")) from None
            raise schema_error(
                path, Text("Not valid JSON Schema: %(cause)s.", cause=excerpt(error.message, 200))
            ) from None

    def _standard(self, written: Any, path: Path, document: Schema) -> Any:
        if isinstance(written, bool):
            return written
        if not isinstance(written, dict):
            raise schema_error(path, Text('Must be a schema, such as {"type": "string"}.'))
        self.expanded += 1
        self.longest_label = max(self.longest_label, len(str(path[-1])))
        # Most schemas of a large tool are like this, and standard as they are.
        if written.keys() <= _PLAIN and written.get("type") in TYPES and None not in written.values():
            self.has_files |= _is_binary(written)
            return dict(written)
        own = _standard_keywords(written, path)
        self.has_files |= _is_binary(own)
        if "xml" in own:
            self.longest_label = max(self.longest_label, len(str(own["xml"])) + len(str(path[-1])))
        if "const" in own or "default" in own:
            # A reference may make any schema that of a list's items.
            self.fills_repeat |= bool(self._names) or not _REPEATING.isdisjoint(path)
        for keyword in ("const", "default"):
            if written.get(keyword) == MASK:
                self.has_secrets = True
                # An argument cannot override a credential, so even a default is fixed.
                sent_as = {key: own[key] for key in ("in", "xml", "contentMediaType") if key in own}
                return {"const": MASK, **sent_as, SECRET_AT: [*path, keyword]}
        schema = map_children(own, lambda child, keys: self._standard(child, path + keys, document))
        if "$ref" in schema:
            schema["$ref"] = DEFS + self._name_of_reference(schema["$ref"], (*path, "$ref"), document)
        for keyword in ("$defs", "definitions"):
            # Unused definitions are checked too, as they may hold a reference to another document.
            if isinstance(written.get(keyword), dict):
                for name, target in written[keyword].items():
                    self._add_definition((*path, keyword, name), target)
        flagged = marked_required(own, _typed_value)
        if flagged and isinstance(listed := schema.get("required", []), list):
            schema["required"] = listed + [name for name in flagged if name not in listed]
        if "$ref" in schema or not SAME_VALUE.isdisjoint(schema):
            self._composed.append((schema, path))
        if "pattern" in schema:
            self.patterns.append(schema["pattern"])
        if isinstance(schema.get("patternProperties"), dict):
            self.patterns += schema["patternProperties"]
        if "default" in schema:
            self.defaults.append((path, schema))
        return schema

    def _name_of_reference(self, reference: Any, path: Path, document: Schema) -> str:
        if not isinstance(reference, str) or not (reference == "#" or reference.startswith("#/")):
            raise schema_error(path, Text('Only a reference inside this schema, such as "#/$defs/name", is followed.'))
        try:
            keys, target = follow_pointer(document, unquote(reference))
        except LookupError:
            raise schema_error(path, Text("Nothing in this schema is at that reference.")) from None
        return self._add_definition((path[0], *keys), target)

    def _add_definition(self, source: Path, target: Any) -> str:
        if source not in self._names:
            name = self._names[source] = self._namer.unique(ascii_name(str(source[-1]), "item"), self._sources)
            self._sources[name] = source
            self._waiting.append((name, target))
        return self._names[source]

    def _count_applied(self, schema: Any, path: Path, depth: int) -> int:
        """Count the schemas that apply to one value. Refuse references that loop without reaching a member or item."""
        if not isinstance(schema, dict):
            return 1
        if depth > jsontext.MAX_DEPTH:
            raise schema_error(path, jsontext.too_deep())
        size = 1
        if not SAME_VALUE.isdisjoint(schema):
            same_value = (child for keys, child in children(schema) if keys[0] in SAME_VALUE)
            size += sum(self._count_applied(child, path, depth + 1) for child in same_value)
        if "$ref" in schema:
            name = schema["$ref"].removeprefix(DEFS)
            if name not in self._sizes:
                self._sizes[name] = None
                self._sizes[name] = self._count_applied(self.defs[name], path, depth + 1)
            if (referred := self._sizes[name]) is None:
                raise schema_error(path, circular_references())
            size += referred
        if size > MAX_EXPANSION:
            raise schema_error(
                path, Text("References expand to more than %(limit)s schemas here.", limit=MAX_EXPANSION)
            )
        return size


def marked_required(schema: Schema, read_flag: Callable[[Any], Any]) -> list[str]:
    """The properties that say `"required": true` themselves, as older versions of JSON Schema allow."""
    members = schema["properties"].items() if isinstance(schema.get("properties"), dict) else ()
    return [name for name, member in members if isinstance(member, dict) and read_flag(member.get("required")) is True]


def _typed_value(value: Any) -> Any:
    """Read text such as "5" or "True" as the value that it spells. Anything else is returned as it is."""
    if isinstance(value, str):
        with suppress(ValueError):
            return jsontext.loads(value.lower())
    return value


def _standard_keywords(written: Schema, path: Path) -> Schema:
    """Rewrite one schema's loose or older spellings. Its subschemas are left as they are."""
    schema: Schema = {}
    for typed, value in written.items():
        keyword = typed.strip()
        if keyword not in _KEPT and keyword not in TRANSPORT:
            _check_unknown(keyword, value, written, path)
        elif value is not None or keyword == "const":
            is_typed = keyword in NUMBERS or keyword in _FLAGS or keyword in _PATH_FLAGS
            schema[keyword] = _typed_value(value) if is_typed else value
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
            schema["enum"] = list(map(_typed_value, schema["enum"]))
        if "const" in schema:
            schema["const"] = _typed_value(schema["const"])
    if isinstance(schema.get("pattern"), str):
        schema["pattern"] = strict_pattern(schema["pattern"])
    if schema.get("enum") == []:
        raise schema_error((*path, "enum"), Text("Must not be empty."))
    _adapt_to_files(schema)
    if schema.pop("nullable", False) is True:
        allow_null(schema)
    return schema


def _is_binary(schema: Any) -> bool:
    return isinstance(schema, dict) and schema.get("format") == "binary"


def _adapt_to_files(schema: Schema) -> None:
    """The validator sees a file as base64. Rules for text do not fit that, nor can it tell a file from a string."""
    if _is_binary(schema):
        schema.pop("minLength", None)
        schema.pop("pattern", None)
        if isinstance(schema.get("maxLength"), int):
            schema[MAX_BYTES] = schema.pop("maxLength")
    if isinstance(schema.get("oneOf"), list) and "anyOf" not in schema and any(map(_is_binary, schema["oneOf"])):
        schema["anyOf"] = schema.pop("oneOf")


def strict_pattern(pattern: str) -> str:
    """Browsers accept `[\\w-.]` and `\\_` in a pattern. JSON Schema's stricter dialect spells them differently."""
    return _LOOSE_ESCAPE.sub(lambda match: match[1] + r"\x2d" if match[1] else match[2] or match[0], pattern)


def _check_unknown(keyword: str, value: Any, written: Schema, path: Path) -> None:
    """JSON Schema ignores unknown keywords, but a misspelt one would silently lose its rule."""
    if keyword in UNSUPPORTED:
        raise schema_error((*path, keyword), Text("This keyword is not supported."))
    if keyword in _DROPPED or keyword.startswith("x-"):
        return
    if nearest := difflib.get_close_matches(keyword[:40].lower(), _KEPT, n=1, cutoff=0.8):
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
