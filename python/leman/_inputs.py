"""Hands a caller's graphs to a command, and labels its rows in the caller's terms."""

import os
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Any, TypedDict, get_type_hints

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from leman._batch import Batch
from leman._convert import Choice, convert
from leman._process import Attachment, Job, flags
from leman._table import Table, fetch

StrPath = str | os.PathLike[str]


class Options(TypedDict, total=False):
    """The keywords that every function takes. Each is the command line's flag of that name."""

    threads: int | None
    directed: bool
    vertex_label: str | None
    edge_label: str | None
    source: Hashable | None
    target: Hashable | None
    # The rest are for files.
    input_format: str | None
    delimiter: str | None
    header: bool | None
    where: Mapping[str, object] | None
    min_weight: float | None
    weight: str | None
    labels: StrPath | None
    vertex_id: str | None


class MethodOptions(Options, total=False):
    """The keywords of the functions that run a Weisfeiler-Leman test."""

    method: str | None
    k: int | None
    r: int | None
    rounds: int | None
    sweep: bool
    global_: bool
    no_labels: bool
    undirected: bool


_KNOWN = frozenset(get_type_hints(MethodOptions))
_FLAG_NAMES = {"k": "dimension", "r": "radius", "global_": "global"}


def threads_for(n_jobs: int | None) -> int | None:
    """Turn scikit-learn's n_jobs into threads. None and -1 both give all cores."""
    return n_jobs if n_jobs and n_jobs > 0 else None


def is_path(data: Any) -> bool:
    """Tell whether data names a file."""
    return isinstance(data, str | os.PathLike)


class Inputs:
    """Graphs in memory or the paths of files, with the options for reading them."""

    graphs: Batch | None
    """None for files."""

    def __init__(self, data: Any, options: Mapping[str, Any]) -> None:
        if unknown := sorted(set(options) - _KNOWN):
            raise TypeError(f"unexpected keyword argument {unknown[0]!r}")
        given = {_FLAG_NAMES.get(name, name): value for name, value in options.items()}
        if isinstance(data, Iterator):
            data = list(data)
        items = [data] if is_path(data) else data
        if isinstance(items, list | tuple) and items and all(map(is_path, items)):
            self.graphs, self._paths, self._single = None, [os.path.abspath(path) for path in items], is_path(data)
        else:
            choice = Choice(*(given.pop(name, None) for name in ("vertex_label", "edge_label", "source", "target")))
            self.graphs, self._single = convert(data, choice)
        given["no_header"] = given.get("header") is False
        given["where"] = [f"{column}={value}" for column, value in (given.get("where") or {}).items()]
        given["labels"] = given.get("labels") and os.path.abspath(given["labels"])
        self._flags = flags(given)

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
