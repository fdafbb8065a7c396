"""Weisfeiler-Leman kernels as scikit-learn transformers, under GraKeL's names and parameters."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils import check_random_state
from sklearn.utils.validation import check_is_fitted

from leman._batch import Batch
from leman._convert import Choice, convert, members
from leman._custom_base import CustomKernel, Matrix
from leman._grakel import refuse_other_meanings
from leman._options import is_path, threads_for
from leman._process import Attachment, Job, flags
from leman._read import read
from leman._table import fetch


class Kernel(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """What the kernels share. `transform` compares graphs with those that `fit` was given.

    Args:
        n_jobs: The number of threads. By default, all cores.
        verbose: Accepted for GraKeL's sake; nothing is printed.
        normalize: Whether to return cosines.
        vertex_label: The attribute that holds labels in networkx, igraph or PyG graphs.
        edge_label: The same for edges.
    """

    _transformed: bytes | None = None

    def __init__(
        self,
        n_jobs: int | None = None,
        normalize: bool = False,
        verbose: bool = False,
        *,
        vertex_label: str | None = None,
        edge_label: str | None = None,
    ) -> None:
        self.n_jobs, self.normalize, self.verbose = n_jobs, normalize, verbose
        self.vertex_label, self.edge_label = vertex_label, edge_label

    def _settings(self) -> dict[str, object] | CustomKernel:
        """Return the flags of `leman kernel`, or a kernel that runs in Python."""
        raise NotImplementedError

    def fit(self, X: Any, y: Any = None) -> Self:
        """Keep the graphs that later ones are compared with."""
        graphs = self._keep(X)
        if isinstance(self.settings_, CustomKernel):
            self.settings_.fit_transform(list(graphs), normalize=False)  # which finds the diagonal
        return self

    def fit_transform(self, X: Any, y: Any = None) -> Matrix:
        """Fit, and return the square matrix of the graphs with each other."""
        graphs = self._keep(X)
        if isinstance(self.settings_, CustomKernel):
            return self.settings_.fit_transform(list(graphs), self.normalize)
        return self._run(self.graphs_, *flags({**self.settings_, "normalize": bool(self.normalize)}))

    def transform(self, X: Any) -> Matrix:
        """Return a row for each of these graphs, with a column for each fitted one."""
        check_is_fitted(self)
        graphs = self._graphs(X)
        if isinstance(self.settings_, CustomKernel):
            return self.settings_.transform(list(graphs), self.normalize)
        self._transformed = packed = b"".join(graphs.packed())
        words = flags({**self.settings_, "normalize": bool(self.normalize)})
        return self._run(packed, *words, Attachment("--against=", [self.graphs_]))

    def diagonal(self) -> Matrix | tuple[Matrix, Matrix]:
        """Return each fitted graph's value with itself, not normalised.

        After `transform`, as in GraKeL, it is a pair: those, and the same for the graphs of the last call.
        """
        check_is_fitted(self)
        if isinstance(self.settings_, CustomKernel):
            return self.settings_.diagonal()
        words = flags({**self.settings_, "diagonal": True})
        fitted = self._run(self.graphs_, *words).ravel()
        return fitted if self._transformed is None else (fitted, self._run(self._transformed, *words).ravel())

    def _keep(self, data: Any) -> Batch:
        self.settings_, self._transformed = self._settings(), None
        graphs = self._graphs(data)
        if not isinstance(self.settings_, CustomKernel):
            self.graphs_ = b"".join(graphs.packed())
        return graphs

    def _items(self, data: Any) -> list[Any]:
        """Return the graphs one by one, as they were given or as files hold them."""
        items = [data] if is_path(data) else members(data)[0]
        if items and all(map(is_path, items)):
            return read(items, vertex_label=self.vertex_label, edge_label=self.edge_label)[0]
        return items

    def _graphs(self, data: Any) -> Batch:
        items = self._items(data)
        graphs, _ = convert(items, Choice(self.vertex_label, self.edge_label))
        base = self.settings_.get("base") if isinstance(self.settings_, dict) else None
        refuse_other_meanings(items, graphs, lengths=base == "shortest-path")
        return graphs

    def _run(self, graphs: bytes, *words: str | Attachment) -> Matrix:
        job = Job(["kernel", *words, *flags({"threads": threads_for(self.n_jobs)})], ["-"], [graphs])
        return np.asarray(fetch(job, unsaid="edge labels are left out").counts, dtype=np.float64)


class VertexHistogram(Kernel):
    """Counts the pairs of vertices with equal labels."""

    def __init__(
        self,
        n_jobs: int | None = None,
        normalize: bool = False,
        verbose: bool = False,
        sparse: bool | str = "auto",
        *,
        vertex_label: str | None = None,
        edge_label: str | None = None,
    ) -> None:
        super().__init__(n_jobs, normalize, verbose, vertex_label=vertex_label, edge_label=edge_label)
        self.sparse = sparse

    def _settings(self) -> dict[str, object]:
        return {"base": "vertex", "rounds": 0}


class EdgeHistogram(VertexHistogram):
    """Counts the pairs of edges with equal labels, each edge in both directions."""

    def _settings(self) -> dict[str, object]:
        return {"base": "edge-label", "rounds": 0}


class ShortestPath(Kernel):
    """Counts the pairs of shortest paths with equal lengths and, `with_labels`, equally labelled ends."""

    def __init__(
        self,
        n_jobs: int | None = None,
        normalize: bool = False,
        verbose: bool = False,
        with_labels: bool = True,
        algorithm_type: str = "auto",
        *,
        vertex_label: str | None = None,
        edge_label: str | None = None,
    ) -> None:
        super().__init__(n_jobs, normalize, verbose, vertex_label=vertex_label, edge_label=edge_label)
        self.with_labels, self.algorithm_type = with_labels, algorithm_type

    def _settings(self) -> dict[str, object]:
        return {"base": "shortest-path", "rounds": 0, "no_labels": not self.with_labels}


class WeisfeilerLehman(Kernel):
    """Sums a base kernel over the labels and the colours of `n_iter` rounds of refinement.

    Args:
        base_graph_kernel: VertexHistogram, EdgeHistogram or ShortestPath, alone or in a tuple with
            a dictionary of parameters; a name that `leman kernel --base` takes; a class of your own
            with `fit_transform` and `transform`; or a function of two graphs.
        method: The colouring, with its `k` and `r`, as for `leman.colors`.
        use_edge_labels: Whether refinement sees the labels of edges.
    """

    def __init__(
        self,
        n_jobs: int | None = None,
        verbose: bool = False,
        normalize: bool = False,
        n_iter: int = 5,
        base_graph_kernel: Any = VertexHistogram,
        *,
        method: str = "wl",
        k: int | None = None,
        r: int | None = None,
        use_edge_labels: bool = False,
        vertex_label: str | None = None,
        edge_label: str | None = None,
    ) -> None:
        super().__init__(n_jobs, normalize, verbose, vertex_label=vertex_label, edge_label=edge_label)
        self.n_iter, self.base_graph_kernel = n_iter, base_graph_kernel
        self.method, self.k, self.r, self.use_edge_labels = method, k, r, use_edge_labels

    def _settings(self) -> dict[str, object] | CustomKernel:
        coloring = {"method": self.method, "k": self.k, "r": self.r}
        base = self.base_graph_kernel or VertexHistogram
        base, parameters = base if isinstance(base, tuple | list) else (base, {})
        if getattr(base, "__module__", "").startswith("grakel."):
            base = _BASES.get(base.__name__, base)
        if isinstance(base, str):
            own: dict[str, object] = {"base": base}
        elif base in _BASES.values():
            own = base(**parameters)._settings()
        else:
            return CustomKernel(base, parameters, self.n_iter, coloring, self.use_edge_labels)
        if own.pop("no_labels", False):  # such a base kernel does not see the colours
            return CustomKernel(base, parameters, self.n_iter, coloring, self.use_edge_labels)
        refinement = {"method": self.method, "dimension": self.k, "radius": self.r}
        return {**own, **refinement, "rounds": self.n_iter, "use_edge_labels": self.use_edge_labels}


class WeisfeilerLehmanOptimalAssignment(Kernel):
    """The best matching of vertices, by the number of rounds in which their colours agree."""

    def __init__(
        self,
        n_jobs: int | None = None,
        verbose: bool = False,
        normalize: bool = False,
        n_iter: int = 5,
        sparse: bool = False,
        *,
        vertex_label: str | None = None,
        edge_label: str | None = None,
    ) -> None:
        super().__init__(n_jobs, normalize, verbose, vertex_label=vertex_label, edge_label=edge_label)
        self.n_iter, self.sparse = n_iter, sparse

    def _settings(self) -> dict[str, object]:
        return {"base": "assignment", "rounds": self.n_iter}


_BASES: dict[str, type[Kernel]] = {kind.__name__: kind for kind in (VertexHistogram, EdgeHistogram, ShortestPath)}

_NAMED: dict[str, type[Kernel]] = {
    **dict.fromkeys(["vertex_histogram", "subtree_wl", "VH", "ST-WL"], VertexHistogram),
    **dict.fromkeys(["edge_histogram", "EH"], EdgeHistogram),
    **dict.fromkeys(["shortest_path", "SP"], ShortestPath),
    **dict.fromkeys(["weisfeiler_lehman", "WL"], WeisfeilerLehman),
    **dict.fromkeys(["weisfeiler_lehman_optimal_assignment", "WL-OA"], WeisfeilerLehmanOptimalAssignment),
}


class GraphKernel(Kernel):
    """Chooses one of the other kernels by name, as in `[{"name": "WL", "n_iter": 3}, "shortest_path"]`.

    Args:
        Nystroem: A number of graphs, or True for 100, to draw by `random_state` when fitting. The
            result is then that many features, whose dot products approximate the kernel.
    """

    Nystroem: int = False  # an earlier release's pickles have neither
    _whitening: Matrix | None = None

    def __init__(
        self,
        kernel: str | Mapping[str, Any] | Sequence[str | Mapping[str, Any]] = "shortest_path",
        normalize: bool = False,
        verbose: bool = False,
        n_jobs: int | None = None,
        random_state: object = None,
        Nystroem: int = False,
        *,
        vertex_label: str | None = None,
        edge_label: str | None = None,
    ) -> None:
        super().__init__(n_jobs, normalize, verbose, vertex_label=vertex_label, edge_label=edge_label)
        self.kernel, self.random_state, self.Nystroem = kernel, random_state, Nystroem

    def fit(self, X: Any, y: Any = None) -> Self:
        """Keep the graphs that later ones are compared with, or a sample of them."""
        self._whitening = None
        if self.Nystroem is False:
            return super().fit(X)
        if not isinstance(self.Nystroem, int | np.integer) or self.Nystroem < -1:
            raise ValueError(f"Nystroem must be a number of graphs, True or False, not {self.Nystroem!r}")
        items = self._items(X)
        size = 100 if self.Nystroem is True or self.Nystroem <= 0 else self.Nystroem
        self.component_indices_ = check_random_state(self.random_state).permutation(len(items))[:size]
        left, values, right = np.linalg.svd(super().fit_transform([items[i] for i in self.component_indices_]))
        self._whitening = (left / np.sqrt(np.maximum(values, 1e-12))) @ right
        return self

    def fit_transform(self, X: Any, y: Any = None) -> Matrix:
        """Fit, and return the square matrix of the graphs with each other, or their features."""
        self._whitening = None
        if self.Nystroem is False:
            return super().fit_transform(X)
        items = self._items(X)
        return self.fit(items).transform(items)

    def transform(self, X: Any) -> Matrix:
        """Return a row for each of these graphs."""
        matrix = super().transform(X)
        return matrix if self._whitening is None else matrix @ self._whitening.T

    def _settings(self) -> dict[str, object] | CustomKernel:
        chosen: Any = None
        for entry in reversed([self.kernel] if isinstance(self.kernel, str | Mapping) else self.kernel):
            parameters: dict[str, Any] = {"name": entry} if isinstance(entry, str) else dict(entry)
            name = parameters.pop("name", None)
            if name not in _NAMED:
                raise ValueError(f"leman has no kernel {name!r}; it has {', '.join(_NAMED)}")
            if parameters.pop("as_attributes", False):
                raise ValueError("leman's kernels compare labels, and not vectors of attributes")
            if misplaced := {"vertex_label", "edge_label"} & set(parameters):
                raise ValueError(f"give {misplaced.pop()} to GraphKernel itself")
            if chosen:
                parameters["base_graph_kernel"] = chosen
            chosen = (_NAMED[name], parameters)
        kernel: Kernel = chosen[0](**chosen[1])
        return kernel._settings()
