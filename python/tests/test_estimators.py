import multiprocessing
import os
import pickle
from collections import Counter

import networkx as nx
import numpy as np
import pytest
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC

import leman
from leman.kernels import EdgeHistogram, GraphKernel, ShortestPath, VertexHistogram, WeisfeilerLehman


@pytest.fixture
def lists(labelled):
    """The graphs as GraKeL's data sets have them."""
    arcs = [graph.to_directed() for graph in labelled]
    return [[set(g.edges), nx.get_node_attributes(g, "kind"), nx.get_edge_attributes(g, "bond")] for g in arcs]


def vertex_features(graph, colours):
    return colours.values()


def edge_features(graph, colours):
    return [bond for _, _, bond in graph.to_directed().edges(data="bond")]


def path_features(graph, colours):
    return [(colours[u], colours[v], d) for u, row in nx.shortest_path_length(graph) for v, d in row.items() if d]


def length_features(graph, colours):
    return [length for _, _, length in path_features(graph, colours)]


def by_definition(graphs, features, rounds, combine=lambda a, b: a * b):
    counts = []
    for graph in graphs:
        colours, found = nx.get_node_attributes(graph, "kind"), Counter()
        for number in range(rounds + 1):
            found.update((number, feature) for feature in features(graph, colours))
            colours = {v: repr((colours[v], sorted(colours[u] for u in graph[v]))) for v in graph}
        counts.append(found)
    return np.array([[sum(combine(a[key], b[key]) for key in a) for b in counts] for a in counts], dtype=float)


def equal_colours(a, b):
    return sum(x == y for x in a[1].values() for y in b[1].values())


class EqualColours:
    def __init__(self, scale=1):
        self.scale = scale

    def fit_transform(self, graphs):
        self.graphs = graphs
        return self.transform(graphs)

    def transform(self, graphs):
        return np.array([[self.scale * equal_colours(a, b) for b in self.graphs] for a in graphs])


@pytest.mark.filterwarnings("ignore:.*nothing in common")
@pytest.mark.parametrize(
    ("kernel", "definition"),
    [
        (WeisfeilerLehman(n_iter=3), (vertex_features, 3)),
        (WeisfeilerLehman(n_iter=2, base_graph_kernel=EdgeHistogram), (edge_features, 2)),
        (WeisfeilerLehman(n_iter=2, base_graph_kernel=ShortestPath), (path_features, 2)),
        (WeisfeilerLehman(n_iter=1, base_graph_kernel=(ShortestPath, {"with_labels": False})), (length_features, 1)),
        (WeisfeilerLehman(n_iter=2, base_graph_kernel=equal_colours), (vertex_features, 2)),
        (WeisfeilerLehman(n_iter=2, base_graph_kernel=(EqualColours, {"scale": 1})), (vertex_features, 2)),
        (WeisfeilerLehman(n_iter=1, base_graph_kernel=EqualColours()), (vertex_features, 1)),
        (leman.WeisfeilerLehmanOptimalAssignment(n_iter=2), (vertex_features, 2, min)),
        (GraphKernel([{"name": "weisfeiler_lehman", "n_iter": 2}, {"name": "subtree_wl"}]), (vertex_features, 2)),
        (GraphKernel("shortest_path"), (path_features, 0)),
        (VertexHistogram(), (vertex_features, 0)),
    ],
)
def test_kernels_follow_their_definitions(kernel, definition, labelled, lists):
    want = by_definition(labelled, *definition)
    assert np.array_equal(clone(kernel).fit_transform(lists), want)
    lengths = np.sqrt(np.maximum(1, want.diagonal()))
    fitted = pickle.loads(pickle.dumps(clone(kernel).set_params(normalize=True).fit(iter(lists[:20]))))
    assert np.allclose(fitted.transform(lists[20:]), (want / np.outer(lengths, lengths))[20:, :20])
    assert np.array_equal(np.concatenate(fitted.diagonal()), want.diagonal())
    assert np.array_equal(fitted.fit(lists[:5]).diagonal(), want.diagonal()[:5])


