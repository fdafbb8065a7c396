"""Spreads leman's long commands over a Dask cluster, which schedules the shards and retries them."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from distributed import Client, get_client

from leman._process import Attachment, Job, run, warn
from leman._table import delegate

_SHARDED = frozenset({"census", "cliques", "count", "orbits", "kernel"})


@contextmanager
def sharded(client: Client | None = None, shards: int | None = None) -> Iterator[None]:
    """Within the block, run census, cliques, count, orbits and the kernels in shards.

    Results are those of a single run. Workers need leman installed, and to see any files under the
    same paths. Each shard takes one thread, unless the call gives `threads`.

    Args:
        client: By default, the current one.
        shards: By default, one for each thread of the cluster.
    """
    cluster = client or get_client()
    if shards is not None and shards < 1:
        raise ValueError(f"shards must be at least 1, not {shards}")
    previous = delegate.set(lambda job: _spread(job, cluster, shards) if _can_shard(job) else job)
    try:
        yield
    finally:
        delegate.reset(previous)


def _can_shard(job: Job) -> bool:
    return job.flags[0] in _SHARDED and "--diagonal" not in job.flags


def _spread(job: Job, client: Client, shards: int | None) -> Job:
    """Run a job's shards, and return the job that merges their parts."""
    shards = shards or max(1, sum(client.nthreads().values()))
    # Scattered data would be lost with its worker. A task's argument stays with the scheduler.
    whole = client.submit(_identity, _picklable(job), pure=False)
    futures = client.map(_part, [whole] * shards, range(1, shards + 1), [shards] * shards, pure=False)
    try:
        results = client.gather(futures)
    finally:
        client.cancel([whole, *futures])
    warn(results[0][1])
    return Job(["merge"], [Attachment("", [part]) for part, _ in results])


def _picklable(job: Job) -> Job:
    def joined(argument: str | Attachment) -> str | Attachment:
        return argument if isinstance(argument, str) else replace(argument, content=[b"".join(argument.content)])

    return Job(list(map(joined, job.flags)), list(map(joined, job.inputs)), [b"".join(job.stdin)], os.getcwd())


def _identity(job: Job) -> Job:
    return job


def _part(job: Job, shard: int, shards: int) -> tuple[bytes, list[str]]:
    command, *flags = job.flags
    if not os.path.isdir(job.folder or ""):  # the client's files are not here, and the worker's own must not stand in
        job = replace(job, folder=os.path.abspath(os.sep))
    # Of two --threads, the later one counts.
    with run(replace(job, flags=[command, "--threads=1", *flags, f"--shard={shard}/{shards}"])) as (output, notices):
        return output.read(), notices
