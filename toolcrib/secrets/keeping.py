"""Which stored secret a mask stands for, once a definition has been edited."""

from collections import defaultdict

from toolcrib.definition.model import Definition
from toolcrib.secrets.locations import Slot, is_masked, slots_of

# A front end that serves several sites picks one by these, so they are part of where a secret goes.
_ROUTING_HEADERS = frozenset({"host", "forwarded", "x-forwarded-host", "x-host", "x-original-host"})


def kept_slots(edited: Definition, stored: Definition) -> dict[Slot, Slot]:
    """As `same_slots`, but only where the secret still goes to the same site."""
    if _routing(edited) != _routing(stored):
        return {}
    return {slot: source for slot, source in same_slots(edited, stored).items() if slot.origin == source.origin}


def same_slots(edited: Definition, stored: Definition) -> dict[Slot, Slot]:
    """For each mask in `edited`, the masked slot of `stored` that it certainly means."""
    before, after = _by_purpose(stored), _by_purpose(edited)
    same = {}
    for purpose, slots in after.items():
        masks = [slot for slot, value in slots.items() if is_masked(value)]
        sources = {slot.name: slot for slot, value in before[purpose].items() if is_masked(value)}
        if len(masks) == len(sources) == 1:
            [same[masks[0]]] = sources.values()
        # Of several with one purpose, a mask could mean any. So it counts only if none has moved or gone.
        elif sources.keys() <= {slot.name for slot in slots if slot.is_secret or slot in masks}:
            same |= {slot: sources[slot.name] for slot in masks if slot.name in sources}
    return same


def _by_purpose(definition: Definition) -> dict[str, dict[Slot, str]]:
    grouped: dict[str, dict[Slot, str]] = defaultdict(dict)
    for slot, value in slots_of(definition).items():
        grouped[slot.purpose][slot] = value
    return grouped


def _routing(definition: Definition) -> dict[str, str]:
    headers = dict(definition.headers)
    if (placement := definition.auth.placement()) and placement.place == "header":
        headers[placement.name] = placement.value
    return {name.lower(): value.lower() for name, value in headers.items() if name.lower() in _ROUTING_HEADERS}
