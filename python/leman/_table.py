"""Fetches a command's table, in the layout that internal/table/arrays.go describes."""

import json
import os
import re
from collections.abc import Callable, Collection
from contextvars import ContextVar
from dataclasses import dataclass, replace
from functools import cached_property
from importlib import import_module
from itertools import compress, pairwise
from typing import IO, Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from leman._process import Job, Unsaid, run, warn

_MAPPED_CELLS = 1 << 22
"""A matrix this large is mapped, which saves a copy but keeps a file descriptor as long as it lives."""

delegate: ContextVar[Callable[[Job], Job]] = ContextVar("delegate", default=lambda job: job)
"""May do a job's work elsewhere, and returns the job that prints its table here."""


@dataclass
class _Texts:
    """The texts that a table's cells refer to."""

    bounds: NDArray[np.int64]
    utf8: bytes

    @cached_property
    def objects(self) -> NDArray[np.object_]:
        texts = (self.utf8[start:end].decode() for start, end in pairwise(self.bounds.tolist()))
        return np.fromiter(texts, dtype=object, count=len(self.bounds) - 1)

    @cached_property
    def array(self) -> Any:
        """In pandas' own type. If it keeps that in Arrow, no Python string is made."""
        dtype: Any = pd.Series([""]).dtype
        if getattr(dtype, "storage", None) != "pyarrow":
            return pd.array(self.objects, dtype=dtype, copy=False)
        arrow = import_module("pyarrow")
        buffers = arrow.py_buffer(self.bounds.astype(np.int64, copy=False)), arrow.py_buffer(self.utf8)
        return pd.array(arrow.LargeStringArray.from_buffers(len(self.bounds) - 1, *buffers), dtype=dtype)


@dataclass
class Table:
    """A command's results as one matrix, beside the columns that say what each row is about."""

    headings: list[str]
    _is_count: list[bool]
    _kinds: list[str]
    _count_cells: NDArray[np.int64]
    _key_cells: NDArray[np.int64]
    _texts: _Texts

    @property
    def count_headings(self) -> list[str]:
        """The headings of the matrix."""
        return list(compress(self.headings, self._is_count))

    @property
    def counts(self) -> NDArray[Any]:
        """The matrix, of a command whose results are all integers or all reals."""
        wider = set(compress(self._kinds, self._is_count)) - {"integers"}
        return self._decoded(self._count_cells, wider.pop() if wider else "integers")

    def column(self, heading: str) -> NDArray[Any]:
        """Return one column."""
        return self._decoded(*self._cells(self.headings.index(heading)))

    def classes(self, heading: str) -> NDArray[Any]:
        """Return a column of classes: as integers if they all are, such as -1 and 1."""
        column = self.column(heading)
        whole = column.dtype == object and all(re.fullmatch(r"0|-?[1-9][0-9]{0,17}", text) for text in set(column))
        return column.astype(np.int64) if whole else column

    def frame(self, *, without: Collection[str] = (), index: "pd.Index[Any] | None" = None) -> pd.DataFrame:
        """Return the columns, in the command's order."""
        columns: dict[str, Any] = {}
        for position, heading in enumerate(self.headings):
            if heading not in without:
                cells, kind = self._cells(position)
                all_texts = kind == "texts" and cells.max() < 0
                columns[heading] = self._texts.array.take(~cells) if all_texts else self._decoded(cells, kind)
        return pd.DataFrame(columns, index=index, copy=False)

    def _cells(self, position: int) -> tuple[NDArray[np.int64], str]:
        is_count = self._is_count[position]
        matrix = self._count_cells if is_count else self._key_cells
        return matrix[:, self._is_count[:position].count(is_count)], self._kinds[position]

    def _decoded(self, cells: NDArray[np.int64], kind: str) -> NDArray[Any]:
        if kind in ("integers", "reals"):
            return cells.view("<f8") if kind == "reals" else cells
        decoded, referring = np.empty(cells.shape, dtype=object), cells < 0
        texts, numbers = self._texts.objects[~cells[referring]], cells[~referring]
        if kind == "texts":
            decoded[referring], decoded[~referring] = texts, numbers.astype(str)
        else:
            decoded[referring], decoded[~referring] = np.fromiter(map(int, texts), dtype=object), numbers
        return decoded


def fetch(job: Job, *, unsaid: Unsaid = ()) -> Table:
    """Run a job, and raise its notices as warnings."""
    return fetch_all(job, unsaid=unsaid)[0]


def fetch_all(job: Job, *, unsaid: Unsaid = ()) -> list[Table]:
    """Do the same for a job that prints several tables."""
    job = delegate.get()(job)
    tables: list[Table] = []
    with run(replace(job, flags=[*job.flags, "--format=arrays"])) as (output, notices):
        end = output.seek(0, os.SEEK_END)
        while end:
            table, end = _decode(output, end)
            tables.insert(0, table)
    warn(notices, unsaid)
    return tables


def _decode(file: IO[bytes], end: int) -> tuple[Table, int]:
    """Return the table that ends at an offset, and where it starts."""
    file.seek(end - 8)
    length = int.from_bytes(file.read(8), "little")
    layout_start = file.seek(end - 8 - length)
    layout = json.loads(file.read(length))
    rows, headings, is_count = layout["rows"], layout["columns"], layout["is_count"]

    def matrix(offset: int, columns: int) -> NDArray[np.int64]:
        if rows * columns >= _MAPPED_CELLS:
            return np.asarray(np.memmap(file, dtype="<i8", mode="c", offset=offset, shape=(rows, columns)))
        file.seek(offset)
        return np.fromfile(file, dtype="<i8", count=rows * columns).reshape(rows, columns)

    bounds_start = file.seek(layout_start - layout["text_bytes"] - 8 * (layout["texts"] + 1))
    texts = _Texts(np.frombuffer(file.read(8 * (layout["texts"] + 1)), dtype="<i8"), file.read(layout["text_bytes"]))
    start, counts = bounds_start - 8 * rows * len(headings), sum(is_count)
    cells = matrix(start, counts), matrix(start + 8 * rows * counts, len(headings) - counts)
    return Table(headings, is_count, layout["kinds"], *cells, texts), start
