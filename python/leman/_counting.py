"""The commands that count. Counts are int64, or Python's integers in a result that needs more."""

from typing import Any, Literal, Unpack

import pandas as pd

from leman._inputs import Inputs
from leman._options import Options, StrPath, option_flags
from leman._patterns import pattern_arguments
from leman._process import Job, flags, output_of
from leman._table import Table


def info(graphs: Any, **options: Unpack[Options]) -> pd.DataFrame:
    """Show the size of each graph as leman sees it, and what was dropped to make it simple."""
    return Inputs(graphs, options).table("info").frame()


def census(graphs: Any, size: int = 4, *, disconnected: bool = False, **options: Unpack[Options]) -> pd.DataFrame:
    """Count every connected pattern of 2 to `size` vertices.

    Returns the columns graph, pattern, edges, vertices, induced and non_induced.
    """
    return _by_pattern(Inputs(graphs, options).table("census", size=size, disconnected=disconnected))


def cliques(graphs: Any, size: int | None = None, **options: Unpack[Options]) -> pd.DataFrame:
    """Count the cliques of one size, or of every size. Returns the columns graph, size and count."""
    return Inputs(graphs, options).table("cliques", size=size).frame()


def orbits(
    graphs: Any, size: int = 4, *, per: Literal["vertex", "edge"] = "vertex", **options: Unpack[Options]
) -> pd.DataFrame:
    """Count the roles of each vertex or edge in the induced patterns of up to `size` vertices.

    Returns a row for each vertex or edge in the order given, and the orbits in ORCA's numbering.
    """
    inputs = Inputs(graphs, options)
    table = inputs.table("orbits", size=size, per=per)
    return inputs.by_edge(table, directed=False) if per == "edge" else inputs.by_vertex(table)


def count(
    graphs: Any,
    patterns: Any,
    *,
    induced: bool = False,
    mappings: bool = False,
    homomorphisms: bool = False,
    per: Literal["graph", "vertex", "edge"] = "graph",
    root: str | int | None = None,
    **options: Unpack[Options],
) -> pd.DataFrame:
    """Count a pattern, or a list of them: names, families, edge lists as text, files or graphs.

    Returns the columns graph, pattern, mode and count; or, per vertex or edge, a row for each in
    the order given, and a column for each role in each pattern.
    """
    inputs = Inputs(graphs, options)
    table = inputs.table(
        "count",
        *pattern_arguments(patterns, options),
        induced=induced,
        mappings=mappings,
        homomorphisms=homomorphisms,
        per=per,
        root=root,
    )
    if per == "edge":
        return inputs.by_edge(table, options.get("directed", False))
    return inputs.by_vertex(table) if per == "vertex" else _by_pattern(table)


def find(
    graphs: Any, pattern: Any, *, induced: bool = False, limit: int | None = None, **options: Unpack[Options]
) -> pd.DataFrame:
    """List each copy of a pattern once. Returns the column graph, and one for each vertex of the pattern."""
    inputs = Inputs(graphs, options)
    table = inputs.table("find", *pattern_arguments(pattern, options), induced=induced, limit=limit)
    graph, *vertices = map(table.column, table.headings)
    return pd.DataFrame(dict(zip(table.headings, [graph, *inputs.ids(graph, *vertices)], strict=True)), copy=False)


def motifs(
    graphs: Any,
    size: int | None = None,
    *,
    patterns: Any = None,
    samples: int | None = None,
    seed: int | None = None,
    swaps: int | None = None,
    non_induced: bool = False,
    **options: Unpack[Options],
) -> pd.DataFrame:
    """Compare the counts of all patterns up to a size, or of chosen ones, with random graphs of the same degrees.

    Returns the columns graph, pattern, edges, count, mean, sd, z, p, p_lower and profile.
    """
    chosen = [] if patterns is None else pattern_arguments(patterns, options)
    settings = {"size": size, "samples": samples, "seed": seed, "swaps": swaps, "non_induced": non_induced}
    return _by_pattern(Inputs(graphs, options).table("motifs", *chosen, **settings))


def explain(
    patterns: Any,
    graphs: Any = None,
    *,
    induced: bool = False,
    mappings: bool = False,
    homomorphisms: bool = False,
    per: Literal["graph", "vertex", "edge"] = "graph",
    root: str | int | None = None,
    format: Literal["text", "svg"] = "text",
    **options: Unpack[Options],
) -> str:
    """Describe patterns, and the plan by which `count` would count them with the same keywords."""
    settings = {"induced": induced, "mappings": mappings, "homomorphisms": homomorphisms, "per": per, "root": root}
    words = ["explain", *pattern_arguments(patterns, options), *flags({**settings, "format": format})]
    if graphs is not None:
        return output_of(Inputs(graphs, options).job(*words)).decode()
    rest = {name: value for name, value in options.items() if name not in ("vertex_label", "edge_label")}
    return output_of(Job([*words, *option_flags(rest)], [])).decode()


def report(
    graphs: Any,
    output: StrPath,
    size: int | None = None,
    *,
    samples: int | None = None,
    seed: int | None = None,
    swaps: int | None = None,
    sections: int | None = None,
    **options: Unpack[Options],
) -> None:
    """Write a page of motifs, roles and distances to an .html file, or a chart of motifs to an .svg file."""
    settings = {"size": size, "samples": samples, "seed": seed, "swaps": swaps, "sections": sections}
    output_of(Inputs(graphs, options).job("report", output=output, **settings))


def _by_pattern(table: Table) -> pd.DataFrame:
    frame = table.frame()
    if frame["pattern"].dtype.kind == "i":  # such as the triad 300
        frame["pattern"] = frame["pattern"].astype(str)
    return frame
