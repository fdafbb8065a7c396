"""InSig, the learned counter. Its results are estimates; `leman.count` gives counts."""

from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal, Unpack

import pandas as pd

from leman._inputs import Inputs
from leman._model import ModelFile
from leman._options import Options, StrPath
from leman._patterns import pattern_arguments
from leman._table import fetch


@dataclass(frozen=True, eq=False)
class Model(ModelFile):
    """A trained counter of one pattern, from `train` or `load`."""

    scores: pd.DataFrame | None = None
    """After training, the columns split, graphs, mae and exact."""

    def predict(
        self, graphs: Any, *, per: Literal["graph", "vertex"] = "graph", check: bool = False, **options: Unpack[Options]
    ) -> pd.DataFrame:
        """Return estimate and in_range for each graph or vertex and, with `check`, the exact count."""
        inputs = Inputs(graphs, options)
        table = self._apply(inputs.job("insig", "predict", per=per, check=check))
        frame = inputs.by_vertex(table) if per == "vertex" else table.frame()
        return frame.assign(in_range=frame["in_range"] == "true")


def load(path: StrPath) -> Model:
    """Read a model file. It is checked when it is used."""
    return Model(Path(path).read_bytes())


def train(
    graphs: Any,
    pattern: Any,
    *,
    induced: bool = False,
    seed: int | None = None,
    preset: Literal["default", "paper"] = "default",
    epochs: int | None = None,
    learning_rate: float | None = None,
    own_graphs_only: bool = False,
    baselines: bool = False,
    curve: StrPath | None = None,
    **options: Unpack[Options],
) -> Model:
    """Learn to count a pattern, on graphs that are split 80/10/10 in their order."""
    with TemporaryDirectory(prefix="leman-") as folder:
        file = Path(folder, "model")
        job = Inputs(graphs, options).job(
            "insig",
            "train",
            *pattern_arguments(pattern, options),
            output=file,
            induced=induced,
            seed=seed,
            preset=preset,
            epochs=epochs,
            learning_rate=learning_rate,
            own_graphs_only=own_graphs_only,
            baselines=baselines,
            curve=curve,
        )
        scores = fetch(job, unsaid="trained ").frame()
        return Model(file.read_bytes(), scores)
