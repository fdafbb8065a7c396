"""A collection of graphs as a few long arrays, and the stream in which it goes to the binary.

A call to NumPy costs as much as reading a small graph, so the common forms are read straight into a batch.
"""

import json
from array import array
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice, repeat
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from leman._graph import DIRECTIONS, Direction, Graph, label_text, plain_labels, unchecked
from leman._process import Content

_DIRECTION_CODES = {direction: code for code, direction in enumerate(DIRECTIONS)}


@dataclass
class Batch:
    """Some graphs, one after another."""

    edges: NDArray[np.uint32]
    """Numbered from 0 in each graph."""
    vertices: list[int]
    rows: list[int]
    """Each graph's number of edges."""
    directions: list[Direction]
    ids: Sequence[Iterable[Hashable] | None]
    """By graph, since most commands never look at them."""
    vertex_labels: list[Hashable] | None = None
    edge_labels: list[Hashable] | None = None

    @classmethod
    def of(cls, graphs: Sequence[Graph]) -> Self:
        """Join at least one graph."""
        edges = [g.edges for g in graphs]
        vertices, rows = [g.vertices for g in graphs], list(map(len, edges))
        return cls(
            edges[0] if len(edges) == 1 else np.concatenate(edges, dtype="<u4"),
            vertices,
            rows,
            [g.direction for g in graphs],
            [g.ids for g in graphs],
            _joined([g.vertex_labels for g in graphs], vertices),
            _joined([g.edge_labels for g in graphs], rows),
        )

    def __len__(self) -> int:
        return len(self.vertices)

    def __iter__(self) -> Iterator[Graph]:
        vertex_labels, edge_labels, end = iter(self.vertex_labels or ()), iter(self.edge_labels or ()), 0
        for vertices, rows, direction, ids in zip(self.vertices, self.rows, self.directions, self.ids, strict=True):
            yield unchecked(
                self.edges[end : (end := end + rows)],
                vertices,
                direction,
                None if self.vertex_labels is None else list(islice(vertex_labels, vertices)),
                None if self.edge_labels is None else list(islice(edge_labels, rows)),
                None if ids is None else list(ids),
            )

    def all_ids(self) -> "pd.Index[Any] | None":
        """Return the ids of all the vertices, or None if those are their numbers."""
        if all(ids is None for ids in self.ids):
            return None
        joined: Any = self.ids[0]
        if len(self) > 1 or not isinstance(joined, np.ndarray | pd.Index):
            lists = (range(n) if ids is None else ids for ids, n in zip(self.ids, self.vertices, strict=True))
            joined = np.fromiter(chain.from_iterable(lists), dtype=object, count=sum(self.vertices))
        index: pd.Index[Any] = pd.Index(joined, tupleize_cols=False)
        return index.infer_objects()

    def packed(self) -> Content:
        """Return the layout that graphio/arrays.go describes."""
        vertex_names, vertex_codes = _coded(self.vertex_labels)
        edge_names, edge_codes = _coded(self.edge_labels)
        header = {"graphs": len(self), "vertex_labels": vertex_names, "edge_labels": edge_names}
        columns = self.vertices, self.rows, map(_DIRECTION_CODES.__getitem__, self.directions)
        sizes = np.column_stack(list(map(numbers, columns)))
        arrays = [sizes, np.ascontiguousarray(self.edges, dtype="<u4"), vertex_codes, edge_codes]
        return [b"leman-arrays 1\n" + json.dumps(header).encode() + b"\n", *(a.data for a in arrays if a.size)]


def numbers(items: Iterable[int]) -> NDArray[np.uint32]:
    """Return small integers as an array, in less than half the time of NumPy's own ways."""
    return np.asarray(array("I", items if isinstance(items, list) else list(items)), dtype="<u4")


def _joined(lists: list[Sequence[Hashable] | None], sizes: list[int]) -> list[Hashable] | None:
    if all(labels is None for labels in lists):
        return None
    filled = (
        repeat(None, n) if labels is None else plain_labels(labels) for labels, n in zip(lists, sizes, strict=True)
    )
    return list(chain.from_iterable(filled))


def _coded(labels: list[Hashable] | None) -> tuple[list[str] | None, NDArray[np.uint32]]:
    if labels is None:
        return None, numbers(())
    try:
        distinct = dict.fromkeys(labels)
    except TypeError:  # a row of features is one label
        labels = [tuple(label) if isinstance(label, list | np.ndarray) else label for label in labels]
        distinct = dict.fromkeys(labels)
    names: dict[str, int] = {}
    code = {label: names.setdefault(label_text(label), len(names)) for label in distinct}
    texts = {label for label in code if isinstance(label, str) and label}
    for label in code:
        if not isinstance(label, str) and label_text(label) in texts:
            raise ValueError(f"the labels {label!r} and {label_text(label)!r} would be one; give all labels one type")
    return list(names), numbers(map(code.__getitem__, labels))
