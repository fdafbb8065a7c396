"""Reads graphs that are made of arrays, lists and dictionaries. A shape with two readings is refused."""

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence, Set
from itertools import chain, count
from numbers import Number
from typing import Any

import numpy as np
from numpy.typing import NDArray

from leman._batch import numbers
from leman._graph import Graph, unchecked

_GRAPH_ATTRIBUTES = ("adjacency", "get_edgelist", "GetBondWithIdx", "get_edge_dictionary", "edge_index")


def is_edge(item: Any) -> bool:
    """Tell an edge from a small graph. A tuple's ends may be tuples, as the vertices of a grid are."""
    if not isinstance(item, list | tuple) or len(item) not in (2, 3):
        return False
    untupled = item if isinstance(item, list) else item[2:]
    return not any(isinstance(part, tuple) for part in untupled) and all(isinstance(end, Hashable) for end in item[:2])


def is_row(item: Any) -> bool:
    """Tell whether an item is a list of more numbers than an edge's ends."""
    return isinstance(item, list) and len(item) > 2 and all(isinstance(cell, Number) for cell in item)


def refuse_graphs(vertices: Collection[Hashable]) -> None:
    """Keep graphs that were paired with their names or classes from passing for the ends of edges."""
    for vertex in dict(zip(map(type, vertices), vertices, strict=True)).values():
        if isinstance(vertex, Graph) or any(hasattr(vertex, name) for name in _GRAPH_ATTRIBUTES):
            raise TypeError("these pairs, rows or items hold graphs; give the graphs alone, as a list")


def _numbered(pairs: Iterable[Sequence[Any]], number: Mapping[Any, int]) -> NDArray[np.uint32]:
    """Return edges between named vertices as an array of their numbers."""
    return numbers(map(number.__getitem__, chain.from_iterable(pairs))).reshape(-1, 2)


def _from_neighbours(neighbours: Mapping[Any, Collection[Any]], number: Mapping[Any, int]) -> NDArray[np.uint32]:
    """Return an arc from each vertex to each of its neighbours."""
    sources = numbers(map(number.__getitem__, neighbours))
    targets = numbers(map(number.__getitem__, chain.from_iterable(neighbours.values())))
    edges = np.empty((len(targets), 2), dtype=np.uint32)
    edges[:, 0], edges[:, 1] = sources.repeat(list(map(len, neighbours.values()))), targets
    return edges


class _Numbering(dict[Hashable, int]):
    """Numbers each vertex when it is first asked for."""

    def __missing__(self, vertex: Hashable) -> int:
        self[vertex] = len(self)
        return self[vertex]


def from_pairs(data: Collection[Any], vertices: Collection[Hashable] = ()) -> Graph:
    """Read pairs, with or without weights, or each vertex's neighbours. Given vertices come first."""
    number = _Numbering(zip(vertices, count()))
    if isinstance(data, Mapping) and not isinstance(data, Set) and _lists_neighbours(data):
        edges = _from_neighbours(data, number)
    elif not isinstance(next(iter(data), ()), (list, tuple)):
        raise TypeError("each edge must be a tuple or a list")
    elif set(map(len, data)) <= {2}:
        edges = _numbered(data, number)
    elif all(map(is_edge, data)):
        edges = _numbered((edge[:2] for edge in data), number)
    else:
        raise ValueError("an edge must be two vertices, and may have a weight")
    if len(number) > len(vertices):
        refuse_graphs(number)
    return unchecked(edges, len(number), ids=list(number))


def _lists_neighbours(data: Mapping[Any, Any]) -> bool:
    """Tell {vertex: neighbours} from {edge: weight}."""
    kinds = set(map(type, data.values()))
    if all(issubclass(kind, list | tuple | Set | Mapping | np.ndarray) for kind in kinds):
        return True
    if all(issubclass(kind, Number) for kind in kinds) and all(map(is_edge, data)):
        return False
    raise TypeError("a dictionary must give each vertex its neighbours; give a collection of graphs as a list")


def from_rows(rows: Sequence[Sequence[float]]) -> Graph:
    """Read lists of numbers: a matrix, the sources and the targets, or edges with weights."""
    array = np.asarray(rows)
    hollow = array.shape == (3, 3) and not array.diagonal().any() and np.array_equal(array, array.T)
    if array.shape == (2, 3) or (array.shape == (3, 3) and not hollow and not np.isin(array, (0, 1)).all()):
        raise ValueError("these lists may or may not be edges with weights; give tuples for that, or else an array")
    return from_pairs(rows) if array.shape[1] == 3 and len(array) != 3 else from_array(array)


def from_matrix(matrix: Any) -> Graph:
    """Read an adjacency matrix, dense or sparse. An entry that is not zero is an edge."""
    if len(matrix.shape) != 2 or matrix.shape[0] != matrix.shape[1]:
        raise ValueError(f"an adjacency matrix must be square, not of the shape {matrix.shape}")
    entries = matrix.tocoo().data if hasattr(matrix, "tocoo") else matrix
    if entries.dtype.kind not in "biufc" or (entries.dtype.kind == "f" and np.isnan(entries).any()):
        raise ValueError("an adjacency matrix must hold numbers, with 0 where there is no edge")
    return Graph(np.column_stack(matrix.nonzero()), matrix.shape[0], direction="unless symmetric")


def from_array(array: NDArray[Any]) -> Graph:
    """Read edges as rows or as columns, or an adjacency matrix, by the array's shape."""
    rows, columns = array.shape
    if array.dtype.kind in "OUS" and columns == 2:
        return from_pairs(array.tolist())
    if rows == columns == 2 and array.dtype != bool and not np.array_equal(array, [[0, 1], [1, 0]]):
        raise ValueError("a 2 by 2 array may be a matrix, or edges as rows or columns; give leman.Graph(rows of edges)")
    if rows == columns:
        return from_matrix(array)
    if 2 not in array.shape:
        raise ValueError(f"an array must be square, or have 2 rows or 2 columns, not the shape {array.shape}")
    return Graph(array if columns == 2 else array.T)
