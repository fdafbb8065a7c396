"""The keywords that several functions share. Each is the command line's flag of that name."""

import os
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, Literal, TypedDict, get_type_hints

import pandas as pd

from leman._process import Attachment, flags

StrPath = str | os.PathLike[str]

GraphValues = Iterable[Hashable] | StrPath | None
"""A value for each graph, such as its class, or a file of them."""


class Options(TypedDict, total=False):
    """The keywords that every function takes."""

    threads: int | None
    directed: bool
    vertex_label: str | None
    edge_label: str | None
    source: Hashable | None
    target: Hashable | None
    # The rest are for files.
    input_format: str | None
    delimiter: str | None
    header: bool | None
    where: Mapping[str, object] | None
    min_weight: float | None
    weight: str | None
    labels: StrPath | None
    vertex_id: str | None


class ViewOptions(Options, total=False):
    """The keywords of the functions that honour all that a graph declares."""

    no_labels: bool
    undirected: bool


class MethodOptions(ViewOptions, total=False):
    """The keywords of the functions that run a Weisfeiler-Leman test."""

    method: str | None
    k: int | None
    r: int | None
    rounds: int | None
    sweep: bool
    global_: bool


class KernelOptions(MethodOptions, total=False):
    """The keywords that choose a kernel."""

    base: str | None
    use_edge_labels: bool
    method_rounds: int | None


class LearningOptions(KernelOptions, total=False):
    """The keywords of the functions that train a support vector machine."""

    cost: float | Sequence[float] | None
    class_weight: Mapping[Hashable, float] | Literal["balanced"] | None
    fix_rounds: bool
    max_iterations: int | None
    seed: int | None


_KNOWN = frozenset(get_type_hints(LearningOptions))
_FLAG_NAMES = {"k": "dimension", "r": "radius", "global_": "global"}


def option_flags(options: Mapping[str, Any]) -> list[str]:
    """Spell these keywords as flags. The binary refuses those that its command does not use."""
    if unknown := sorted(set(options) - _KNOWN):
        raise TypeError(f"unexpected keyword argument {unknown[0]!r}")
    given = {_FLAG_NAMES.get(name, name): _flag_value(value) for name, value in options.items()}
    given["no_header"] = given.get("header") is False
    given["labels"] = given.get("labels") and os.path.abspath(given["labels"])
    return flags(given)


def _flag_value(value: Any) -> Any:
    if isinstance(value, Mapping):  # several values for one key repeat the flag
        if empty := [key for key, some in value.items() if not _several(some)]:
            raise ValueError(f"there is no value for {empty[0]!r}")
        return [f"{key}={item}" for key, some in value.items() for item in _several(some)]
    return _several(value) if pd.api.types.is_list_like(value) else value


def _several(value: Any) -> list[Any]:
    return list(value) if pd.api.types.is_list_like(value) else [value]


def values_flag(flag: str, heading: str, values: GraphValues) -> list[str | Attachment]:
    """Return the flag, if any, that gives each graph a value."""
    if not isinstance(values, Iterable) or isinstance(values, str):
        return [] if values is None else [f"{flag}={values}"]
    return [Attachment(f"{flag}=", [pd.Series(list(values), name=heading).to_csv(index_label="graph").encode()])]


def threads_for(n_jobs: int | None) -> int | None:
    """Turn scikit-learn's n_jobs into threads. None and -1 both give all cores."""
    return n_jobs if n_jobs and n_jobs > 0 else None


def is_path(data: Any) -> bool:
    """Tell whether data names a file."""
    return isinstance(data, str | os.PathLike)
