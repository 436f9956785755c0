"""Walking the schemas that a schema holds."""

from collections.abc import Callable, Iterator
from typing import Any

from toolcrib.schema.keywords import SUBSCHEMAS, Path, Schema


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
