"""Threads for work that NumPy and Arrow do outside Python's lock."""

import time
from collections.abc import Callable, Iterable, Iterator

from bayesattrib.workers import in_parallel

SOLO_SECONDS = 0.04  # work that is done by then is not worth starting threads for


def threaded[A, B](function: Callable[[A], B], items: Iterable[A]) -> Iterator[B]:
    """`map`, in threads once the work proves long enough."""
    rest, deadline = iter(items), time.perf_counter() + SOLO_SECONDS
    for item in rest:
        yield function(item)
        if time.perf_counter() > deadline:
            yield from in_parallel(function, rest, local=True)


def in_threads[A, B](function: Callable[[A], B], items: Iterable[A]) -> list[B]:
    """All the results of `threaded`."""
    return list(threaded(function, items))
