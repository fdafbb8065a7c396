"""The commands that tell graphs apart, or measure how alike they are."""

from collections.abc import Hashable, Iterable
from dataclasses import replace
from typing import Any, Unpack

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from leman._inputs import Inputs, MethodOptions, Options, StrPath, is_path
from leman._process import Attachment, UsageError
from leman._table import fetch


def hash(graphs: Any, **options: Unpack[MethodOptions]) -> pd.DataFrame:
    """Give each graph a 128-bit invariant. Returns the columns graph, hash and version."""
    return Inputs(graphs, options).table("hash").frame()


def colors(graphs: Any, **options: Unpack[MethodOptions]) -> pd.DataFrame:
    """Colour the vertices, comparably between graphs and runs. Returns color and version for each."""
    inputs = Inputs(graphs, options)
    return inputs.by_vertex(inputs.table("colors"))


def compare(graphs: Any, others: Any = None, *, pairs: bool = False, **options: Unpack[MethodOptions]) -> pd.DataFrame:
    """Tell whether graphs are isomorphic or, given a method, whether that tells them apart.

    Compares each of `graphs` with each of `others`; or else each two of `graphs`; or, with `pairs`,
    the first with the second, the third with the fourth, and so on. Returns a, b, verdict and by.
    """
    job = Inputs(graphs, options).job("compare", pairs=pairs)
    if others is not None:
        job = replace(job, inputs=[*job.inputs, *Inputs(others, options).arguments()])
        if len(job.inputs) != 2:
            raise UsageError("with others, each side is graphs in memory or one file")
    return fetch(job).frame()


def unique(graphs: Any, **options: Unpack[MethodOptions]) -> pd.DataFrame:
    """Sort graphs into exact isomorphism classes. Returns graph, and as class the first one like it."""
    return Inputs(graphs, options).table("unique").frame()


def distance(graphs: Any, method: str = "gcd-11", *, matrix: bool = False, **options: Unpack[Options]) -> pd.DataFrame:
    """Measure how far apart each two graphs are: by gcd-11, gcd-73, gdda or gdda-geometric.

    Returns the columns a, b and distance, or a square matrix.
    """
    table = Inputs(graphs, options).table("distance", method=method, matrix=matrix)
    if matrix:
        return pd.DataFrame(table.counts, index=table.column("graph"), columns=table.column("graph"), copy=False)
    return table.frame()


def kernel(
    graphs: Any,
    against: Any = None,
    *,
    base: str = "vertex",
    normalize: bool = False,
    use_edge_labels: bool = False,
    **options: Unpack[MethodOptions],
) -> NDArray[Any]:
    """Return the Gram matrix of a Weisfeiler-Leman kernel: of `graphs` with each other, or with `against`.

    It is float64, unless a value needs more than 53 bits; it then holds exact integers.
    """
    train = [] if against is None else Inputs(against, options).arguments("--against=")
    if len(train) > 1:
        raise UsageError("against is graphs in memory or one file")
    settings = {"base": base, "normalize": normalize, "use_edge_labels": use_edge_labels}
    return np.asarray(Inputs(graphs, options).table("kernel", *train, **settings).counts)


def evaluate(
    graphs: Any,
    classes: Iterable[Hashable] | StrPath | None = None,
    *,
    base: str = "vertex",
    use_edge_labels: bool = False,
    seed: int | None = None,
    repeats: int | None = None,
    **options: Unpack[MethodOptions],
) -> pd.DataFrame:
    """Cross-validate a support vector machine on a kernel. Scores are percentages; the last row is the mean."""
    given: list[str | Attachment] = []
    if is_path(classes):
        given.append(f"--classes={classes}")
    elif isinstance(classes, Iterable):
        given.append(
            Attachment("--classes=", [pd.Series(list(classes), name="class").to_csv(index_label="graph").encode()])
        )
    settings = {"base": base, "use_edge_labels": use_edge_labels, "seed": seed, "repeats": repeats}
    return fetch(Inputs(graphs, options).job("evaluate", *given, **settings), unsaid="skipped the header").frame()
