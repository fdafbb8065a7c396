"""Reads GraKeL's graphs: the lists [edges, vertex labels, edge labels], and instances of its Graph."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import chain, count, islice
from numbers import Number
from typing import Any

import numpy as np
from numpy.typing import NDArray

from leman._batch import Batch, numbers
from leman._graph import DIRECTIONS, Graph, is_one_way
from leman._plain_graphs import from_matrix, from_pairs, is_edge


def recognises(data: Any, *, member: bool = True) -> bool:
    """Tell whether data is one of GraKeL's graphs. Only a member of a collection may lack its labels."""
    if not isinstance(data, (list, tuple)):
        return hasattr(data, "get_edge_dictionary")
    if not 1 <= len(data) <= 3:
        return False
    structure, vertex_labels, edge_labels = [*data, None, None][:3]
    if not (isinstance(structure, (set, dict, list, tuple)) or hasattr(structure, "shape")):
        return False
    if edge_labels is not None and not (isinstance(edge_labels, dict) and all(map(is_edge, islice(edge_labels, 1)))):
        return False
    if not isinstance(vertex_labels, dict) or hasattr(vertex_labels, "shape"):
        return member and vertex_labels is None and not is_edge(structure)
    label = next(iter(vertex_labels.values()), None)
    if isinstance(label, tuple) and isinstance(structure, dict):  # both may be dictionaries of neighbours
        return not isinstance(next(iter(structure.values()), None), tuple)
    return not isinstance(label, (list, set, dict))


def _parts(graph: Any) -> list[Any]:
    if isinstance(graph, (list, tuple)):
        structure, *labels = [*graph, None, None][:3]
        return [np.asarray(structure) if _is_matrix_of_lists(structure) else structure, *labels]
    # get_edge_dictionary would renumber the vertices of an object that also holds a matrix.
    form = "dictionary" if getattr(graph, "edge_dictionary", None) else "adjacency"
    structure = graph.edge_dictionary if form == "dictionary" else graph.get_adjacency_matrix()
    return [structure, *(graph.get_labels(kind, form, return_none=True) for kind in ("vertex", "edge"))]


def _is_matrix_of_lists(structure: Any) -> bool:
    if not isinstance(structure, list) or not structure:
        return False
    return all(isinstance(row, list) and len(row) == len(structure) for row in structure)


def from_grakel(data: Any) -> Graph:
    """Read a graph that is recognised."""
    structure, vertex_labels, edge_labels = _parts(data)
    graph = from_matrix(structure) if hasattr(structure, "shape") else from_pairs(structure, vertex_labels or ())
    ids = range(graph.vertices) if graph.ids is None else graph.ids
    if vertex_labels:
        if graph.vertices != len(vertex_labels) or (graph.ids is None and set(vertex_labels) != set(ids)):
            raise ValueError("the labels are not those of the graph's vertices")
        graph.vertex_labels = list(map(vertex_labels.__getitem__, ids))
    if edge_labels:
        ends = map(ids.__getitem__, graph.edges.ravel().tolist())
        pairs = list(zip(ends, ends, strict=True))
        graph.edge_labels = list(map(edge_labels.get, pairs))
        if None in graph.edge_labels:
            graph.edge_labels = [edge_labels.get(pair, edge_labels.get(pair[::-1])) for pair in pairs]
    return graph


def from_data_set(items: Sequence[Any]) -> Batch | None:
    """Read the form of GraKeL's data sets, a set of pairs with all its labels. Anything else gives None."""
    if not recognises(items[0]):
        return None
    ends: list[int] = []
    vertex_labels: list[Hashable] = []
    edge_labels: list[Hashable] = []
    try:
        for item in items:
            arcs, labels, arc_labels = item if len(item) == 3 else (*item, None)
            if type(arcs) is not set or type(labels) is not dict or type(next(iter(arcs), ())) is not tuple:
                return None
            vertex_labels += labels.values()
            ends += map(dict(zip(labels, count())).__getitem__, chain.from_iterable(arcs))
            if arc_labels:
                edge_labels += map(arc_labels.__getitem__, arcs)
    except (KeyError, TypeError, ValueError):
        return None
    ids, rows = [item[1] for item in items], [len(item[0]) for item in items]
    if len(ends) != 2 * sum(rows) or len(edge_labels) not in (0, sum(rows)):
        return None
    edges, directions = numbers(ends).reshape(-1, 2), [DIRECTIONS[0]] * len(items)
    return Batch(edges, list(map(len, ids)), rows, directions, ids, vertex_labels or None, edge_labels or None)


def refuse_other_meanings(items: Sequence[Any], batch: Batch, *, lengths: bool) -> None:
    """Refuse those of GraKeL's graphs on which its kernels would not give leman's values."""
    if not any(issubclass(kind, list | tuple) or hasattr(kind, "get_labels") for kind in set(map(type, items))):
        return
    starts = np.cumsum([0, *batch.rows])
    for position in np.flatnonzero(_imbalances(batch.edges, starts)).tolist():
        if recognises(items[position]) and is_one_way(batch.edges[starts[position] : starts[position + 1]]):
            raise ValueError(
                f"graph {position} lists an edge one way only. GraKeL "
                "would see it from its source alone, and leman sees both ends; list each edge both ways, or give "
                "networkx graphs or leman.Graph, which say whether they are directed"
            )
    if lengths and any(not set(_weights(_parts(item)[0])) <= {0, 1} for item in filter(recognises, items)):
        raise ValueError("the edges have weights, which GraKeL takes as lengths; leman's paths count edges")


def _imbalances(edges: NDArray[np.uint32], starts: NDArray[np.int64]) -> NDArray[np.uint64]:
    """Add a hash of each graph's arcs and subtract that of their reverses, which is far faster than sorting."""

    def mixed(arcs: NDArray[np.uint32]) -> NDArray[np.uint64]:
        bits = np.ascontiguousarray(arcs).view(np.uint64).ravel() * np.uint64(0x9E3779B97F4A7C15)
        return bits * (bits >> np.uint64(29))

    sums = np.zeros(len(edges) + 1, dtype=np.uint64)
    np.cumsum(mixed(edges) - mixed(np.column_stack([edges[:, 1], edges[:, 0]])), out=sums[1:])
    return np.asarray(np.diff(sums[starts]))


def _weights(structure: Any) -> Iterable[Any]:
    if hasattr(structure, "shape"):
        return list(np.unique(structure.tocoo().data if hasattr(structure, "tocoo") else np.asarray(structure)))
    if isinstance(structure, Mapping):
        rows = (row.values() if isinstance(row, Mapping) else [row] for row in structure.values())
        return (weight for row in rows for weight in row if isinstance(weight, Number))
    return (edge[2] for edge in structure if len(edge) > 2)
