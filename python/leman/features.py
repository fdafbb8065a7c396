"""A scikit-learn transformer from graphs to their subgraph counts."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, TransformerMixin, clone
from sklearn.utils.validation import check_is_fitted

from leman._graph import Graph
from leman._inputs import Inputs
from leman._options import Options, threads_for
from leman._patterns import pattern_arguments
from leman._process import Unsaid
from leman._table import Table, fetch


class SubgraphCounts(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Describe each graph by exact counts of patterns.

    Args:
        patterns: As for `leman.count`. By default, all connected ones of up to `size` vertices.
        size: The size of that census.
        induced: Whether copies are induced.
        directed: Whether edges are arcs.
        vertex_label: The attribute that holds the labels of vertices.
        edge_label: The same for edges.
        n_jobs: The number of threads. By default, all cores.
    """

    def __init__(
        self,
        patterns: Any = None,
        size: int = 4,
        induced: bool = True,
        directed: bool = False,
        vertex_label: str | None = None,
        edge_label: str | None = None,
        n_jobs: int | None = None,
    ) -> None:
        self.patterns, self.size, self.induced, self.directed = patterns, size, induced, directed
        self.vertex_label, self.edge_label, self.n_jobs = vertex_label, edge_label, n_jobs

    def fit(self, X: Any, y: Any = None) -> Self:
        """Check the parameters and name the features, which do not depend on the graphs."""
        self.fitted_ = clone(self)  # so that later changes of parameters wait for the next fit
        blank = Graph([], 1, vertex_labels=[""])
        self.names_ = self.fitted_._table(blank, unsaid="").column("pattern").astype(str).astype(object)
        return self

    def transform(self, X: Any) -> NDArray[Any]:
        """Return a row of counts for each graph: int64, or Python's integers if some need more."""
        check_is_fitted(self)
        column = int(self.fitted_.patterns is None and not self.fitted_.induced)
        return np.ascontiguousarray(self.fitted_._table(X).counts[:, column]).reshape(-1, len(self.names_))

    def get_feature_names_out(self, input_features: Sequence[str] | None = None) -> NDArray[np.object_]:
        """Return the patterns' names."""
        check_is_fitted(self)
        return np.asarray(self.names_)

    def _table(self, graphs: Any, unsaid: Unsaid = ()) -> Table:
        options = Options(directed=self.directed, vertex_label=self.vertex_label, edge_label=self.edge_label)
        inputs = Inputs(graphs, {**options, "threads": threads_for(self.n_jobs)})
        if self.patterns is None:
            return fetch(inputs.job("census", size=self.size), unsaid=unsaid)
        return fetch(
            inputs.job("count", *pattern_arguments(self.patterns, options), induced=self.induced), unsaid=unsaid
        )
