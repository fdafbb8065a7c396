"""Brings graph files into memory, by the readers of the command line."""

from collections.abc import Sequence
from typing import Any, Unpack

import numpy as np
from numpy.typing import NDArray

from leman._graph import Graph, unchecked
from leman._inputs import Inputs
from leman._options import Options, StrPath
from leman._table import fetch_all


def read(
    paths: StrPath | Sequence[StrPath], *, classes: StrPath | None = None, **options: Unpack[Options]
) -> tuple[list[Graph], NDArray[Any] | None]:
    """Return the graphs of files or data sets, with their ids, labels and direction, and their classes if any."""
    listed, vertex_table, edge_table = fetch_all(Inputs(paths, options).job("list", classes=classes))
    edges = np.empty((len(edge_table.column("source")), 2), dtype="<u4")
    edges[:, 0], edges[:, 1] = edge_table.column("source"), edge_table.column("target")
    ids, vertex_labels, edge_labels = (
        table.column(heading).tolist() if heading in table.headings else []
        for table, heading in ((vertex_table, "vertex"), (vertex_table, "label"), (edge_table, "label"))
    )
    graphs, vertex, edge = [], 0, 0
    for n, m, directed, has_vertex_labels, has_edge_labels in zip(*listed.counts.T.tolist(), strict=True):
        vertices, rows = slice(vertex, vertex := vertex + n), slice(edge, edge := edge + m)
        graphs.append(
            unchecked(
                edges[rows],
                n,
                "directed" if directed else "undirected",
                vertex_labels[vertices] if has_vertex_labels else None,
                edge_labels[rows] if has_edge_labels else None,
                ids[vertices],
            )
        )
    return graphs, listed.classes("class") if "class" in listed.headings else None
