"""Hands a caller's graphs to a command, and labels its rows in the caller's terms."""

import os
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from leman._batch import Batch
from leman._convert import Choice, convert
from leman._options import is_path, option_flags
from leman._process import Attachment, Job, flags
from leman._table import Table, fetch


class Inputs:
    """Graphs in memory or the paths of files, with the options for reading them."""

    graphs: Batch | None
    """None for files."""

    def __init__(self, data: Any, options: Mapping[str, Any]) -> None:
        given = dict(options)
        if isinstance(data, Iterator):
            data = list(data)
        items = [data] if is_path(data) else data
        if isinstance(items, list | tuple) and items and all(map(is_path, items)):
            self.graphs, self._paths, self._single = None, [os.path.abspath(path) for path in items], is_path(data)
        else:
            choice = Choice(*(given.pop(name, None) for name in ("vertex_label", "edge_label", "source", "target")))
            self.graphs, self._single = convert(data, choice)
        self._flags = option_flags(given)

    def job(self, *words: str | Attachment, **values: object) -> Job:
        """Return the job of a command, given its name, any flags as words, and more as keywords."""
        arguments = [*words, *flags(values), *self._flags]
        return Job(arguments, self._paths) if self.graphs is None else Job(arguments, ["-"], self.graphs.packed())

    def table(self, *words: str | Attachment, **values: object) -> Table:
        """Run a command."""
        return fetch(self.job(*words, **values))

    def arguments(self, prefix: str = "") -> Sequence[str | Attachment]:
        """Return the graphs as arguments, for a command that reads others from standard input."""
        if self.graphs is None:
            return [prefix + path for path in self._paths]
        return [Attachment(prefix, self.graphs.packed())]

    def ids(self, graph: NDArray[Any], *columns: NDArray[Any]) -> "list[pd.Index[Any]]":
        """Return the caller's names for some columns of vertices, given the graph of each row."""
        ids = None if self.graphs is None else self.graphs.all_ids()
        if self.graphs is None or ids is None:
            return [pd.Index(column) for column in columns]
        starts = np.cumsum([0, *self.graphs.vertices])[graph]
        return [ids.take(starts + column) for column in columns]

    def index(self, graph: NDArray[Any], **vertices: NDArray[Any]) -> "pd.Index[Any]":
        """Return the index of rows that are about vertices or edges. A collection's starts with the graph."""
        levels = dict(zip(vertices, self.ids(graph, *vertices.values()), strict=True))
        if not self._single or (self.graphs is None and (graph != graph[:1]).any()):
            levels = {"graph": pd.Index(graph), **levels}
        if len(levels) == 1:
            return levels["vertex"].rename("vertex")
        return pd.MultiIndex.from_arrays(list(levels.values()), names=list(levels))

    def by_vertex(self, table: Table) -> pd.DataFrame:
        """Return a table that has a row for each vertex."""
        index = self.index(table.column("graph"), vertex=table.column("vertex"))
        if table.count_headings:
            return pd.DataFrame(table.counts, index=index, columns=table.count_headings, copy=False)
        return table.frame(without=("graph", "vertex"), index=index)

    def by_edge(self, table: Table, directed: bool) -> pd.DataFrame:
        """Return a table of edges with a row for each one as it was given. A loop's is zero."""
        (graph, source, target), counts = map(table.column, ("graph", "source", "target")), table.counts
        if self.graphs is not None:
            owner = np.repeat(np.arange(len(self.graphs)), self.graphs.rows)
            ends = self.graphs.edges.astype(np.int64)
            if not (np.array_equal(ends[:, 0], source) and np.array_equal(ends[:, 1], target)):
                starts = np.cumsum([0, *self.graphs.vertices])
                simple = pd.Index(_edge_keys(starts[graph], source, target, directed))
                rows = simple.get_indexer(pd.Index(_edge_keys(starts[owner], ends[:, 0], ends[:, 1], directed)))
                counts = counts[rows] if len(counts) else np.zeros((len(rows), counts.shape[1]), dtype=np.int64)
                counts[rows < 0] = 0
            graph, source, target = owner, ends[:, 0], ends[:, 1]
        index = self.index(graph, source=source, target=target)
        return pd.DataFrame(counts, index=index, columns=table.count_headings, copy=False)


def _edge_keys(start: NDArray[Any], source: NDArray[Any], target: NDArray[Any], directed: bool) -> NDArray[Any]:
    if not directed:
        source, target = np.minimum(source, target), np.maximum(source, target)
    return np.asarray((start + source) << 31 | target)
