"""Cutting a result to a size that a model can take."""

from typing import Any

from toolcrib import jsontext

MAX_RESULT_CHARACTERS = 100_000


def fit(result: Any) -> tuple[Any, str]:
    """Return the result, cut and marked as cut if it is too long, and the same as text."""
    text = result if isinstance(result, str) else _spelled(result)
    if len(text) <= MAX_RESULT_CHARACTERS:
        return result, text
    room = MAX_RESULT_CHARACTERS - 200
    if isinstance(result, str):
        result = f"{_shrink(result, room)}\n[truncated: the whole text has {len(text)} characters]"
    else:
        result = {"truncated": True, "original_characters": len(text), "result": _shrink(result, room)}
    return result, result if isinstance(result, str) else _spelled(result)


def _spelled(value: Any) -> str:
    return jsontext.encode(value).decode()


def _size(value: Any, room: int = MAX_RESULT_CHARACTERS) -> int:
    """Exact if the value fits in `room`. Measuring all of a large one at each of its levels would be quadratic."""
    return room + 1 if jsontext.surely_longer_than(value, room) else len(_spelled(value))


def _shrink(value: Any, room: int) -> Any:
    """The start of a value that is too long, in at most about `room` characters of JSON."""
    if isinstance(value, str):
        value = value[:room]
        while value and (size := _size(value)) >= room:
            value = value[: len(value) * room // (size + 1) - 1]
        return value + "…"
    if isinstance(value, list):
        items, left = [], room
        for item in value:
            left -= _size(item, left) + 1
            if left < 2:
                break
            items.append(item)
        # Half a record misleads, so one is cut only if there is no whole one.
        return items or [_shrink(value[0], room - 3)]
    if not isinstance(value, dict):
        return "…"
    # Small members come first, so that a total or a cursor survives the list beside it.
    few = len(value) <= 100
    kept = {}
    for number, key in enumerate(sorted(value, key=lambda key: _size({key: value[key]}, room)) if few else value):
        share = room // (len(value) - number) if few else room
        if _size(key) + _size(value[key], share) + 2 < share:
            kept[key] = value[key]
        elif share > _size(key) + 50 and value[key]:
            kept[key] = _shrink(value[key], share - _size(key) - 4)
        else:
            break
        room -= _size(key) + _size(kept[key]) + 2
    return {key: kept[key] for key in value if key in kept}
