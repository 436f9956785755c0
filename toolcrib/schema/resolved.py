"""What a standard schema says about a value once `$ref` and `allOf` are followed, and fitting values to it."""

from collections.abc import Callable, Iterator
from decimal import Decimal
from itertools import chain, repeat
from typing import Any

from toolcrib import jsontext
from toolcrib.caching import cached
from toolcrib.schema.files import MAX_FILE_BYTES, File, looks_like_file
from toolcrib.schema.keywords import DEFS, MAX_BYTES, SECRET_AT, TYPES, Path, Schema
from toolcrib.schema.references import group_members, included_schemas
from toolcrib.validation import Unacceptable

ABSENT: Any = object()
ANY_TYPE = frozenset(TYPES)
# The caller may have rounded a larger float. It is replaced by a fraction, so that validation refuses it.
_EXACT_INTEGERS, _INEXACT = 2**53, 0.5

_TYPE_NAMES = {
    str: "string",
    File: "string",
    int: "integer",
    float: "number",
    Decimal: "number",
    bool: "boolean",
    list: "array",
    dict: "object",
}

_XML_SETTINGS = {"name": str, "prefix": str, "namespace": str, "nodeType": str, "attribute": bool, "wrapped": bool}


def type_of(value: Any) -> str:
    return _TYPE_NAMES.get(type(value), "null")


class Shapes:
    """Makes the shapes of one tool. The same schemas give the same Shape, so a recursive schema needs only a few."""

    def __init__(self, defs: dict[str, Any]) -> None:
        self.defs = defs
        self._known: dict[tuple[int, ...], Shape] = {}
        self._types_among: dict[int, set[str]] = {}

    def types_among(self, choices: list[Any]) -> set[str]:
        """The JSON types of an enum's values. Cached for a long enum, as many properties may refer to it."""
        if len(choices) < 20:
            return set(map(type_of, choices))
        if id(choices) not in self._types_among:
            self._types_among[id(choices)] = set(map(type_of, choices))
        return self._types_among[id(choices)]

    def of(self, *schemas: Any) -> "Shape":
        parts = included_schemas(schemas, lambda reference: self.defs[reference.removeprefix(DEFS)])
        key = tuple(map(id, parts))
        if key not in self._known:
            self._known[key] = Shape(parts, self)
        return self._known[key]


