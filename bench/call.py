"""Times one call of the Python package, for bench's studies of growth.

Usage: python call.py EXPRESSION FILE
The expression starts with a name of the package. In it, `graphs` is the file as a user would hold it in
memory: an array of edges, a data frame if the ids are text, or a list of graphs.
"""

import sys
import time
from typing import Any

import pandas as pd

import leman


def load(path: str) -> Any:
    """Read an edge list or a graph6 file."""
    if path.endswith(".g6"):
        return leman.read(path)[0]
    edges = pd.read_csv(path, sep=r"\s+", comment="#", header=None)
    return edges.to_numpy() if pd.api.types.is_integer_dtype(edges[0]) else edges


if __name__ == "__main__":
    names = {"leman": leman, "graphs": load(sys.argv[2])}
    leman.hash([(0, 1)])  # the first call imports modules
    started = time.perf_counter()
    eval("leman." + sys.argv[1], names)
    print(f"seconds: {time.perf_counter() - started:.9f}")
