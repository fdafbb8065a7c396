"""One graph as arrays, and the spelling of its labels."""

import json
from collections.abc import Hashable, Mapping, Sequence, Set
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

Direction = Literal["unstated", "undirected", "directed", "unless symmetric"]
DIRECTIONS: tuple[Direction, ...] = ("unstated", "undirected", "directed", "unless symmetric")

_MOST_VERTICES = 2**31 - 1


@dataclass(init=False, eq=False, repr=False)
class Graph:
    """A graph on the vertices 0..n-1, for data that is in no library's form.

    Args:
        edges: A row of two vertices for each edge. Loops are dropped and repeats merged.
        vertices: Their number. By default, that of the labels or ids, or the least that fits.
        direction: Whether the edges are arcs. If unstated, they are only with `directed=True`.
        vertex_labels: A label for each vertex.
        edge_labels: A label for each row of edges.
        ids: The names under which results show the vertices.
    """

    edges: NDArray[np.uint32]
    vertices: int
    direction: Direction
    vertex_labels: Sequence[Hashable] | None
    edge_labels: Sequence[Hashable] | None
    ids: Sequence[Hashable] | None

    def __init__(
        self,
        edges: ArrayLike,
        vertices: int | None = None,
        *,
        direction: Direction = "unstated",
        vertex_labels: Sequence[Hashable] | None = None,
        edge_labels: Sequence[Hashable] | None = None,
        ids: Sequence[Hashable] | None = None,
    ) -> None:
        ends = np.asarray(edges)
        if ends.size == 0:
            ends = np.empty((0, 2), dtype=np.uint32)
        if ends.ndim != 2 or ends.shape[1] != 2:
            raise ValueError(f"edges must have a row of two vertices for each edge, not the shape {ends.shape}")
        if ends.dtype.kind not in "iu" and (ends.dtype.kind != "f" or (ends != np.floor(ends)).any()):
            raise TypeError("edges must be integers; give vertices with other names as a list of pairs or a data frame")
        needed = int(ends.max(initial=0)) + (len(ends) > 0)
        if vertices is None:
            vertices = next((len(given) for given in (vertex_labels, ids) if given is not None), needed)
        if needed > vertices or vertices > _MOST_VERTICES or (ends.dtype.kind != "u" and ends.min(initial=0) < 0):
            raise ValueError(
                f"edges name the vertices {ends.min(initial=0)} to {needed - 1}, which are not all among 0 to "
                f"{min(vertices, _MOST_VERTICES) - 1}; give vertices with other ids as a list of pairs or a data frame"
            )
        for name, given, size in (
            ("vertex_labels", vertex_labels, vertices),
            ("ids", ids, vertices),
            ("edge_labels", edge_labels, len(ends)),
        ):
            if isinstance(given, Mapping | Set):
                raise TypeError(f"{name} must be a sequence, in the order of the vertices or edges")
            if given is not None and len(given) != size:
                raise ValueError(f"{name} has {len(given)} items, and needs {size}")
        if direction not in DIRECTIONS:
            raise ValueError(f"direction must be one of {DIRECTIONS}, not {direction!r}")
        self.edges, self.vertices, self.direction = np.ascontiguousarray(ends, dtype="<u4"), int(vertices), direction
        self.vertex_labels, self.edge_labels, self.ids = vertex_labels, edge_labels, ids

    def __repr__(self) -> str:
        return f"<leman.Graph of {self.vertices} vertices and {len(self.edges)} edges>"


def unchecked(
    edges: NDArray[np.uint32],
    vertices: int,
    direction: Direction = "unstated",
    vertex_labels: Sequence[Hashable] | None = None,
    edge_labels: Sequence[Hashable] | None = None,
    ids: Sequence[Hashable] | None = None,
) -> Graph:
    """Make a graph of parts that are known to fit. The checks would take most of the time for a small one."""
    graph = Graph.__new__(Graph)
    graph.edges, graph.vertices, graph.direction = edges, vertices, direction
    graph.vertex_labels, graph.edge_labels, graph.ids = vertex_labels, edge_labels, ids
    return graph


def is_one_way(edges: NDArray[np.uint32]) -> bool:
    """Tell whether some edge is not also listed in reverse."""
    arcs = edges.tolist()
    return {(u, v) for u, v in arcs} != {(v, u) for u, v in arcs}


def plain_labels(labels: Any) -> Sequence[Hashable]:
    """Turn an array's or a tensor's items, or its rows, into Python's own values."""
    items: Sequence[Any] = labels.tolist() if hasattr(labels, "tolist") else labels
    if len(items) and isinstance(items[0], (list, np.ndarray)):
        return [tuple(row) for row in items]
    return items


def label_text(label: Hashable) -> str:
    """Spell a label, so that those which Python holds equal, such as 1 and 1.0, are one."""
    if isinstance(label, np.generic):
        label = label.item()
    if isinstance(label, tuple):
        parts = [label_text(part) for part in label]
        return parts[0] if len(parts) == 1 else json.dumps(parts)
    if isinstance(label, bool) or (isinstance(label, float) and label.is_integer()):
        return str(int(label))
    return "" if label is None else str(label)
