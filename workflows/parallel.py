"""Running shards of work on all cores, or on the machines of a dask cluster."""

import logging
import os
import platform
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError, ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import chain, islice
from typing import Any

lazy from loky import ProcessPoolExecutor, cpu_count
lazy from threadpoolctl import threadpool_limits

from sensedrift.core.errors import SensedriftError
from sensedrift.core.progress import Progress, silent

_client: ContextVar[Any] = ContextVar("dask client", default=None)
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


def map_shards[Shard, Result](
    function: Callable[[Shard], Result], shards: Iterable[Shard], *, processes: int | None = None
) -> Iterator[Result]:
    """`function` of each shard, in order, with only a few under way so that memory stays flat.

    The function, shards and results are pickled, and the function must not touch the store.
    `processes=1` keeps local work in this process, for work that uses all cores by itself.
    """
    if (client := _client.get()) is not None:
        yield from _on_cluster(client, function, shards)
        return
    shards = iter(shards)
    first = [] if processes == 1 else list(islice(shards, 2))
    if len(first) < 2:
        yield from map(function, chain(first, shards))
    else:
        yield from _in_processes(function, chain(first, shards), processes)


def map_threads[Shard, Result](
    function: Callable[[Shard], Result], shards: Iterable[Shard]
) -> list[Result]:
    """For NumPy work on small arrays, which leaves most cores idle unless each has a shard.

    Each keeps to one core, also if it is alone, so that rounding never depends on the others.
    """
    with threadpool_limits(1, "blas"), ThreadPoolExecutor(cpu_count()) as pool:
        return list(pool.map(function, shards))


def shards_of[Item](items: Sequence[Item], size: int) -> Iterator[Sequence[Item]]:
    return (items[start : start + size] for start in range(0, len(items), size))


def on_cluster() -> bool:
    return _client.get() is not None


@contextmanager
def cluster(address: str | None, progress: Progress = silent) -> Iterator[None]:
    """Inside this block, shards go to the dask scheduler at `address`, if one is given."""
    if address is None:
        yield
        return
    try:
        from distributed import Client
    except ImportError as error:
        raise SensedriftError(
            "--scheduler needs dask.", 'Install the extra: pip install ".[cluster]" in a checkout.'
        ) from error
    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError) as error:
        raise SensedriftError(
            f"No dask scheduler answers at {address}.",
            "Start one with `dask scheduler`, or leave out --scheduler to work on this machine.",
        ) from error
    token = _client.set(client)
    with _without_tracebacks(), client:
        try:
            progress(f"waiting for a worker at {address}", 0, 0)
            client.wait_for_workers(1)
            yield
        except (OSError, CancelledError) as error:
            if client.status == "running":
                raise
            raise SensedriftError(
                f"The dask scheduler at {address} has stopped answering.",
                "Start it again and repeat the command; what was finished is kept.",
            ) from error
        finally:
            _client.reset(token)


@contextmanager
def _without_tracebacks() -> Iterator[None]:
    """dask logs its attempts to reach a lost scheduler, whose loss has a message of its own."""
    logger = logging.getLogger("distributed.client")
    logger.addFilter(plain := lambda record: not record.exc_info)
    try:
        yield
    finally:
        logger.removeFilter(plain)


def _on_cluster[Shard, Result](
    client: Any, function: Callable[[Shard], Result], shards: Iterable[Shard]
) -> Iterator[Result]:
    from distributed import KilledWorker

    try:
        yield from _ordered(
            lambda shard: client.submit(_on_worker, function, shard, pure=False),
            shards,
            lambda: 3 * max(1, sum(client.nthreads().values())),
        )
    except KilledWorker as error:
        raise _worker_died() from error


def _on_worker[Shard, Result](function: Callable[[Shard], Result], shard: Shard) -> Result:
    try:
        return function(shard)
    except SensedriftError as error:
        raise SensedriftError(
            f"On the worker {platform.node()}: {error.message}",
            f"{error.remedy} Workers need the same files at the same paths.",
        ) from error


def _in_processes[Shard, Result](
    function: Callable[[Shard], Result], shards: Iterable[Shard], processes: int | None
) -> Iterator[Result]:
    # Unlike multiprocessing, loky neither forks threads nor runs the user's script again.
    workers = processes or cpu_count()
    pool = ProcessPoolExecutor(
        workers, initializer=_follow_parent, initargs=(os.getpid(),), env=_ONE_THREAD
    )
    try:
        yield from _ordered(lambda shard: pool.submit(function, shard), shards, lambda: 4 * workers)
    except BrokenExecutor as error:
        raise _worker_died() from error
    finally:
        pool.shutdown(kill_workers=True)


def _ordered[Shard](
    submit: Callable[[Shard], Any], shards: Iterable[Shard], window: Callable[[], int]
) -> Iterator[Any]:
    pending: deque[Any] = deque()
    for shard in shards:
        pending.append(submit(shard))
        while len(pending) >= window():
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


def _follow_parent(parent: int) -> None:
    """A worker leaves Ctrl-C to its parent, and ends when the parent is killed."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


def _worker_died() -> SensedriftError:
    return SensedriftError(
        "A worker process died, most likely for lack of memory.",
        "Free some memory and repeat the command; what was finished is kept.",
    )
