"""Keys that appear twice in one object. Generators write them, so a description may have them: the last one wins."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

from toolcrib.importers.coerce import as_dict
from toolcrib.importers.graphs import reachable
from toolcrib.messages import Text, excerpt

MAX_REPORTED = 20


class Repeats:
    """The repeated keys of one description."""

    def __init__(self) -> None:
        self.found = False
        # Each key whose values differ, with the object that has it.
        self.conflicts: list[tuple[str, dict[str, Any]]] = []

    def make_object(self, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        members = dict(pairs)
        if len(members) < len(pairs):
            members = {}
            for key, value in pairs:
                self.add_member(members, key, value)
        return members

    def add_member(self, owner: dict[str, Any], key: str, value: Any) -> None:
        if key in owner:
            self.found = True
            if len(self.conflicts) < MAX_REPORTED and owner[key] != value:
                self.conflicts.append((key, owner))
        owner[key] = value

    def warnings(self) -> list[Text]:
        return [_warning(key) for key, _ in self.conflicts]

    def warnings_by_operation(
        self, documents: Iterable[Any], find: Callable[[Any], Any], operations: list[list[Any]]
    ) -> list[list[Text]]:
        """Warn the operations that hold or refer to each repeated key, or all of them if none does.

        Each operation is given as the objects and lists that describe it. `find` follows a `$ref`.
        """
        warnings: list[list[Text]] = [[] for _ in operations]
        users = _users(documents, find) if self.conflicts else {}
        for key, owner in self.conflicts:
            value = owner[key]
            reached = reachable(id(value if isinstance(value, dict | list) else owner), users)
            # A repeated path concerns the operations in it.
            reached.update(id(each) for each in as_dict(value).values() if isinstance(each, dict))
            concerned = [n for n, parts in enumerate(operations) if not reached.isdisjoint(map(id, parts))]
            for number in concerned or range(len(operations)):
                warnings[number].append(_warning(key))
        return warnings


def _warning(key: str) -> Text:
    shown = excerpt(key, 100)
    return Text('The key "%(key)s" appears twice in one object, with different values. The last is used.', key=shown)


def _users(documents: Iterable[Any], find: Callable[[Any], Any]) -> dict[int, list[int]]:
    """By the id of each object and list, the ids of those that hold it or refer to it."""
    users: dict[int, list[int]] = defaultdict(list)
    waiting = [each for each in documents if isinstance(each, dict | list)]
    while waiting:
        node = waiting.pop()
        for member in [*node.values(), find(node.get("$ref"))] if isinstance(node, dict) else node:
            if isinstance(member, dict | list):
                if id(member) not in users:
                    waiting.append(member)
                users[id(member)].append(id(node))
    return users
