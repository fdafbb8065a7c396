import inspect
import re
import subprocess
from typing import get_args, get_type_hints

import pytest

import leman
from leman.__main__ import BINARY

NAMESAKES = (
    "census cliques colors compare count distance evaluate explain find hash info kernel motifs orbits report unique"
)
FUNCTIONS = {name: getattr(leman, name) for name in NAMESAKES.split()} | {
    "features": leman.kernel_features,
    "train": leman.classify.train,
    "predict": leman.classify.Model.predict,
    "insig train": leman.insig.train,
    "insig predict": leman.insig.Model.predict,
}
KEYWORDS = {"dimension": "k", "radius": "r", "global": "global_", "no_header": "header", "patterns": "pattern"}


@pytest.mark.parametrize("command", FUNCTIONS)
def test_each_flag_is_a_keyword(command):
    text = subprocess.check_output([BINARY, *command.split(), "--help"], text=True).partition("Flags:")[2]
    flags = {flag.replace("-", "_") for flag in re.findall(r"^ +(?:-\w, )?--([a-z-]+)", text, re.MULTILINE)}
    assert "threads" in flags
    flags -= {"help", "output", "format", "shard"}  # results are returned, and leman.dask makes shards
    if command in ("kernel", "features"):
        flags.remove("classes")  # for the format libsvm
    function = FUNCTIONS[command]
    [options] = get_args(get_type_hints(function)["options"])
    keywords = {*inspect.signature(function).parameters, *get_type_hints(options)}
    assert {KEYWORDS.get(flag, flag) for flag in flags} <= {KEYWORDS.get(name, name) for name in keywords}
