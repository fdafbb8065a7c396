"""leman tells what a graph is made of: exact subgraph counts, Weisfeiler-Leman tests and kernels.

Each function runs the command of its name in the bundled binary, on one graph or a whole
collection, and returns that command's table as a data frame.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from leman import classify as classify
    from leman import dask as dask
    from leman import insig as insig
    from leman._comparing import colors as colors
    from leman._comparing import compare as compare
    from leman._comparing import distance as distance
    from leman._comparing import evaluate as evaluate
    from leman._comparing import hash as hash
    from leman._comparing import kernel as kernel
    from leman._comparing import kernel_features as kernel_features
    from leman._comparing import unique as unique
    from leman._counting import census as census
    from leman._counting import cliques as cliques
    from leman._counting import count as count
    from leman._counting import explain as explain
    from leman._counting import find as find
    from leman._counting import info as info
    from leman._counting import motifs as motifs
    from leman._counting import orbits as orbits
    from leman._counting import report as report
    from leman._graph import Graph as Graph
    from leman._process import LemanError as LemanError
    from leman._process import Notice as Notice
    from leman._process import UsageError as UsageError
    from leman._read import read as read
    from leman.features import SubgraphCounts as SubgraphCounts
    from leman.kernels import EdgeHistogram as EdgeHistogram
    from leman.kernels import GraphKernel as GraphKernel
    from leman.kernels import ShortestPath as ShortestPath
    from leman.kernels import VertexHistogram as VertexHistogram
    from leman.kernels import WeisfeilerLehman as WeisfeilerLehman
    from leman.kernels import WeisfeilerLehmanOptimalAssignment as WeisfeilerLehmanOptimalAssignment

    __version__: str
else:
    # Names are imported on first use, so that the command line starts without pandas, and
    # scikit-learn and Dask stay optional.
    _HOMES = {
        "_comparing": "colors compare distance evaluate hash kernel kernel_features unique",
        "_counting": "census cliques count explain find info motifs orbits report",
        "_graph": "Graph",
        "_process": "LemanError Notice UsageError",
        "_read": "read",
        "features": "SubgraphCounts",
        "kernels": "EdgeHistogram GraphKernel ShortestPath VertexHistogram WeisfeilerLehman "
        "WeisfeilerLehmanOptimalAssignment",
    }
    _HOME_OF = {name: home for home, names in _HOMES.items() for name in names.split()}
    _MODULES = ("classify", "dask", "features", "insig", "kernels")

    def __getattr__(name: str) -> object:
        if name == "__version__":
            return import_module("importlib.metadata").version("leman")
        if name in _MODULES:
            return import_module(f"leman.{name}")
        if name not in _HOME_OF:
            raise AttributeError(f"module 'leman' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"leman.{_HOME_OF[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return [*_HOME_OF, *_MODULES]
