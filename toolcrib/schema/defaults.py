"""Preparing the defaults of a tool's schemas, once, so that a call only has to fill them in."""

from collections.abc import Sequence
from typing import Any

from toolcrib import jsontext
from toolcrib.schema.errors import explain, schema_error
from toolcrib.schema.keywords import Schema
from toolcrib.schema.normalize import Normalizer
from toolcrib.schema.resolved import Shapes
from toolcrib.schema.validator import validator_for

# Each round can square the size of a recursive default.
_MOST_ROUNDS, _LONGEST_NESTED = 8, 20_000


def complete_defaults(normalizer: Normalizer, check: bool) -> None:
    """Give each default its declared type and its members' defaults. Refuse one that would make every call fail."""
    if not normalizer.defaults:
        return
    paths, schemas = zip(*normalizer.defaults, strict=True)
    _conform(schemas, normalizer, fill=False)
    _conform(schemas, normalizer, fill=True)
    _fill_nested([schema for schema in schemas if isinstance(schema["default"], dict | list)], normalizer)
    if not check:
        return
    completed = [schema["default"] for schema in schemas]
    for error in validator_for({"prefixItems": list(schemas)}, normalizer.defs).iter_errors(completed):
        (index, *inside), message = explain(error)
        raise schema_error((*paths[int(index)], "default", *inside), message)


def _conform(schemas: Sequence[Schema], normalizer: Normalizer, fill: bool) -> None:
    shapes = Shapes(normalizer.defs)
    _set_defaults(schemas, [shapes.of(schema).conform(schema["default"], fill) for schema in schemas])


def _fill_nested(schemas: Sequence[Schema], normalizer: Normalizer) -> None:
    """A default that was filled into another may lack defaults of its own. A recursive one has no end, so it stays."""
    first = before = [schema["default"] for schema in schemas]
    for _ in range(_MOST_ROUNDS):
        if not schemas or jsontext.surely_longer_than(before, _LONGEST_NESTED):
            break
        _conform(schemas, normalizer, fill=True)
        after = [schema["default"] for schema in schemas]
        if after == before:
            return
        before = after
    _set_defaults(schemas, first)


def _set_defaults(schemas: Sequence[Schema], defaults: list[Any]) -> None:
    for schema, default in zip(schemas, defaults, strict=True):
        schema["default"] = default
