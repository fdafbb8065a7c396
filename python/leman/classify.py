"""Classifiers of graphs that can be saved, and that the command line uses too."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Unpack

import pandas as pd

from leman._inputs import Inputs
from leman._model import ModelFile
from leman._options import GraphValues, LearningOptions, Options, StrPath, values_flag
from leman._process import output_of


class Model(ModelFile):
    """A support vector machine with its kernel, from `train` or `load`."""

    def predict(self, graphs: Any, *, explain: int | None = None, **options: Unpack[Options]) -> pd.DataFrame:
        """Return graph, prediction and score; with `explain`, for each of that many weightiest substructures.

        Classes come back as integers if they all are, and otherwise as text.
        """
        table = self._apply(Inputs(graphs, options).job("predict", explain=explain))
        return table.frame().assign(prediction=table.classes("prediction"))


def load(path: StrPath) -> Model:
    """Read a model file. It is checked when it is used."""
    return Model(Path(path).read_bytes())


def train(graphs: Any, classes: GraphValues = None, **options: Unpack[LearningOptions]) -> Model:
    """Train on a normalised kernel. The rounds and C are chosen by cross-validation, unless they are fixed."""
    with TemporaryDirectory(prefix="leman-") as folder:
        file = Path(folder, "model")
        job = Inputs(graphs, options).job("train", *values_flag("--classes", "class", classes), output=file)
        output_of(job, unsaid=("skipped the header", "trained on "))
        return Model(file.read_bytes())
