from types import SimpleNamespace

import igraph
import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from rdkit import Chem

import leman

GRAPH = nx.gnp_random_graph(12, 0.4, seed=3)
GRAPH.add_node(12)
EDGES = np.array(GRAPH.edges)
BOTH_WAYS = np.concatenate([EDGES, EDGES[:, ::-1]])
LABELS = dict.fromkeys(GRAPH, "x")


def triangles(graphs, **options):
    return leman.count(graphs, "triangle", per="vertex", **options).iloc[:, 0]


@pytest.mark.parametrize(
    "graph",
    [
        GRAPH,
        nx.MultiGraph(GRAPH),
        igraph.Graph(n=13, edges=EDGES),
        nx.to_scipy_sparse_array(GRAPH),
        scipy.sparse.dok_matrix(nx.to_numpy_array(GRAPH)),
        scipy.sparse.coo_matrix(nx.to_numpy_array(GRAPH)),
        nx.to_numpy_array(GRAPH),
        nx.to_numpy_array(GRAPH).tolist(),
        nx.to_pandas_adjacency(GRAPH),
        nx.to_dict_of_lists(GRAPH),
        leman.Graph(EDGES, 13),
        SimpleNamespace(edge_index=BOTH_WAYS.T, num_nodes=13),
        [set(map(tuple, BOTH_WAYS.tolist())), LABELS],
        [nx.to_dict_of_dicts(GRAPH), LABELS, {}],
        [nx.to_numpy_array(GRAPH), LABELS],
        [dict.fromkeys(GRAPH.edges, 1.0), LABELS],
    ],
)
def test_each_form_keeps_its_vertices(graph):
    want = nx.triangles(GRAPH)
    assert list(triangles(graph).items()) == list(want.items())
    assert triangles([graph, graph]).loc[1].to_dict() == want


@pytest.mark.parametrize(
    "graph",
    [
        EDGES,
        EDGES.T,
        EDGES.astype(float),
        EDGES.tolist(),
        list(GRAPH.edges),
        [(u, v, 0.5) for u, v in GRAPH.edges],
        iter(GRAPH.edges),
        GRAPH.edges,
        GRAPH.edges(data=True),
        nx.MultiGraph(GRAPH).edges(),
        EDGES.T.tolist(),
        [[u, v, 0.5] for u, v in GRAPH.edges],
        pd.DataFrame(EDGES),
        pd.DataFrame({"id": range(len(EDGES)), "Target": EDGES[:, 1], "Source": EDGES[:, 0]}),
    ],
)
def test_each_form_of_edges(graph):
    assert triangles(graph).to_dict() == {v: count for v, count in nx.triangles(GRAPH).items() if v != 12}


class Batch(SimpleNamespace):
    def to_data_list(self):
        return [SimpleNamespace(edge_index=EDGES.T)] * 3


@pytest.mark.parametrize(
    ("graphs", "edges"),
    [
        ([{0: [1], 1: [0]}, {}, {0: [1, 2]}, {0: [1]}], [1, 0, 2, 1]),
        ([{0: (1,), 1: (0,)}, {0: (1,), 1: (0,)}], [1, 1]),
        ([tuple(nx.path_graph(4).edges), tuple(nx.cycle_graph(3).edges)], [3, 3]),
        ([[(0, 1)], [], [(0, 1), (1, 2)]], [1, 0, 2]),
        ([[np.ones((3, 3)) - np.eye(3)], [{0: [1]}, None, None]], [3, 1]),
        (np.array([[{(0, 1)}, {0: 1, 1: 1}], [set(), {0: 1}]], dtype=object), [1, 0]),
        (Batch(edge_index=EDGES.T), [len(EDGES)] * 3),
        (nx.MultiGraph(nx.grid_2d_graph(3, 3)).edges(), [12]),
        (nx.to_pandas_adjacency(nx.Graph([("a", "b")])), [1]),
    ],
)
def test_collections_are_told_from_graphs(graphs, edges):
    assert leman.info(graphs)["edges"].tolist() == edges


def test_a_pattern_keeps_its_names_and_arcs():
    path = nx.path_graph(4)
    assert leman.count(path, nx.Graph([(1, 0), (1, 2)]), per="vertex", root=1).iloc[:, 0].tolist() == [0, 1, 1, 0]
    assert sorted(leman.find(path, nx.path_graph("abc"))["b"]) == [1, 2]
    inward, chain = nx.DiGraph([(0, 1), (2, 1)]), nx.DiGraph([(0, 1), (1, 2)])
    assert leman.count(inward, [chain, inward], directed=True)["count"].tolist() == [0, 1]
    with pytest.raises(leman.UsageError, match="has arcs"):
        leman.count(inward, chain)
    odd = leman.Graph([(0, 1)], vertex_labels=['a "b"\\', "é\n"], edge_labels=["]"])
    assert leman.count(odd, odd)["count"].tolist() == [1]


