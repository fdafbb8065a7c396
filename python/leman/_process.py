"""Runs the binary. A library loaded into Python would hang after fork(); a child process cannot."""

import os
import re
import subprocess
import sys
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from types import FrameType
from typing import IO

from leman.__main__ import BINARY

Content = Sequence[bytes | memoryview]
"""The bytes of a file, in pieces, so that large arrays need not be copied to be joined."""

Unsaid = str | tuple[str, ...]
"""The beginnings of the notices that a caller need not hear. The empty one stands for all."""

_OWN_FILE = re.compile(r"^(stdin|.*leman-\w+.argument\d+)(:\d+)?: ")
"""Starts a message about a file that the caller never saw."""


class LemanError(Exception):
    """A command failed. The message is leman's own."""


class UsageError(LemanError, ValueError):
    """A command refused its arguments."""


class Notice(UserWarning):
    """Something that leman dropped, merged or skipped, or wants known about a result."""


@dataclass(frozen=True)
class Attachment:
    """An argument that is a prefix followed by the path of a file with some content."""

    prefix: str
    content: Content


@dataclass(frozen=True)
class Job:
    """One run of the binary."""

    flags: Sequence[str | Attachment]
    """The command's name, and then its flags."""
    inputs: Sequence[str | Attachment]
    stdin: Content = field(default=())
    folder: str | None = None
    """The working directory, which relative paths start from."""


def flags(values: Mapping[str, object]) -> list[str]:
    """Spell keyword arguments as flags. None and False are left out, and a list is repeated."""
    words = []
    for name, value in values.items():
        flag = "--" + name.replace("_", "-")
        if value is True:
            words.append(flag)
        elif value is not None and value is not False:
            words += [f"{flag}={item}" for item in (value if isinstance(value, list) else [value])]
    return words


@contextmanager
def run(job: Job) -> Iterator[tuple[IO[bytes], list[str]]]:
    """Give a job's standard output, as a file at its start, and its notices."""
    with ExitStack() as stack:
        # Files, unlike pipes, need no thread to drain them, and tell their size in advance.
        stdin, stdout, stderr = (stack.enter_context(TemporaryFile()) for _ in range(3))
        stdin.writelines(job.stdin)
        stdin.seek(0)
        command = [BINARY, *_spelled([*job.flags, "--", *job.inputs], stack)]
        # With LEMAN_PARENT, the child ends even if this process is killed outright.
        environment = {**os.environ, "LEMAN_PARENT": str(os.getpid())}
        child = subprocess.Popen(command, stdin=stdin, stdout=stdout, stderr=stderr, env=environment, cwd=job.folder)
        try:
            status = child.wait()
        finally:
            child.kill()
            child.wait()
        stdout.seek(0)
        stderr.seek(0)
        messages = ("\n" + stderr.read().decode(errors="replace")).split("\nleman: ")
        messages = [_OWN_FILE.sub("", message.strip()) for message in messages if message.strip()]
        if status != 0:
            raise _failure(status, messages)
        yield stdout, messages


def output_of(job: Job, *, unsaid: Unsaid = ()) -> bytes:
    """Run a job, raise its notices as warnings, and return what it prints."""
    with run(job) as (output, notices):
        printed = output.read()
    warn(notices, unsaid)
    return printed


def _spelled(arguments: Sequence[str | Attachment], stack: ExitStack) -> Iterator[str]:
    folder = None
    for position, argument in enumerate(arguments):
        if isinstance(argument, str):
            yield argument
            continue
        folder = folder or stack.enter_context(TemporaryDirectory(prefix="leman-"))
        path = Path(folder, f"argument{position}")
        with path.open("wb") as file:
            file.writelines(argument.content)
        yield f"{argument.prefix}{path}"


def _failure(status: int, messages: list[str]) -> LemanError:
    if status < 0 or not messages:
        return LemanError(f"leman was ended with status {status}; it may have run out of memory")
    cause, hint, _ = messages[-1].partition("\nRun 'leman")
    return UsageError(cause.replace("unknown flag:", "this function does not take")) if hint else LemanError(cause)


def warn(notices: Sequence[str], unsaid: Unsaid = ()) -> None:
    """Raise notices as warnings of the nearest caller outside this package."""
    level = 1
    frame: FrameType | None = sys._getframe()
    while frame and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    for notice in notices:
        if not notice.startswith(unsaid):
            warnings.warn(notice, Notice, stacklevel=level)
