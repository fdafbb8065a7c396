"""Runs a base kernel that is written in Python over the Weisfeiler-Leman sequence."""

from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.base import clone

from leman._graph import Graph
from leman._inputs import Inputs
from leman._process import Unsaid
from leman._table import fetch

Matrix = NDArray[np.float64]


class CustomKernel:
    """Holds a fitted base kernel for each round. Colours are the same in every run, so no fitted graphs are kept."""

    _transformed: list[Graph] | None = None

    def __init__(
        self, base: Any, parameters: Mapping[str, Any], rounds: int, coloring: Mapping[str, Any], edge_labels: bool
    ) -> None:
        if not callable(base) and not hasattr(base, "fit_transform"):
            raise TypeError(f"a base kernel is a name, a class, an estimator or a function, not {base!r}")
        self._base, self._parameters = base, {name: value for name, value in parameters.items() if name != "normalize"}
        self._rounds, self._coloring, self._edge_labels = rounds, coloring, edge_labels

    def fit_transform(self, graphs: list[Graph], normalize: bool) -> Matrix:
        """Fit, and return the square matrix."""
        self._fitted = [self._new() for _ in range(self._rounds + 1)]
        matrix = np.zeros((len(graphs), len(graphs)))
        for base, coloured in zip(self._fitted, self._sequence(graphs), strict=True):
            matrix += base.fit_transform(coloured)
        self._diagonal = matrix.diagonal().copy()
        return _cosines(matrix, self._diagonal, self._diagonal) if normalize else matrix

    def transform(self, graphs: list[Graph], normalize: bool) -> Matrix:
        """Compare graphs with the fitted ones."""
        matrix, diagonal = np.zeros((len(graphs), len(self._diagonal))), np.zeros(len(graphs))
        for base, coloured in zip(self._fitted, self._sequence(graphs), strict=True):
            matrix += base.transform(coloured)
            if normalize:
                diagonal += self._own_values(coloured)
        self._transformed = graphs
        return _cosines(matrix, diagonal, self._diagonal) if normalize else matrix

    def diagonal(self) -> Matrix | tuple[Matrix, Matrix]:
        """Return each fitted graph's value with itself and, if there are any, each transformed one's."""
        if self._transformed is None:
            return self._diagonal.copy()
        return self._diagonal.copy(), np.sum(list(map(self._own_values, self._sequence(self._transformed))), axis=0)

    def _own_values(self, coloured: list[list[Any]]) -> Matrix:
        blocks = (coloured[first : first + 16] for first in range(0, len(coloured), 16))  # not the whole matrix
        return np.concatenate([np.diagonal(self._new().fit_transform(block)) for block in blocks])

    def _new(self) -> Any:
        if isinstance(self._base, type):
            return self._base(**self._parameters)
        if hasattr(self._base, "fit_transform"):
            return clone(self._base, safe=False)
        return _Pairwise(self._base, self._parameters)

    def _sequence(self, graphs: list[Graph]) -> Iterator[list[list[Any]]]:
        """Yield, for each round, every graph as [neighbours, colours, edge labels], with integers as colours."""
        shapes = [_dictionaries(graph) for graph in graphs]
        for hexadecimal in self._colours(graphs):
            colours = (int(colour, 16) for colour in hexadecimal)
            yield [
                [neighbours, dict(enumerate(islice(colours, len(neighbours)))), labels] for neighbours, labels in shapes
            ]

    def _colours(self, graphs: list[Graph]) -> Iterator[NDArray[Any]]:
        """Under another method than 1-WL, round 1 has its stable colours, and later rounds refine those."""
        start = self._relabelled(graphs)
        yield _run_colors(start, unsaid=(), rounds=0)
        first = 1
        if self._rounds and not (self._coloring["method"] == "wl" and self._coloring["k"] in (None, 1)):
            start, first = self._relabelled(graphs, iter(_run_colors(start, **self._coloring))), 0
        for rounds in range(first, first + self._rounds):
            yield _run_colors(start, rounds=rounds)

    def _relabelled(self, graphs: list[Graph], labels: Iterator[str] | None = None) -> list[Graph]:
        """Return the graphs as refinement sees them, with these vertex labels if any are given."""
        return [
            Graph(
                g.edges,
                g.vertices,
                direction=g.direction,
                vertex_labels=g.vertex_labels if labels is None else list(islice(labels, g.vertices)),
                edge_labels=g.edge_labels if self._edge_labels else None,
            )
            for g in graphs
        ]


def _run_colors(graphs: list[Graph], unsaid: Unsaid = "", **options: Any) -> NDArray[Any]:
    return fetch(Inputs(graphs, options).job("colors"), unsaid=unsaid).column("color")


def _dictionaries(graph: Graph) -> tuple[dict[int, dict[int, float]], dict[tuple[int, int], Any]]:
    """Return a graph's neighbours and edge labels, as GraKeL hands them to a base kernel."""
    neighbours: dict[int, dict[int, float]] = {v: {} for v in range(graph.vertices)}
    labels: dict[tuple[int, int], Any] = {}
    for i, (u, v) in enumerate(graph.edges.tolist()):
        for a, b in [(u, v), (v, u)][
            : 0 if u == v else 1 if graph.direction in ("directed", "unless symmetric") else 2
        ]:
            neighbours[a][b] = 1.0
            if graph.edge_labels is not None:
                labels.setdefault((a, b), graph.edge_labels[i])
    return neighbours, labels


def _cosines(matrix: Matrix, rows: Matrix, columns: Matrix) -> Matrix:
    lengths = np.sqrt(np.outer(rows, columns))
    return np.asarray(np.divide(matrix, lengths, out=np.zeros_like(matrix), where=lengths > 0))


class _Pairwise:
    """Makes a base kernel of a function of two graphs."""

    def __init__(self, function: Callable[..., float], parameters: Mapping[str, Any]) -> None:
        self._function, self._parameters = function, parameters

    def fit_transform(self, graphs: list[list[Any]]) -> Matrix:
        self._graphs = graphs
        return self.transform(graphs)

    def transform(self, graphs: list[list[Any]]) -> Matrix:
        return np.array([[self._function(a, b, **self._parameters) for b in self._graphs] for a in graphs], dtype=float)
