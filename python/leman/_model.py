"""What the trained models share: they are files of the command line, held in memory."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from leman._options import StrPath
from leman._process import Attachment, Job
from leman._table import Table, fetch


@dataclass(frozen=True, eq=False)
class ModelFile:
    """A trained model."""

    content: bytes = field(repr=False)
    """The model file, which the command line reads and writes too."""

    def save(self, path: StrPath) -> None:
        """Write the model file, whole or not at all."""
        with TemporaryDirectory(dir=Path(path).parent) as folder:
            draft = Path(folder, "model")
            draft.write_bytes(self.content)
            draft.replace(path)

    def _apply(self, job: Job) -> Table:
        return fetch(replace(job, inputs=[Attachment("", [self.content]), *job.inputs]))
