"""Running tasks in parallel: in threads, unless `joblib.parallel_config` says otherwise.

joblib is imported where it is used, as a small input never needs it.
"""

import operator
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from functools import partial
from typing import Any

MOST_THREADS = 8  # by default; each holds a file or a fold in memory
LARGE_BLOCK = 31 << 20  # bytes
MAY_FORK = ContextVar("may_fork", default=False)  # see forks.py
SOLO_SECONDS = 0.005  # work that is done by then is not worth starting threads for


def configured_jobs() -> int | None:
    """The `n_jobs` of `joblib.parallel_config`, if one is in force."""
    import joblib

    return joblib.parallel.get_active_backend()[1]


def thread_count() -> int:
    """How many threads may work at once."""
    import joblib

    jobs = configured_jobs() or min(joblib.cpu_count(), MOST_THREADS)
    return joblib.parallel.ThreadingBackend().effective_n_jobs(jobs)


@contextmanager
def limited_to(jobs: int | None) -> Iterator[None]:
    """Work with this many threads, or by default with one for each core.

    Each has one BLAS thread, whose sums would otherwise depend on the number.
    """
    import pyarrow as pa
    import scipy.linalg  # noqa: F401  (SciPy has a BLAS of its own, and only a loaded one is limited)
    from threadpoolctl import threadpool_limits

    # Once glibc has freed a large block it keeps freed memory, and no longer maps each array anew.
    pa.allocate_buffer(LARGE_BLOCK, pa.system_memory_pool())
    with threadpool_limits(1), ExitStack() as stack:
        if jobs:
            import joblib

            stack.enter_context(joblib.parallel_config(n_jobs=jobs))
            stack.callback(pa.set_cpu_count, pa.cpu_count())
            pa.set_cpu_count(jobs)
        yield


def in_parallel[A, B](function: Callable[[A], B], items: Iterable[A], local: bool) -> Iterator[B]:
    """`map`, in order. `local` keeps the work in this process, whatever backend is configured."""
    import joblib

    require = "sharedmem" if local else None
    items = list(items)
    jobs = configured_jobs()
    backend, _ = joblib.parallel.get_active_backend(prefer="threads", require=require)
    if jobs and isinstance(backend, joblib.parallel.ThreadingBackend):
        # joblib's settings do not reach its threads, whose own tasks would then take every core.
        function = partial(with_jobs, max(thread_count() // max(len(items), 1), 1), function)
    run = joblib.Parallel(
        jobs or thread_count(),
        prefer="threads",
        require=require,
        return_as="generator" if backend.supports_return_generator else "list",
    )
    return iter(run(joblib.delayed(function)(item) for item in items))


def side_by_side(
    tasks: Sequence[Callable[[], Any]],
    done: Callable[[int], None] = lambda number: None,
    local: bool = False,
) -> list[Any]:
    """Run some long tasks, and tell `done` now and then how many have ended.

    Each has one BLAS thread, so its numbers do not depend on how many workers there are.
    """
    from threadpoolctl import threadpool_limits

    results = []
    with threadpool_limits(1):
        if MAY_FORK.get() and len(tasks) > 1 and (jobs := thread_count()) > 1:
            from bayesattrib.forks import in_forks

            others = [partial(with_jobs, 1, operator.call, task) for task in tasks[1:]]
            return in_forks([tasks[0], *others], jobs, done)
        # A lone task stays in this thread, from which it may fork tasks of its own.
        alone = len(tasks) == 1
        for result in [tasks[0]()] if alone else in_parallel(operator.call, tasks, local):
            results.append(result)
            done(len(results))
    return results


def with_jobs[A, B](jobs: int, function: Callable[[A], B], item: A) -> B:
    """One call, which may itself use this many threads."""
    import joblib

    with joblib.parallel_config(n_jobs=jobs):
        return function(item)


def threaded[A, B](function: Callable[[A], B], items: Iterable[A]) -> Iterator[B]:
    """`map`, in threads once it proves long enough, for work done outside Python's lock."""
    rest, deadline = iter(items), time.perf_counter() + SOLO_SECONDS
    for item in rest:
        yield function(item)
        if time.perf_counter() > deadline and (jobs := thread_count()) > 1:
            # joblib would poll for results, which takes as long as many of these maps.
            with ThreadPoolExecutor(jobs) as pool:
                yield from pool.map(function, rest)


def in_threads[A, B](function: Callable[[A], B], items: Iterable[A]) -> list[B]:
    """All the results of `threaded`."""
    return list(threaded(function, items))
