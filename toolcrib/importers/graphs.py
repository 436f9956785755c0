"""Finding all that a file or a schema leads to."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

Node = TypeVar("Node")


def reachable(start: Node, edges: Mapping[Node, Iterable[Node]]) -> set[Node]:
    """`start`, and every node that the edges lead to from there."""
    reached: set[Node] = set()
    layer = {start}
    while layer:
        reached |= layer
        layer = {end for node in layer for end in edges.get(node, ()) if end not in reached}
    return reached
