"""Turns other libraries' graphs into arrays. They are known by their attributes, so none is imported."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from leman import _grakel as grakel
from leman import _plain_graphs as plain
from leman._batch import Batch
from leman._graph import Graph
from leman._networkx import from_networkx


@dataclass(frozen=True)
class Choice:
    """The attributes or columns that hold labels and ends."""

    vertex_label: str | None = None
    edge_label: str | None = None
    source: Hashable | None = None
    target: Hashable | None = None


def convert(data: Any, choice: Choice, *, labels_optional: bool = False) -> tuple[Batch, bool]:
    """Return the graphs in some data, and whether it is one graph and not a collection."""
    items, single = members(data)
    if not items:
        raise ValueError("there are no graphs; for one without edges, give leman.Graph([], vertices)")
    batch = _alike(items, choice) or Batch.of(
        [_member(item, None if single else position, choice) for position, item in enumerate(items)]
    )
    for option, name, found in (
        ("vertex_label", choice.vertex_label, batch.vertex_labels is not None),
        ("edge_label", choice.edge_label, batch.edge_labels is not None or 0 in batch.rows),
    ):
        if name is not None and not labels_optional and not found:
            raise ValueError(f"no graph has the attribute {name!r} that {option} names")
    return batch, single


def _alike(items: list[Any], choice: Choice) -> Batch | None:
    """Read graphs all at once, if they share one of the common forms."""
    kinds = set(map(type, items))
    if kinds == {Graph}:
        return Batch.of(items)
    if all(hasattr(kind, "adjacency") for kind in kinds):
        return from_networkx(items, choice.vertex_label, choice.edge_label)
    return grakel.from_data_set(items) if kinds <= {list, tuple} else None


def members(data: Any) -> tuple[list[Any], bool]:
    """Return the graphs in some data as they are, and whether it is one graph and not a collection."""
    if isinstance(data, Iterator):
        data = list(data)
    if hasattr(type(data), "to_data_list"):  # a batch of PyG
        return data.to_data_list(), False
    if isinstance(data, np.ndarray) and data.dtype == object and data.size and isinstance(data.flat[0], _STRUCTURES):
        return data.tolist(), False  # NumPy makes rows of GraKeL's lists
    if _converter(data, member=False):
        return [data], True
    if isinstance(data, str | bytes) or not (isinstance(data, Iterable) or hasattr(data, "__getitem__")):
        raise TypeError(f"leman takes a graph, a collection of graphs or paths, not {type(data).__name__}")
    return list(data), False


_STRUCTURES = (set, dict, list, np.ndarray)


def _member(item: Any, position: int | None, choice: Choice) -> Graph:
    one = _converter(item, member=position is not None)
    if one is None:
        hint = "; RDKit gives None for a molecule that it cannot parse" if item is None else ""
        raise TypeError(f"item {position} of the collection is {type(item).__name__}, not a graph{hint}")
    try:
        return one(item, choice)
    except (TypeError, ValueError) as error:
        if position is not None:
            error.args = (f"graph {position}: {error}",)
        raise


def _converter(data: Any, *, member: bool) -> Callable[[Any, Choice], Graph] | None:
    """Return the function that reads data as one graph. A member of a collection can be nothing else."""
    if grakel.recognises(data, member=member):
        return lambda graph, _: grakel.from_grakel(graph)
    if isinstance(data, Graph):
        return lambda graph, _: graph
    if isinstance(data, pd.DataFrame):
        return _from_frame
    if isinstance(data, pd.Series) or hasattr(type(data), "to_data_list"):
        return None
    for attribute, converter in _BY_ATTRIBUTE:
        if hasattr(type(data), attribute):
            return converter
    if hasattr(data, "edge_index") and not hasattr(data, "indices"):  # PyG's data sets have both
        return _from_pyg
    if hasattr(data, "shape"):
        return _from_array if len(data.shape) == 2 else None
    if isinstance(data, Mapping) or type(data).__module__ == "networkx.classes.reportviews":
        return lambda graph, _: plain.from_pairs(graph)
    if not isinstance(data, list | tuple | Set):
        return None
    first = next(iter(data), None)
    if plain.is_row(first):
        return lambda rows, _: plain.from_rows(rows)
    return (lambda pairs, _: plain.from_pairs(pairs)) if plain.is_edge(first) or (member and not data) else None


def _from_networkx(graph: Any, choice: Choice) -> Graph:
    return next(iter(from_networkx([graph], choice.vertex_label, choice.edge_label)))


def _from_igraph(graph: Any, choice: Choice) -> Graph:
    def values(items: Any, name: str | None) -> Any:
        return items[name] if name in items.attributes() else None

    return Graph(
        np.fromiter(chain.from_iterable(graph.get_edgelist()), dtype=np.uint32).reshape(-1, 2),
        graph.vcount(),
        direction="directed" if graph.is_directed() else "undirected",
        vertex_labels=values(graph.vs, choice.vertex_label),
        edge_labels=values(graph.es, choice.edge_label),
        ids=values(graph.vs, "name"),
    )


def _from_molecule(molecule: Any, choice: Choice) -> Graph:
    # Indexing is several times faster than RDKit's iterators.
    atoms = [molecule.GetAtomWithIdx(i) for i in range(molecule.GetNumAtoms())]
    bonds = [molecule.GetBondWithIdx(i) for i in range(molecule.GetNumBonds())]

    def values(items: Sequence[Any], name: str) -> list[str]:
        if items and hasattr(items[0], "Get" + name):
            return [str(getattr(item, "Get" + name)()) for item in items]
        if not all(item.HasProp(name) for item in items):
            raise ValueError(f"{name!r} is neither a property of every atom or bond, nor a method such as GetSymbol")
        return [item.GetProp(name) for item in items]

    edge_labels = values(bonds, choice.edge_label or "BondType")
    return Graph(
        [(bond.GetBeginAtomIdx(), bond.GetEndAtomIdx()) for bond in bonds],
        len(atoms),
        direction="undirected",
        vertex_labels=values(atoms, choice.vertex_label or "Symbol"),
        edge_labels=edge_labels if choice.edge_label else [label.lower() for label in edge_labels],
    )


def _from_pyg(data: Any, choice: Choice) -> Graph:
    def array(name: str | None) -> Any:
        value = getattr(data, name, None) if name else None
        return value.detach().cpu().numpy() if value is not None and hasattr(value, "detach") else value

    edges = array("edge_index")
    if edges is None and any(getattr(data, name, None) is not None for name in ("adj_t", "adj")):
        raise ValueError("the edges are in a sparse tensor; give the data before ToSparseTensor, with its edge_index")
    return Graph(
        [] if edges is None else np.asarray(edges).T,
        getattr(data, "num_nodes", None),
        direction="unless symmetric",
        vertex_labels=array(choice.vertex_label),
        edge_labels=array(choice.edge_label),
    )


def _from_array(data: Any, _: Choice) -> Graph:
    return plain.from_array(np.asarray(data.detach().cpu() if hasattr(data, "detach") else data))


def _from_frame(frame: pd.DataFrame, choice: Choice) -> Graph:
    if choice.source is None and _is_adjacency(frame):
        graph = plain.from_matrix(frame.to_numpy())
        graph.ids = list(frame.columns)
        return graph
    ends = frame[_end_columns(list(frame.columns), choice)]
    if (
        len({pd.api.types.is_numeric_dtype(end.head(100).astype(object).infer_objects()) for _, end in ends.items()})
        > 1
    ):
        raise ValueError("one column of ends holds numbers and the other does not; give both one type")
    numbers, ids = _factorized(ends)
    if (missing := np.flatnonzero(numbers < 0)).size:
        raise ValueError(f"row {frame.index[missing[0] // 2]!r} of the data frame lacks an end of its edge")
    if ids.dtype == object:
        plain.refuse_graphs(ids)
    labels = frame[choice.edge_label].tolist() if choice.edge_label in frame.columns else None
    return Graph(numbers.reshape(-1, 2), edge_labels=labels, ids=ids)


def _factorized(ends: pd.DataFrame) -> tuple[NDArray[np.intp], Any]:
    """Number the ends as they first appear, row by row. A missing one gets -1."""
    if ends.dtypes.nunique() > 1:  # NumPy would make floats of both, and round long ids
        ends = ends.astype(object)
    if all(isinstance(dtype, np.dtype) for dtype in ends.dtypes):
        return pd.factorize(ends.to_numpy().ravel())
    # Texts and categories stay in pandas' own arrays, since NumPy would need an object for each end.
    by_column, ids = pd.concat([end for _, end in ends.items()]).factorize()
    by_row = by_column.reshape(2, -1).T.ravel()
    numbers, order = pd.factorize(by_row)
    if isinstance(ids, pd.CategoricalIndex):
        ids = ids.astype(ids.categories.dtype)
    return np.where(by_row < 0, -1, numbers), ids.take(order[order >= 0])


def _is_adjacency(frame: pd.DataFrame) -> bool:
    """Two edges under the default headings 0 and 1 are square too."""
    numbered_pairs = frame.columns.equals(pd.RangeIndex(2)) and not frame.isin([0, 1]).all(axis=None)
    return frame.index.equals(frame.columns) and not numbered_pairs


def _end_columns(columns: list[Hashable], choice: Choice) -> list[Hashable]:
    if choice.source is not None or choice.target is not None:
        if choice.source not in columns or choice.target not in columns:
            raise ValueError(f"source and target must both be among the columns {columns}")
        return [choice.source, choice.target]
    by_name = {str(column).lower(): column for column in columns}
    for source, target in (("source", "target"), ("from", "to"), ("src", "dst")):
        if source in by_name and target in by_name:
            return [by_name[source], by_name[target]]
    if any("smiles" in name for name in by_name):
        raise ValueError("this is a table of molecules; give [Chem.MolFromSmiles(text) for text in its column]")
    if len(columns) != 2:
        raise ValueError(f"name the ends of the edges among the columns {columns}, with source= and target=")
    return columns


_BY_ATTRIBUTE: tuple[tuple[str, Callable[[Any, Choice], Graph]], ...] = (
    ("adjacency", _from_networkx),
    ("get_edgelist", _from_igraph),
    ("GetBondWithIdx", _from_molecule),
    ("tocoo", lambda matrix, _: plain.from_matrix(matrix)),
)