def test_vertices_keep_their_names_and_order():
    names = [(0, 1), "007", 7, frozenset([1])]
    graph = nx.complete_graph(names)
    graph.remove_edge(names[0], names[1])
    assert list(triangles(graph).items()) == list(zip(names, [1, 1, 2, 2], strict=True))
    assert {frozenset(row) for row in leman.find(graph, "triangle").iloc[:, 1:].to_numpy()} == {
        frozenset(names[1:]),
        frozenset([names[0], *names[2:]]),
    }
    grid = nx.grid_2d_graph(2, 3)
    assert leman.count(list(grid.edges), "cycle:4")["count"].tolist() == [2]
    long = pd.DataFrame({"a": np.array([2**60, 2**60 + 1], np.int64), "b": np.array([2**60 + 1, 2**63], np.uint64)})
    assert leman.orbits(long).index.tolist() == [2**60, 2**60 + 1, 2**63]


@pytest.mark.parametrize("directed", [False, True])
def test_edge_rows_follow_edge_index(directed):
    index = np.array([[2, 0, 3, 1, 1, 2, 0, 2, 0], [1, 1, 3, 0, 2, 0, 2, 3, 1]])
    data = SimpleNamespace(edge_index=index, num_nodes=6)
    with pytest.warns(leman.Notice):
        rows = leman.count([data, data], "triangle", per="edge", directed=directed)
    assert rows.loc[1].index.tolist() == list(zip(*index, strict=True))
    assert rows.iloc[:, 0].tolist() == 2 * [1, 1, 0, 1, 1, 1, 1, 0, 1]


def test_arcs_get_their_own_rows():
    graph = nx.DiGraph([("a", "b"), ("b", "a"), ("b", "c"), ("c", "a")])
    rows = leman.count(graph, "x>y y>z z>x", per="edge", directed=True)
    assert list(rows.iloc[:, 0].items()) == list(zip(graph.edges, [1, 0, 1, 1], strict=True))
    assert leman.orbits(GRAPH, per="edge").index.tolist() == list(GRAPH.edges)


def test_molecules_have_elements_and_bonds():
    molecules = pd.Series([Chem.MolFromSmiles(text) for text in ("CC(=O)O", "OC(C)=O", "CC(O)O", "c1ccccc1", "C")])
    assert leman.count(molecules, "a:C-[double]-b:O")["count"].tolist() == [1, 1, 0, 0, 0]
    assert leman.count(molecules, Chem.MolFromSmiles("CO"))["count"].tolist() == [1, 1, 2, 0, 0]
    assert leman.unique(molecules)["class"].tolist() == [0, 0, 2, 3, 4]
    assert leman.count(molecules, "a:True", vertex_label="IsAromatic")["count"].tolist() == [0, 0, 0, 6, 0]


def test_direction_and_labels_are_honoured():
    inward, outward = nx.DiGraph([(1, 0), (2, 0)]), nx.DiGraph([(0, 1), (0, 2)])
    for convert in (lambda graph: graph, igraph.Graph.from_networkx, nx.to_scipy_sparse_array):
        assert leman.compare(convert(inward), convert(outward))["verdict"].tolist() == ["different"]
    paths = [leman.Graph([(0, 1), (1, 2)], vertex_labels=kinds) for kinds in ([1, 2, 2], [2.0, 2, True], [2, 1, 2])]
    assert leman.unique(paths)["class"].tolist() == [0, 0, 2]
    features = [SimpleNamespace(edge_index=np.array([[0, 1], [1, 0]]), x=np.eye(2)[rows]) for rows in ([0, 1], [1, 1])]
    assert leman.unique(features)["class"].tolist() == [0, 0]
    assert leman.unique(features, vertex_label="x")["class"].tolist() == [0, 1]


def test_files_and_their_options(tmp_path, karate_file):
    table = tmp_path / "-links.csv"
    table.write_text("from,to,score\n007,7,5\n7,b,5\nb,007,5\nb,c,1\n")
    with pytest.warns(leman.Notice):
        degrees = leman.orbits(table, min_weight=2, weight="score")["o0"]
    assert list(degrees.items()) == [("007", 2), ("7", 2), ("b", 2), ("c", 0)]
    with pytest.warns(leman.Notice):
        assert leman.info(table, where={"from": {"007", "7"}, "score": 5})["edges"].tolist() == [2]
    with pytest.raises(ValueError, match="no value for 'from'"):
        leman.info(table, where={"from": []})
    with pytest.warns(leman.Notice):
        assert leman.info([karate_file, str(table)])["graph"].tolist() == ["karate.txt", "-links.csv"]


