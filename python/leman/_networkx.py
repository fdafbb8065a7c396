"""Reads the graphs of networkx."""

from collections.abc import Hashable, Sequence
from itertools import chain, compress, count
from typing import Any

import numpy as np

from leman._batch import Batch, numbers


def from_networkx(graphs: Sequence[Any], vertex_label: str | None, edge_label: str | None) -> Batch:
    """Read graphs of any of its classes. Edges have the order of `edges()`, which is several times slower."""
    ids: list[tuple[Hashable, ...]] = []
    degrees: list[int] = []
    targets: list[int] = []
    vertex_labels: list[Hashable] = []
    attributes: list[Any] = []
    for graph in graphs:
        adjacency = dict(graph.adjacency())
        neighbours: Any = adjacency.values()
        if edge_label is not None:
            data = chain.from_iterable(row.values() for row in neighbours)
            attributes += chain.from_iterable(keyed.values() for keyed in data) if graph.is_multigraph() else data
        if graph.is_multigraph():
            neighbours = [[v for v, keyed in row.items() for _ in keyed] for row in neighbours]
        if vertex_label is not None:
            vertex_labels += map(dict(graph.nodes(data=vertex_label)).__getitem__, adjacency)
        ids.append(tuple(adjacency))
        degrees += map(len, neighbours)
        targets += map(dict(zip(adjacency, count())).__getitem__, chain.from_iterable(neighbours))

    vertices, directed = list(map(len, ids)), [graph.is_directed() for graph in graphs]
    owners = np.repeat(np.arange(len(graphs), dtype=np.uint32), vertices)
    own_numbers = (np.arange(len(owners)) - np.cumsum([0, *vertices])[owners]).astype(np.uint32)
    repeats = numbers(degrees)
    sources, ends, owners = own_numbers.repeat(repeats), numbers(targets), owners.repeat(repeats)
    kept = (sources <= ends) | np.array(directed)[owners]  # an edge is listed at both its ends
    return Batch(
        np.column_stack([sources[kept], ends[kept]]),
        vertices,
        np.bincount(owners[kept], minlength=len(graphs)).tolist(),
        ["directed" if arcs else "undirected" for arcs in directed],
        ids,
        _unless_missing(vertex_labels),
        _unless_missing([data.get(edge_label) for data in compress(attributes, kept.data)]),
    )


def _unless_missing(labels: list[Hashable]) -> list[Hashable] | None:
    return labels if any(label is not None for label in labels) else None