def test_nystroem_is_exact_on_its_sample(lists):
    kernel = GraphKernel(["WL", "VH"], Nystroem=8, random_state=1)
    features, sample = kernel.fit_transform(iter(lists)), kernel.component_indices_
    assert features.shape == (30, 8)
    assert np.allclose(features @ features[sample].T, WeisfeilerLehman().fit_transform(lists)[:, sample])


@pytest.mark.parametrize("method", [{"method": "local", "r": 1}, {"k": 2}, {"use_edge_labels": True}])
def test_a_python_base_sees_the_same_sequence(method, labelled):
    kernel = WeisfeilerLehman(n_iter=3, vertex_label="kind", edge_label="bond", **method)
    want = kernel.fit_transform(labelled)
    assert np.array_equal(kernel.set_params(base_graph_kernel=equal_colours).fit_transform(labelled), want)


def test_the_function_agrees(labelled, models_file):
    got = leman.kernel(labelled[:5], labelled, rounds=2, vertex_label="kind")
    assert np.array_equal(got, by_definition(labelled, vertex_features, 2)[:5])
    assert np.array_equal(WeisfeilerLehman().fit_transform(models_file), leman.kernel(models_file))


def test_one_graph_is_not_taken_apart():
    grid = nx.grid_2d_graph(3, 3)
    kernel = WeisfeilerLehman().fit([grid])
    assert kernel.transform(grid) == kernel.transform([grid]) == kernel.fit_transform(grid)


def test_grid_search(lists, labelled):
    y = np.arange(30) % 2
    pipeline = make_pipeline(WeisfeilerLehman(normalize=True), SVC(kernel="precomputed"))
    search = GridSearchCV(pipeline, {"weisfeilerlehman__n_iter": [1, 2]}, cv=2, n_jobs=2, error_score="raise")
    assert search.fit(lists, y).score(lists, y) > 0.6
    pipeline = make_pipeline(leman.SubgraphCounts(), LogisticRegression(max_iter=1000))
    search = GridSearchCV(pipeline, {"subgraphcounts__size": [3, 4]}, cv=2, error_score="raise")
    assert search.fit(labelled, y).score(labelled, y) > 0.6


def test_subgraph_counts(labelled):
    counts = leman.SubgraphCounts(size=3, induced=False).fit(labelled)
    assert counts.get_feature_names_out().tolist() == ["edge", "wedge", "triangle"]
    want = [
        [g.size(), sum(d * (d - 1) // 2 for _, d in g.degree), sum(nx.triangles(g).values()) // 3] for g in labelled
    ]
    assert counts.set_params(size=4).transform(labelled).tolist() == want
    chosen = leman.SubgraphCounts(["a:C", "cycle:3..4"], vertex_label="kind").set_output(transform="pandas")
    frame = chosen.fit_transform(labelled)
    assert frame.columns.tolist() == ["a:C", "cycle:3", "cycle:4"]
    assert frame["a:C"].tolist() == [list(nx.get_node_attributes(g, "kind").values()).count("C") for g in labelled]


@pytest.mark.skipif(os.name == "nt", reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_after_fork(lists):
    kernel = WeisfeilerLehman()
    want = kernel.fit_transform(lists)
    with multiprocessing.get_context("fork").Pool(2) as pool:
        for got in pool.map_async(kernel.transform, [lists, lists]).get(60):
            assert np.array_equal(got, want)


def test_refusals(lists):
    with pytest.raises(NotFittedError):
        WeisfeilerLehman().transform(lists)
    with pytest.raises(ValueError, match="weights"):
        ShortestPath().fit([[{(0, 1): 2.0, (1, 0): 2.0}, {0: "a", 1: "b"}]])
    with pytest.raises(ValueError, match="graph 30 lists an edge one way"):
        WeisfeilerLehman().fit([*lists, [np.eye(3, k=1), dict.fromkeys(range(3), "a")]])
    with pytest.raises(ValueError, match="no kernel 'lovasz_theta'"):
        GraphKernel("lovasz_theta").fit(lists)
    with pytest.raises(TypeError, match="a base kernel is"):
        WeisfeilerLehman(base_graph_kernel=3).fit(lists)
