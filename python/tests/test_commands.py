import math
import os
import signal
import subprocess
import sys
import time
from collections import Counter

import networkx as nx
import numpy as np
import psutil
import pytest

import leman


def test_counts_agree_with_networkx(labelled):
    census = leman.census(labelled, 3)
    assert census.query("pattern == 'triangle'")["induced"].tolist() == [
        sum(nx.triangles(graph).values()) // 3 for graph in labelled
    ]
    cliques = leman.cliques(labelled[1])
    assert dict(zip(cliques["size"], cliques["count"], strict=True)) == Counter(
        map(len, nx.enumerate_all_cliques(labelled[1]))
    )
    assert leman.orbits(labelled, 5)["o0"].tolist() == [degree for graph in labelled for _, degree in graph.degree]
    both = leman.count(labelled, ["cycle:4", nx.cycle_graph(4)])["count"].to_numpy().reshape(-1, 2)
    squares = [sum(len(cycle) == 4 for cycle in nx.simple_cycles(graph, 4)) for graph in labelled]
    assert both.T.tolist() == [squares, squares]
    assert len(leman.find(labelled, "cycle:4")) == sum(squares)
    assert leman.find(labelled, "clique:12").empty


def test_triads_agree_with_networkx():
    graph = nx.gnp_random_graph(12, 0.3, seed=1, directed=True)
    census = leman.census(graph, 3, directed=True, disconnected=True).query("vertices == 3")
    assert dict(zip(census["pattern"], census["induced"], strict=True)) == nx.triadic_census(graph)
    assert leman.count(graph, "300", directed=True)["pattern"].tolist() == ["300"]


def test_large_integers_are_exact():
    assert leman.cliques(nx.complete_graph(80))["count"].tolist() == [math.comb(80, k) for k in range(1, 81)]
    leaves = 130_000  # the 4-stars need 64 bits, one more than int64 has
    star = np.column_stack([np.zeros(leaves, int), np.arange(1, leaves + 1)])
    assert leman.count(star, ["star:4", "star:9"], per="vertex").iloc[0].tolist().count(math.comb(leaves, 4)) == 1
    assert leman.count(star, "star:9")["count"][0] == math.comb(leaves, 9)
    assert leman.census(star, 3)["induced"].dtype == np.int64


def test_refinement():
    hexagon, triangles = nx.cycle_graph(6), nx.disjoint_union(nx.cycle_graph(3), nx.cycle_graph(3))
    assert leman.hash([hexagon, triangles])["hash"].nunique() == 1
    assert leman.hash([hexagon, triangles], method="local", k=1, r=1, global_=True)["hash"].nunique() == 2
    assert leman.compare([hexagon, triangles], method="wl")["verdict"].tolist() == ["undecided"]
    assert leman.compare(hexagon, [triangles, hexagon])[["b", "verdict"]].to_numpy().tolist() == [
        [0, "different"],
        [1, "isomorphic"],
    ]
    colors = leman.colors(nx.path_graph("abcd"))["color"]
    assert colors["a"] == colors["d"] != colors["b"] == colors["c"]


def test_findings(karate_file):
    motifs = leman.motifs(nx.karate_club_graph(), 3, samples=50, seed=2).set_index("pattern")
    assert motifs.loc["triangle", "count"] == 45
    assert motifs["count"].dtype == np.int64
    assert motifs.loc["triangle", "z"] == pytest.approx((45 - motifs["mean"]["triangle"]) / motifs["sd"]["triangle"])
    graphs = [nx.karate_club_graph(), nx.florentine_families_graph(), leman.read(karate_file)[0][0]]
    pairs, matrix = leman.distance(graphs), leman.distance(graphs, matrix=True)
    assert pairs["distance"].tolist() == matrix.to_numpy()[np.triu_indices(3, 1)].tolist()
    assert matrix.loc[0, 2] == pytest.approx(0)
    assert matrix.loc[0, 1] > 1


def test_evaluate(models_file):
    graphs, classes = leman.read(models_file, classes=models_file.with_name("models-classes.txt"))
    from_files = leman.evaluate(models_file, models_file.with_name("models-classes.txt"), rounds=1)
    assert leman.evaluate(graphs, classes, rounds=1).equals(from_files)
    assert from_files["accuracy"].iloc[-1] > 70