def test_read_keeps_ids_labels_and_classes(tmp_path):
    path, classes = tmp_path / "two.txt", tmp_path / "classes.txt"
    path.write_text("t # 0\nv 5 C\nv 6 N\ne 5 6 x\nt # 1\nv 0 O\n")
    classes.write_text("yes\nno\n")
    graphs, y = leman.read(path, classes=classes)
    assert (graphs[0].ids, graphs[0].vertex_labels, graphs[0].edge_labels) == ([5, 6], ["C", "N"], ["x"])
    assert y.tolist() == ["yes", "no"]
    assert leman.hash(graphs)["hash"].tolist() == leman.hash(path)["hash"].tolist()


@pytest.mark.parametrize(
    ("graph", "message"),
    [
        (3, "not int"),
        ([], "no graphs"),
        ([GRAPH, None], "item 1"),
        (np.array([[0, 1], [1, 2]]), "2 by 2"),
        (np.array([[0, -1], [1, 2], [2, 3]]), "not all among"),
        (np.array([[0, 2**40], [1, 2], [2, 3]]), "not all among"),
        (np.array([[0, 0.5], [1, 2], [2, 3]]), "must be integers"),
        ({"a": GRAPH, "b": GRAPH}, "as a list"),
        ({"alice": "bob"}, "neighbours"),
        ([(GRAPH, 0), (GRAPH, 1)], "graphs alone"),
        (pd.DataFrame({"graph": [Chem.MolFromSmiles("C")], "y": ["a"]}), "graphs alone"),
        (pd.DataFrame({"source": [1, 2, 3], "target": ["2", "3", "1"]}), "one type"),
        ([[0, 1, 2], [1, 2, 3]], "may or may not"),
        ([[10, 20, 1.5], [20, 30, 2.5], [30, 40, 1.0]], "may or may not"),
        (SimpleNamespace(edge_index=None, adj_t=object()), "sparse tensor"),
        (leman.Graph([(0, 1)], vertex_labels=[0, "0"]), "would be one"),
        (np.ones((3, 4)), "shape"),
        (scipy.sparse.eye(3, 4), "square"),
        (pd.DataFrame({"a": [1], "b": [2], "c": [3]}), "source="),
        (pd.DataFrame({"a": [1, None], "b": [2, 3]}), "row 1"),
        (pd.DataFrame({"SMILES": ["C"], "y": [1]}), "molecules"),
        ([[(0, 1)], {0: "a"}], "labels are not"),
        (SimpleNamespace(edge_index=np.array([[0], [4]]), num_nodes=3), "not all among"),
    ],
)
def test_bad_graphs_are_refused(graph, message):
    with pytest.raises((TypeError, ValueError), match=message):
        leman.census(graph)


def test_misspelt_options_are_refused():
    with pytest.raises(ValueError, match="'kind'"):
        leman.hash(GRAPH, vertex_label="kind")
    with pytest.raises(TypeError, match="'thread'"):
        leman.hash(GRAPH, thread=1)


@pytest.mark.parametrize("dtype", [object, "string", "category", pd.CategoricalDtype(list("abcde"))])
def test_text_ids_keep_the_order_of_their_rows(dtype):
    frame = pd.DataFrame({"source": list("dcb"), "target": list("bda")}).astype(dtype)
    assert list(leman.orbits(frame)["o0"].items()) == [("d", 2), ("b", 2), ("c", 1), ("a", 1)]
    frame.loc[1, "target"] = None
    with pytest.raises(ValueError, match="row 1"):
        leman.orbits(frame)


@pytest.mark.filterwarnings("ignore::leman.Notice")
def test_a_collection_reads_as_its_graphs_do(labelled):
    multi = nx.MultiGraph([("b", "a", {"bond": 1}), ("a", "b", {"bond": 2}), ("a", "a"), ("c", "b", {"bond": 3})])
    graphs = [
        *labelled[:4],
        nx.Graph(),
        labelled[5].to_directed(),
        multi,
        nx.MultiDiGraph(multi),
        labelled[7].subgraph([2, 0]),
    ]
    spelt = []
    for graph in graphs:
        ids, edges = list(graph), list(graph.edges(data="bond"))
        spelt.append(
            leman.Graph(
                [(ids.index(u), ids.index(v)) for u, v, _ in edges],
                direction="directed" if graph.is_directed() else "undirected",
                vertex_labels=[kind for _, kind in graph.nodes(data="kind")],
                edge_labels=[bond for _, _, bond in edges],
                ids=ids,
            )
        )
    for given in (graphs, [spelt[0], *graphs[1:]]):
        assert leman.colors(given, vertex_label="kind", edge_label="bond").equals(leman.colors(spelt))
        assert leman.orbits(given, per="edge").equals(leman.orbits(spelt, per="edge"))


@pytest.mark.skipif(pd.__version__ < "3", reason="needs pandas' own type of text")
@pytest.mark.parametrize("option", [("mode.string_storage", "python"), ("future.infer_string", False)])
def test_texts_do_not_need_arrow(option):
    want = leman.census([GRAPH, GRAPH]).to_numpy().tolist()
    with pd.option_context(*option):
        assert leman.census([GRAPH, GRAPH]).to_numpy().tolist() == want
