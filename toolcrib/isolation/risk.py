"""Telling work that is certainly light, and may run on the event loop, from work that must run aside.

A weight bounds the work for each byte of input. Too high a weight only costs a trip to a side process.
"""

import math
from collections.abc import Callable, Collection, Iterable
from functools import lru_cache
from typing import Any, TypeVar

import jmespath
import jsonschema_rs

from toolcrib import jsontext
from toolcrib.isolation import pool
from toolcrib.schema.normalize import DEFS, Schema, children, compile_validator

T = TypeVar("T")

# Weight times bytes. Ordinary input of this much takes about a millisecond, and the worst some tens.
LIGHT = 250_000

_SCHEMA, _PATTERN = 5, 50
# `uniqueItems` compares large integers in pairs, and the last two repeat the work of all that is beside them.
_KEYWORDS = {"uniqueItems": 50, "multipleOf": 100, "unevaluatedItems": math.inf, "unevaluatedProperties": math.inf}
_COMPARED = {"enum", "const", "required", "dependentRequired", "minimum", "maximum", "multipleOf"}
_COMPARED |= {"exclusiveMinimum", "exclusiveMaximum"}
_DEEPEST, _MOST_PATTERNS = 100, 100
_LINEAR = jsonschema_rs.RegexOptions(size_limit=100_000)

_CHAINS = {"subexpression", "index_expression", "pipe", "projection", "value_projection", "filter_projection"}


async def run_weighed(weight: float, size: float, owner: str, work: Callable[..., T], *arguments: Any) -> T:
    """Here if it is light for `size` bytes of input, and otherwise as `pool.run_for`."""
    return work(*arguments) if weight * (size + 1) <= LIGHT else await pool.run_for(owner, work, *arguments)


@lru_cache(maxsize=4096)
def _is_small_and_linear(pattern: str) -> bool:
    try:
        jsonschema_rs.Draft202012Validator({"pattern": pattern}, pattern_options=_LINEAR)
    except ValueError:
        return False
    return True


def is_plain_pattern(pattern: Any) -> bool:
    """Whether it compiles quickly, and matches in linear time."""
    return isinstance(pattern, str) and len(pattern) <= 500 and _is_small_and_linear(pattern)


def compiles(pattern: str) -> bool:
    try:
        return is_plain_pattern(pattern) or pool.run(_compiles, pattern)
    except pool.TooHeavy:
        return False


def _compiles(pattern: str) -> bool:
    try:
        compile_validator({"pattern": pattern})
    except ValueError:
        return False
    return True


def are_plain_patterns(patterns: list[Any]) -> bool:
    return len(patterns) <= _MOST_PATTERNS and all(map(is_plain_pattern, patterns))


class SchemaWeights:
    """The most work that fitting and validating can do for one value. A recursive schema has no such bound."""

    def __init__(self, defs: dict[str, Any]) -> None:
        self._defs = defs
        self._known: dict[int, float] = {}

    def of(self, schema: Any, depth: int = 0) -> float:
        if not isinstance(schema, dict):
            return 1
        if id(schema) not in self._known:
            self._known[id(schema)] = math.inf
            if depth < _DEEPEST:
                self._known[id(schema)] = self._own(schema) + self._nested(schema, depth + 1)
        return self._known[id(schema)]

    def _own(self, schema: Schema) -> float:
        patterns = ("pattern" in schema) + len(_members(schema.get("patternProperties")))
        compared = sum(jsontext.size(schema[keyword]) for keyword in _COMPARED if keyword in schema)
        special = sum(weight for keyword, weight in _KEYWORDS.items() if keyword in schema)
        return _SCHEMA + _PATTERN * patterns + compared / 40 + special

    def _nested(self, schema: Schema, depth: int) -> float:
        total = self.of(self._defs[schema["$ref"].removeprefix(DEFS)], depth) if "$ref" in schema else 0
        heaviest_member = 0.0
        for (keyword, *_), child in children(schema):
            weight = self.of(child, depth)
            if keyword in ("properties", "prefixItems"):
                # A value is only one of the members, but any object may have all the absent ones filled in.
                heaviest_member = max(heaviest_member, weight)
                total += 0.25 + sum(map(jsontext.size, self._fillers(child))) * min(weight, LIGHT) / 40
            else:
                total += weight
        return total + heaviest_member

    def _fillers(self, schema: Any) -> Iterable[Any]:
        if isinstance(schema, dict):
            yield from (schema[keyword] for keyword in ("const", "default") if keyword in schema)
            if self._known.get(id(schema), math.inf) < LIGHT:
                referred = [self._defs[schema["$ref"].removeprefix(DEFS)]] if "$ref" in schema else []
                for part in (*referred, *_members(schema.get("allOf"))):
                    yield from self._fillers(part)


def _members(value: Any) -> Collection[Any]:
    """A schema is weighed before it is checked."""
    return value if isinstance(value, dict | list) else ()


@lru_cache(maxsize=4096)
def select_weight(expression: str) -> float:
    try:
        steps, growth = _steps_and_growth(jmespath.compile(expression).parsed)
    except RecursionError:
        return math.inf
    return steps * growth / 2


def _steps_and_growth(node: Any) -> tuple[int, float]:
    """The nodes of a JMESPath expression, and how many times larger than its input its result can be."""
    operands = [child for child in node["children"] if isinstance(child, dict)]
    measures = list(map(_steps_and_growth, operands))
    steps, growths = 1 + sum(each for each, _ in measures), [each for _, each in measures]
    kind, value = node["type"], node.get("value")
    if kind == "function_expression":
        # The separator is repeated for each item, and escaping can double a text.
        if value == "join" and operands and operands[0]["type"] != "literal":
            return steps, math.inf
        return steps, max(math.prod(growths), sum(growths)) * (2 if value == "to_string" else 1)
    if kind in _CHAINS:
        return steps, math.prod(growths)
    written = jsontext.size(value) / 20 if kind in ("literal", "key_val_pair") else 0
    return steps, max(sum(growths), 1.0) + written
