import os
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import pytest

from bayesattrib import InputError
from bayesattrib.forks import in_forks

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks"),
    pytest.mark.filterwarnings("ignore:This process:DeprecationWarning"),
]


def after_a_child_ran(task, mark):
    """Two tasks, of which the first waits so that a child must take the second."""

    def wait():
        while not mark.exists():
            time.sleep(0.01)

    return [wait, lambda: (mark.touch(), task())[1]]


def test_results_come_in_order_and_children_share_the_work(tmp_path):
    tasks = after_a_child_ran(os.getpid, tmp_path / "mark") + [partial(pow, n, 2) for n in range(9)]
    _, child, *squares = in_forks(tasks, 3, print)
    assert child != os.getpid()
    assert squares == [n * n for n in range(9)]


def test_a_childs_error_is_raised_as_it_was(tmp_path):
    def fail():
        raise InputError("bad.txt is empty")

    with pytest.raises(InputError, match=r"bad\.txt is empty"):
        in_forks(after_a_child_ran(fail, tmp_path / "mark"), 2, print)


def test_a_killed_child_ends_the_run(tmp_path):
    tasks = after_a_child_ran(lambda: os.kill(os.getpid(), signal.SIGKILL), tmp_path / "mark")
    with pytest.raises(MemoryError):
        in_forks(tasks, 2, print)


def test_the_command_writes_the_same_files_from_any_number_of_forks(invented, tmp_path):
    for row in invented(authors=3, works=3, words=1500).itertuples():
        folder = tmp_path / "texts" / (row.author or "disputed")
        folder.mkdir(parents=True, exist_ok=True)
        (folder / f"{row.name}.txt").write_text(row.text)
    written = []
    for jobs in ("1", "3"):
        command = [Path(sys.executable).with_name("bayesattrib"), "attribute", tmp_path / "texts"]
        subprocess.run([*command, "--jobs", jobs, "--out", tmp_path / jobs], check=True)
        written.append({path.name: path.read_bytes() for path in (tmp_path / jobs).iterdir()})
    assert "reading.html" in written[0]
    assert written[0] == written[1]


def test_the_count_reaches_the_end_once_whoever_finishes_last(tmp_path):
    counts = []
    in_forks(after_a_child_ran(partial(time.sleep, 0.2), tmp_path / "mark"), 2, counts.append)
    assert (counts[-1], counts.count(2)) == (2, 1)
