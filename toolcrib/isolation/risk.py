"""Deciding, once for each tool, how much input is safe to handle outside a side process.

These rules may be too careful, which only costs a trip to a side process. They must never be too generous.
"""

import math
import re
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from typing import Any

import jmespath
import jsonschema_rs

from toolcrib import jsontext
from toolcrib.isolation import LARGE, RISKY, TooHeavy, run_blocking
from toolcrib.redaction import Redactor
from toolcrib.schema.keywords import DEFS, Schema
from toolcrib.schema.normalize import Normalizer
from toolcrib.schema.subschemas import children
from toolcrib.schema.validator import compile_validator

# A schema's cost times the bytes checked against it. This much takes about a millisecond, and at worst some tens.
_BUDGET = 250_000
# Up to this many schemas compile in a few tens of milliseconds.
_MOST_SCHEMAS = 3000

# Costs for each byte of a value.
_SCHEMA, _PATTERN = 5, 50
# `uniqueItems` compares large integers in pairs, and the last two repeat the work of all that is beside them.
_KEYWORDS = {"uniqueItems": 50, "multipleOf": 100, "unevaluatedItems": math.inf, "unevaluatedProperties": math.inf}
_COMPARED = {"enum", "const", "required", "dependentRequired", "minimum", "maximum", "multipleOf"}
_COMPARED |= {"exclusiveMinimum", "exclusiveMaximum"}
_DEEPEST, _MOST_PATTERNS = 100, 100
_LINEAR = jsonschema_rs.RegexOptions(size_limit=100_000)

# With these, each step of a `select` can multiply the size of what the step before gave.
_MULTIPLYING = {"multi_select_list", "multi_select_dict", "to_string"}


def are_risky(schemas: Normalizer) -> bool:
    """Whether compiling a tool's schemas, or checking their defaults, may be slow."""
    if schemas.expanded > _MOST_SCHEMAS or len(schemas.patterns) > _MOST_PATTERNS:
        return True
    if not all(map(_is_plain_pattern, schemas.patterns)):
        return True
    costs = _SchemaCosts(schemas.defs)
    return sum(costs.of(schema) * jsontext.size(schema["default"]) for _, schema in schemas.defaults) > _BUDGET


def argument_limit(schema: Schema, defs: dict[str, Any]) -> float:
    return _BUDGET / _SchemaCosts(defs).of(schema)


def select_limit(expression: str | None) -> float:
    """JMESPath runs in Python, so even a short expression that multiplies at most once gets a lower limit."""
    if not expression:
        return LARGE
    steps = list(_steps(jmespath.compile(expression).parsed)) if len(expression) <= 200 else None
    if steps is None or len(steps) > 40 or "join" in steps or sum(step in _MULTIPLYING for step in steps) > 1:
        return RISKY
    return LARGE / 10


def _steps(node: Any) -> Iterator[str]:
    yield node["value"] if node["type"] == "function_expression" else node["type"]
    for child in node["children"]:
        if isinstance(child, dict):
            yield from _steps(child)


def masking_limit(redactor: Redactor) -> float:
    """The redactor's pattern is slow to compile if it is long, and each character that can be escaped adds much."""
    whole = "".join(redactor.secrets)
    if len(whole) + 30 * len(re.sub("[A-Za-z0-9]+", "", whole)) > 10_000:
        return RISKY
    return LARGE if len(redactor.secrets) <= 4 else LARGE / 10


@lru_cache(maxsize=4096)
def _is_small_and_linear(pattern: str) -> bool:
    try:
        jsonschema_rs.Draft202012Validator({"pattern": pattern}, pattern_options=_LINEAR)
    except ValueError:
        return False
    return True


def _is_plain_pattern(pattern: Any) -> bool:
    """Whether it compiles quickly, and matches in linear time."""
    return isinstance(pattern, str) and len(pattern) <= 500 and _is_small_and_linear(pattern)


def compiles(pattern: str) -> bool:
    try:
        return _is_plain_pattern(pattern) or run_blocking(_compiles, pattern, limit=RISKY)
    except TooHeavy:
        return False


def _compiles(pattern: str) -> bool:
    try:
        compile_validator({"pattern": pattern})
    except ValueError:
        return False
    return True


class _SchemaCosts:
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
        special = sum(cost for keyword, cost in _KEYWORDS.items() if keyword in schema)
        return _SCHEMA + _PATTERN * patterns + compared / 40 + special

    def _nested(self, schema: Schema, depth: int) -> float:
        total = self.of(self._defs[schema["$ref"].removeprefix(DEFS)], depth) if "$ref" in schema else 0
        costliest_member = 0.0
        for (keyword, *_), child in children(schema):
            cost = self.of(child, depth)
            if keyword in ("properties", "prefixItems"):
                # A value is only one of the members, but any object may have all the absent ones filled in.
                costliest_member = max(costliest_member, cost)
                total += 0.25 + sum(map(jsontext.size, self._fill_values(child))) * min(cost, _BUDGET) / 40
            else:
                total += cost
        return total + costliest_member

    def _fill_values(self, schema: Any) -> Iterable[Any]:
        if isinstance(schema, dict):
            yield from (schema[keyword] for keyword in ("const", "default") if keyword in schema)
            if self._known.get(id(schema), math.inf) < _BUDGET:
                referred = [self._defs[schema["$ref"].removeprefix(DEFS)]] if "$ref" in schema else []
                for part in (*referred, *_members(schema.get("allOf"))):
                    yield from self._fill_values(part)


def _members(value: Any) -> Collection[Any]:
    """A schema is measured before it is checked."""
    return value if isinstance(value, dict | list) else ()