class Shape:
    """All the schemas that apply to one value (`parts`), read as if they were one."""

    def __init__(self, parts: list[Schema], shapes: Shapes) -> None:
        self.parts, self.shapes = parts, shapes

    def get(self, keyword: str, fallback: Any = None) -> Any:
        return next((part[keyword] for part in self.parts if keyword in part), fallback)

    def all(self, keyword: str) -> list[Any]:
        return [part[keyword] for part in self.parts if keyword in part]

    @cached
    def choices(self) -> list[Any] | None:
        constants = self.all("const")
        return constants[:1] or self.get("enum")

    @cached
    def branches(self) -> list["Shape"]:
        return [self.shapes.of(branch) for branch in self.get("anyOf") or self.get("oneOf") or []]

    @cached
    def types(self) -> frozenset[str]:
        """The JSON types that a valid value can have. "number" brings "integer" with it."""
        limits = [{declared} if isinstance(declared, str) else set(declared) for declared in self.all("type")]
        if self.choices is not None:
            limits.append(self.shapes.types_among(self.choices))
        if self.branches:
            limits.append({name for branch in self.branches for name in branch.types})
        return ANY_TYPE.intersection(*(names | {"integer"} if "number" in names else names for names in limits))

    @cached
    def property_schemas(self) -> dict[str, list[Any]]:
        return group_members(self.all("properties"))

    @cached
    def properties(self) -> dict[str, "Shape"]:
        return {name: self.shapes.of(*schemas) for name, schemas in self.property_schemas.items()}

    @cached
    def required(self) -> frozenset[str]:
        return frozenset(name for names in self.all("required") for name in names)

    @cached
    def fill_value(self) -> Any:
        """The const or default that is sent when the value is not given, or ABSENT."""
        return self.get("const", self.get("default", ABSENT))

    @cached
    def fill_values(self) -> dict[str, Any]:
        return {name: member.fill_value for name, member in self.properties.items() if member.fill_value is not ABSENT}

    @cached
    def others(self) -> "Shape":
        """The shape of an object's undeclared members."""
        return self.shapes.of(*([] if self.get("patternProperties") else self.all("additionalProperties")))

    @cached
    def first_items(self) -> list["Shape"]:
        return [self.shapes.of(schema) for schema in self.get("prefixItems", [])]

    @cached
    def items(self) -> "Shape":
        """The shape of a list's items after `first_items`."""
        beside_prefix = [part for part in self.parts if "prefixItems" in part]
        return self.shapes.of(*(part.get("items") for part in beside_prefix[:1] or self.parts))

    def with_shapes(self, items: list[Any]) -> Iterator[tuple[Any, "Shape"]]:
        """Each item of a list, with the shape for its position."""
        return zip(items, chain(self.first_items, repeat(self.items)), strict=False)

    def member(self, name: str) -> "Shape":
        return self.properties.get(name, self.others)

    @cached
    def is_file(self) -> bool:
        """Whether the value is a file, unless it is null."""
        if "binary" in self.all("format"):
            return "string" in self.types
        others = [branch for branch in self.branches if branch.types != {"null"}]
        return bool(others) and all(branch.is_file for branch in others)

    @cached
    def may_be_file(self) -> bool:
        return self.is_file or any(branch.may_be_file for branch in self.branches)

    @cached
    def file_limit(self) -> int:
        """The most bytes that a file may have here."""
        alternatives = [branch.file_limit for branch in self.branches if branch.may_be_file]
        return min([max(alternatives, default=MAX_FILE_BYTES), *self.all(MAX_BYTES)])

    @cached
    def xml(self) -> dict[str, Any]:
        """OpenAPI's `xml` settings. Where several schemas give one, the nearest counts."""
        written = [each for each in reversed(self.all("xml")) if isinstance(each, dict)]
        return {key: value for each in written for key, value in each.items() if type(value) is _XML_SETTINGS.get(key)}

    def for_value(self, value: Any) -> "Shape":
        """This shape together with the alternative of `anyOf` or `oneOf` that suits the value best."""
        if not self.branches:
            return self
        best = max(self.branches, key=lambda branch: branch._suitability(value))
        return self.shapes.of(*self.parts, *best.for_value(value).parts)

    def with_files(self, value: Any, keys: tuple[str, ...] = ()) -> Any:
        """Read each file within a value. Raises Unacceptable with the keys that lead to a bad one."""
        shape = self.for_value(value)
        if value is not None and "binary" in shape.all("format") and "string" in shape.types:
            try:
                return File.read(value, self.file_limit)
            except Unacceptable as error:
                raise Unacceptable(error.message, *keys, *error.keys) from None
        if isinstance(value, dict):
            return {name: shape.member(name).with_files(member, (*keys, name)) for name, member in value.items()}
        if isinstance(value, list):
            return [each.with_files(item, (*keys, str(n))) for n, (item, each) in enumerate(shape.with_shapes(value))]
        return value

    def _suitability(self, value: Any) -> tuple[bool, bool, int]:
        """Higher is better. Where text may be either a file or a string, it is a string."""
        if self.may_be_file and (isinstance(value, File) or looks_like_file(value)):
            return True, True, len(value) if isinstance(value, dict) else 1
        if type_of(value) not in self.types:
            return False, self.may_be_file, 0
        if isinstance(value, dict):
            return True, self._matches(value), sum(name in self.properties for name in value)
        if isinstance(value, str):
            return True, not self.is_file and value in (self.choices or [value]), self.is_file
        if isinstance(value, list) and value:
            return True, True, sum(self.items._suitability(value[0])[:2])
        return True, True, 0

    def conform(self, value: Any, fill: bool = True) -> Any:
        """Convert text such as "5" to the declared type, drop nulls from optional members, and fill in defaults."""
        if isinstance(value, str):
            if "string" in self.types:
                return value
            value = self._from_text(value)
        if isinstance(value, (float, Decimal)):
            if "number" in self.types or value != int(value):
                return value
            return int(value) if isinstance(value, Decimal) or abs(value) < _EXACT_INTEGERS else _INEXACT
        if isinstance(value, dict):
            value = self._conform_members(value, fill)
        elif isinstance(value, list):
            value = [shape.conform(item, fill) for item, shape in self.with_shapes(value)]
        else:
            return value
        branch = self._branch_for(value) if self.branches else None
        return branch.conform(value, fill) if branch else value

    def with_secrets(self, value: Any, secret_at: Callable[[Path], str]) -> Any:
        """Put the real secret wherever the schema has a masked one. An argument that looks like a mask is unchanged."""
        filled: Any
        if isinstance(value, dict):
            filled = {name: self.member(name).with_secrets(member, secret_at) for name, member in value.items()}
        elif isinstance(value, list):
            filled = [shape.with_secrets(item, secret_at) for item, shape in self.with_shapes(value)]
        else:
            return secret_at(self.get(SECRET_AT)) if self.get(SECRET_AT) else value
        branch = self._branch_for(value) if self.branches else None
        return branch.with_secrets(filled, secret_at) if branch else filled

    def _from_text(self, text: str) -> Any:
        try:
            value = jsontext.loads(text)
            jsontext.dumps(value).encode()
        except (ValueError, RecursionError):
            return text
        exact = isinstance(value, dict | list) or text == text.strip()
        return (
            value
            if exact and type_of(value) in self.types and not jsontext.deeper_than(value, jsontext.MAX_DEPTH)
            else text
        )

    def _conform_members(self, given: dict[str, Any], fill: bool) -> dict[str, Any]:
        members = {}
        for name, value in given.items():
            member = self.properties.get(name)
            if member is None:
                members[name] = self.others.conform(value, fill)
            elif (
                value is not None or "null" in member.types or (name in self.required and name not in self.fill_values)
            ):
                members[name] = member.conform(value, fill)
        if fill:
            for name, fill_value in self.fill_values.items():
                members.setdefault(name, fill_value)
        return members

    def _branch_for(self, value: dict[str, Any] | list[Any]) -> "Shape | None":
        """The alternative of `anyOf` or `oneOf` that the value matches, or None unless there is exactly one."""
        candidates = [branch for branch in self.branches if type_of(value) in branch.types]
        if len(candidates) > 1 and isinstance(value, dict):
            candidates = [branch for branch in candidates if branch._matches(value)]
        return candidates[0] if len(candidates) == 1 else None

    def _matches(self, value: dict[str, Any]) -> bool:
        return self.required <= value.keys() and all(
            value[name] in member.choices
            for name, member in self.properties.items()
            if name in value and member.choices
        )
