import contextlib
import threading
import time

import networkx as nx
import numpy as np
import psutil
import pytest
from distributed import Client, LocalCluster

import leman
import leman.dask


@pytest.fixture(scope="module")
def client():
    cluster = LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)
    with cluster, Client(cluster) as client:
        yield client


def test_shards_give_the_single_run(client, labelled, karate_file):
    graph = nx.relabel_nodes(nx.powerlaw_cluster_graph(200, 4, 0.5, seed=1), "v{}".format)

    def results():
        return [
            leman.census(graph, 5),
            leman.cliques(karate_file),
            leman.orbits(graph, per="edge"),
            leman.count(labelled, ["a:C-b", nx.cycle_graph(5)], per="vertex", vertex_label="kind"),
            leman.hash(graph),
        ]

    kernel = leman.WeisfeilerLehman(normalize=True, vertex_label="kind")
    want, square = results(), kernel.fit_transform(labelled)
    done = len(client.get_task_stream())
    with leman.dask.sharded(client, shards=3):
        assert all(a.equals(b) for a, b in zip(results(), want, strict=True))
        assert np.array_equal(kernel.fit_transform(labelled), square)
        assert np.array_equal(kernel.transform(labelled[:2]), square[:2])
        with pytest.raises(leman.UsageError, match="`size` must be"):
            leman.census(graph, 9)
    assert len(client.get_task_stream()) > done


def test_relative_paths_are_the_clients(client, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "query.txt").write_text("a b\nb c\nc a\n")
    with leman.dask.sharded(client):
        assert leman.count(nx.complete_graph(5), "query.txt")["count"].tolist() == [10]


def test_a_killed_worker_changes_nothing(client):
    graph = nx.gnp_random_graph(600, 0.15, seed=1)
    workers, killed, finished = [w.pid for w in client.cluster.workers.values()], [], threading.Event()

    def kill_a_busy_worker():
        while not killed and not finished.is_set():
            for worker in map(psutil.Process, workers):
                with contextlib.suppress(psutil.NoSuchProcess):
                    if not killed and any(child.name() == "leman" for child in worker.children()):
                        worker.kill()
                        killed.append(worker.pid)
            time.sleep(0.002)

    killer = threading.Thread(target=kill_a_busy_worker)
    killer.start()
    try:
        with leman.dask.sharded(client, shards=8):
            got = leman.orbits(graph, 5)
    finally:
        finished.set()
        killer.join()
    assert killed
    assert got.equals(leman.orbits(graph, 5))
