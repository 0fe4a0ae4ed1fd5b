"""Tasks in copies of this process, which share its memory and not Python's lock.

Only the command line forks, and only on Linux: a library cannot know its caller's threads.
"""

import multiprocessing
import signal
from collections.abc import Callable, Sequence
from multiprocessing.connection import Connection
from typing import Any


def in_forks(
    tasks: Sequence[Callable[[], Any]], jobs: int, done: Callable[[int], None]
) -> list[Any]:
    """The tasks' results. The first is run here, so only the others' must pickle."""
    context = multiprocessing.get_context("fork")
    taken, finished = context.Value("i", 1), context.Value("i", 0)

    def next_of(counter: Any) -> int:
        with counter.get_lock():
            counter.value += 1
            return counter.value - 1

    def work(place: int, report: Callable[[int], None]) -> dict[int, Any]:
        results = {}
        while place < len(tasks):
            results[place] = tasks[place]()
            if (ended := next_of(finished) + 1) < len(tasks):
                report(ended)
            place = next_of(taken)
        return results

    def in_child(reader: Connection, writer: Connection) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent stops its children
        reader.close()
        try:
            writer.send(work(next_of(taken), lambda number: None))
        except Exception as error:
            writer.send(error)

    children = []
    try:
        for _ in range(min(jobs, len(tasks)) - 1):
            reader, writer = context.Pipe(duplex=False)
            child = context.Process(target=in_child, args=(reader, writer), daemon=True)
            child.start()
            writer.close()
            children.append((child, reader))
        results = work(0, done)
        for _, reader in children:
            try:
                found = reader.recv()
            except EOFError:  # the system killed it, as it does when memory runs out
                raise MemoryError from None
            if isinstance(found, Exception):
                raise found
            results |= found
    finally:
        for child, reader in children:
            child.kill()
            child.join()
            reader.close()
    done(len(tasks))
    return [results[place] for place in range(len(tasks))]
