"""Following `$ref` and `allOf`. The schemas may be malformed, as those in an imported description often are."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any


def follow_pointer(document: Any, pointer: str) -> tuple[list[str], Any]:
    """Return the keys of a JSON pointer such as `#/$defs/name` and the value there, or raise LookupError."""
    keys = [key.replace("~1", "/").replace("~0", "~") for key in pointer.split("/")[1:]]
    try:
        for key in keys:
            document = document[int(key) if isinstance(document, list) else key]
    except (TypeError, ValueError):
        raise LookupError(pointer) from None
    return keys, document


def included_schemas(
    schemas: Sequence[Any],
    target_of: Callable[[Any], Any],
    through: tuple[str, ...] = ("allOf",),
    count_step: Callable[[], None] | None = None,
) -> list[dict[str, Any]]:
    """These schemas and all that they include by `$ref` or by a keyword in `through`, depth first and each once."""
    found: dict[int, dict[str, Any]] = {}
    waiting = list(reversed(schemas))
    while waiting:
        if count_step:
            count_step()
        if isinstance(schema := waiting.pop(), dict) and id(schema) not in found:
            found[id(schema)] = schema
            for keyword in reversed(through):
                if isinstance(listed := schema.get(keyword), list):
                    waiting += reversed(listed)
            if "$ref" in schema:
                waiting.append(target_of(schema["$ref"]))
    return list(found.values())


def group_members(objects: Iterable[Any]) -> dict[str, list[Any]]:
    """Each member name of these objects, with all its values. Anything that is not an object is skipped."""
    grouped: dict[str, list[Any]] = {}
    for each in objects:
        for name, value in each.items() if isinstance(each, dict) else ():
            grouped.setdefault(name, []).append(value)
    return grouped