def test_learning_options(labelled, tmp_path):
    y, fixed = [-1, 1] * 15, {"rounds": 1, "fix_rounds": True, "vertex_label": "kind"}
    folds = leman.evaluate(labelled, y, folds=np.arange(30) // 10, per_fold=True, cost=(1, 10), **fixed)
    assert folds["fold"].tolist() == ["0", "1", "2", "all"]
    assert set(folds["c"][:3]) <= {1, 10}
    leman.classify.train(labelled, y, cost=1000, class_weight={-1: 2}, **fixed).save(tmp_path / "model")
    model = leman.classify.load(tmp_path / "model")
    assert model.predict(labelled, vertex_label="kind")["prediction"].tolist() == y
    assert len(model.predict(labelled[0], explain=2, vertex_label="kind")) == 2


def test_features_multiply_to_the_kernel(labelled, tmp_path):
    gram, columns = leman.kernel(labelled, rounds=2), tmp_path / "columns.tsv"
    train = leman.kernel_features(labelled, rounds=2, write_vocabulary=columns)
    test = leman.kernel_features(labelled[:4], rounds=2, vocabulary=columns)
    assert np.array_equal((test @ train.T).toarray(), gram[:4])
    assert np.array_equal(leman.kernel(labelled, rounds=2, diagonal=True), gram.diagonal())


def test_a_mapping_has_the_callers_names():
    a, b = nx.Graph([("x", "y"), ("y", "z")]), nx.Graph([(7, 8), (7, 9)])
    rows = leman.compare(a, [nx.cycle_graph(3), b], mapping=True)
    assert rows["verdict"].tolist() == ["different"] + 3 * ["isomorphic"]
    assert rows["image"].isna().tolist() == [True, False, False, False]
    mapping = dict(zip(rows["vertex"][1:], rows["image"][1:], strict=True))
    assert nx.utils.edges_equal(nx.relabel_nodes(a, mapping).edges, b.edges)


def test_explain_and_report(tmp_path):
    assert "house" in leman.explain("house")
    assert "<svg" in leman.explain(nx.cycle_graph(4), nx.karate_club_graph(), format="svg")
    leman.report(nx.karate_club_graph(), tmp_path / "page.html", 3, samples=10)
    assert "triangle" in (tmp_path / "page.html").read_text()


def test_insig(labelled, tmp_path):
    model = leman.insig.train(labelled, "triangle", seed=1)
    assert model.scores["mae"].tolist() == [0, 0, 0]
    model.save(tmp_path / "model")
    with pytest.warns(leman.Notice, match="out of range"):
        rows = leman.insig.load(tmp_path / "model").predict(nx.karate_club_graph(), per="vertex", check=True)
    assert rows["estimate"].to_dict() == rows["exact"].to_dict() == nx.triangles(nx.karate_club_graph())
    assert not rows["in_range"].any()
    assert model.predict(labelled[1])["in_range"].all()


def test_messages_spare_texts_that_look_like_flags(tmp_path):
    (tmp_path / "run -k 3.txt").write_text("a b\nb c\nc d e\n")
    with pytest.raises(leman.LemanError, match=r"run -k 3\.txt:3: .* give `source` and `target`"):
        leman.census(tmp_path / "run -k 3.txt")
    with pytest.raises(leman.UsageError, match="a-b b -p c"):
        leman.count([(0, 1)], "a-b b -p c")


def test_errors_and_notices_carry_the_message(tmp_path):
    with pytest.raises(leman.UsageError, match=r"^`size` must be from 2 to 6, not 9$"):
        leman.census([(0, 1)], 9)
    with pytest.raises(leman.UsageError, match=r"has arcs; add `directed=True`$"):
        leman.count([(0, 1)], "a>b")
    with pytest.raises(leman.UsageError, match=r"^this function does not take `k`$"):
        leman.census([(0, 1)], k=2)
    (tmp_path / "bad.txt").write_text("1 2\n3\n")
    with pytest.raises(leman.LemanError, match=r"bad\.txt:2: 2 fields expected"):
        leman.census(tmp_path / "bad.txt")
    with pytest.warns(leman.Notice, match="^dropped 1 self-loop$") as caught:
        leman.census([(0, 0), (0, 1)])
    assert caught[0].filename == __file__


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_the_child_ends_with_the_call(name):
    endless = "import leman, numpy; leman.motifs(numpy.ones((60, 60)), 5, samples=10**9, threads=1)"
    with subprocess.Popen([sys.executable, "-c", endless], stderr=subprocess.PIPE) as python:
        [child] = wait_for(lambda: [p for p in psutil.Process(python.pid).children() if p.name() == "leman"])
        wait_for(lambda: child.cpu_times().user > 0.05)
        python.send_signal(getattr(signal, name))
        assert (b"KeyboardInterrupt" in python.stderr.read()) == (name == "SIGINT")

    def ended():
        try:
            return child.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    wait_for(ended)


def test_the_command_line_is_bundled():
    printed = subprocess.check_output([sys.executable, "-m", "leman", "--version"], text=True)
    assert leman.__version__ in printed
