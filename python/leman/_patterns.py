"""Spells patterns as flags. A graph becomes an edge list in the syntax of docs/patterns.md."""

import json
import os
import re
from collections.abc import Hashable, Sequence
from typing import Any

from leman._convert import Choice, convert
from leman._graph import Graph, is_one_way, label_text, plain_labels
from leman._options import Options, is_path


def pattern_arguments(patterns: Any, options: Options) -> list[str]:
    """Return the flags for a pattern or a list of them. Each is text, a path or a graph."""
    several = isinstance(patterns, list | tuple) and any(map(is_path, patterns))
    choice = Choice(options.get("vertex_label"), options.get("edge_label"))
    texts = []
    for pattern in patterns if several else [patterns]:
        if is_path(pattern):
            texts.append(os.fspath(pattern))
        else:
            graphs, _ = convert(pattern, choice, labels_optional=True)
            texts += [_spelled(graph, options.get("directed", False)) for graph in graphs]
    return [f"--pattern={text}" for text in texts]


def _spelled(graph: Graph, directed: bool) -> str:
    names = [] if graph.ids is None else [str(name) for name in graph.ids]
    if len(set(names)) < graph.vertices or not all(re.fullmatch(r"\w+", name, re.ASCII) for name in names):
        names = [str(v) for v in range(graph.vertices)]
    edges = graph.edges.tolist()
    arcs = {
        "unstated": directed,
        "undirected": False,
        "directed": True,
        "unless symmetric": directed or is_one_way(graph.edges),
    }[graph.direction]
    words = [
        name + (label and f":{label}")
        for name, label in zip(names, _quoted(graph.vertex_labels, len(names)), strict=True)
    ]
    for (u, v), label in zip(edges, _quoted(graph.edge_labels, len(edges)), strict=True):
        words.append(names[u] + (label and f"-[{label}]") + (">" if arcs else "-") + names[v])
    return "vertex" if words == names[:1] != [] else " ".join(words)


def _quoted(labels: Sequence[Hashable] | None, count: int) -> list[str]:
    texts = [""] * count if labels is None else map(label_text, plain_labels(labels))
    return [text and json.dumps(text, ensure_ascii=False) for text in texts]
