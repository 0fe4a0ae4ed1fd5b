"""Running tasks in parallel: in threads, unless `joblib.parallel_config` says otherwise."""

from collections.abc import Callable, Iterable, Iterator

MOST_THREADS = 8  # each holds a file or a fold in memory


def in_parallel[A, B](function: Callable[[A], B], items: Iterable[A], local: bool) -> Iterator[B]:
    """`map`, in order. `local` keeps the work in this process, whatever backend is configured."""
    import joblib  # not needed to start a command

    require = "sharedmem" if local else None
    backend, _ = joblib.parallel.get_active_backend(prefer="threads", require=require)
    jobs = joblib.parallel.get_active_backend()[1] or min(joblib.cpu_count(), MOST_THREADS)
    return_as = "generator" if backend.supports_return_generator else "list"
    run = joblib.Parallel(jobs, prefer="threads", require=require, return_as=return_as)
    return iter(run(joblib.delayed(function)(item) for item in items))
