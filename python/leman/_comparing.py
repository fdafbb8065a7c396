"""The commands that tell graphs apart, or measure how alike they are."""

from dataclasses import replace
from io import BytesIO
from typing import Any, Unpack

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from leman._inputs import Inputs
from leman._options import (
    GraphValues,
    KernelOptions,
    LearningOptions,
    MethodOptions,
    Options,
    StrPath,
    ViewOptions,
    values_flag,
)
from leman._process import UsageError, output_of
from leman._table import fetch


def hash(graphs: Any, **options: Unpack[MethodOptions]) -> pd.DataFrame:
    """Give each graph a 128-bit invariant. Returns the columns graph, hash and version."""
    return Inputs(graphs, options).table("hash").frame()


def colors(graphs: Any, **options: Unpack[MethodOptions]) -> pd.DataFrame:
    """Colour the vertices, comparably between graphs and runs. Returns color and version for each."""
    inputs = Inputs(graphs, options)
    return inputs.by_vertex(inputs.table("colors"))


def compare(
    graphs: Any, others: Any = None, *, pairs: bool = False, mapping: bool = False, **options: Unpack[MethodOptions]
) -> pd.DataFrame:
    """Tell whether graphs are isomorphic or, given a method, whether that tells them apart.

    Compares each of `graphs` with each of `others`; or else each two of `graphs`; or, with `pairs`,
    the first with the second, the third with the fourth, and so on. Returns a, b, verdict and by. With
    `mapping`, isomorphic graphs get a row for each vertex of a, with its image in b.
    """
    first = second = Inputs(graphs, options)
    job = first.job("compare", pairs=pairs, mapping=mapping)
    if others is not None:
        if pairs:
            raise UsageError("`pairs` is for one collection; leave out `others`")
        second = Inputs(others, options)
        job = replace(job, inputs=[*job.inputs, *second.arguments()])
        if len(job.inputs) != 2:
            raise UsageError("with others, each side is graphs in memory or one file")
    frame = fetch(job).frame()
    if mapping:
        frame["vertex"], frame["image"] = (
            _ids(first, frame["a"], frame["vertex"]),
            _ids(second, frame["b"], frame["image"]),
        )
    return frame


def _ids(inputs: Inputs, graph: "pd.Series[Any]", vertex: "pd.Series[Any]") -> "pd.Series[Any]":
    """Name the vertices of a mapping as the caller does. Graphs that have none get a missing value."""
    mapped = vertex[vertex != ""]
    if inputs.graphs is None:
        return mapped
    [ids] = inputs.ids(graph[mapped.index].to_numpy(dtype=np.int64), mapped.to_numpy(dtype=np.int64))
    return pd.Series(ids, index=mapped.index, dtype=object)


def unique(graphs: Any, **options: Unpack[ViewOptions]) -> pd.DataFrame:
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
    normalize: bool = False,
    diagonal: bool = False,
    **options: Unpack[KernelOptions],
) -> NDArray[Any]:
    """Return the Gram matrix of a Weisfeiler-Leman kernel: of `graphs` with each other, or with `against`.

    It is float64, unless a value needs more than 53 bits; it then holds exact integers. With
    `diagonal`, it is only the vector of each graph's value with itself.
    """
    train = [] if against is None else Inputs(against, options).arguments("--against=")
    if len(train) > 1:
        raise UsageError("`against` is graphs in memory or one file")
    matrix = Inputs(graphs, options).table("kernel", *train, normalize=normalize, diagonal=diagonal).counts
    return matrix.ravel() if diagonal else matrix


def kernel_features(
    graphs: Any,
    *,
    normalize: bool = False,
    vocabulary: StrPath | None = None,
    write_vocabulary: StrPath | None = None,
    **options: Unpack[KernelOptions],
) -> Any:
    """Return the command `features` as a SciPy CSR array, whose rows' dot products are the kernel.

    The file `write_vocabulary` defines each column. Give it as `vocabulary` to put other graphs in the same columns.
    """
    from scipy import io

    settings = {"normalize": normalize, "vocabulary": vocabulary, "write_vocabulary": write_vocabulary}
    text = output_of(Inputs(graphs, options).job("features", format="mtx", **settings))
    return io.mmread(BytesIO(text), spmatrix=False).tocsr()


def evaluate(
    graphs: Any,
    classes: GraphValues = None,
    *,
    repeats: int | None = None,
    folds: GraphValues = None,
    inner_folds: int | None = None,
    per_fold: bool = False,
    **options: Unpack[LearningOptions],
) -> pd.DataFrame:
    """Cross-validate a support vector machine on a kernel. Scores are percentages; the last row is the mean."""
    given = [*values_flag("--classes", "class", classes), *values_flag("--folds", "fold", folds)]
    job = Inputs(graphs, options).job("evaluate", *given, repeats=repeats, inner_folds=inner_folds, per_fold=per_fold)
    return fetch(job, unsaid="skipped the header").frame()
