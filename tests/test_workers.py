import operator
import threading

import joblib
import pyarrow as pa
import pytest
from threadpoolctl import threadpool_info

from bayesattrib.workers import in_parallel, limited_to, side_by_side, thread_count


@pytest.mark.parametrize("backend", ["threading", "loky", "multiprocessing", "sequential"])
@pytest.mark.parametrize("local", [True, False])
def test_results_come_in_order_from_any_backend(backend, local):
    with joblib.parallel_config(backend, n_jobs=2):
        assert list(in_parallel(operator.neg, range(4), local)) == [0, -1, -2, -3]


def test_one_job_starts_no_thread_and_the_limits_end_with_it():
    before = pa.cpu_count(), thread_count()
    with limited_to(1):
        used = set(in_parallel(lambda _: threading.get_ident(), range(8), local=False))
        assert used == {threading.get_ident()}
        assert {pool["num_threads"] for pool in threadpool_info()} == {1}
        assert pa.cpu_count() == thread_count() == 1
    assert (pa.cpu_count(), thread_count()) == before


def test_as_many_tasks_as_jobs_run_at_once():
    everyone = threading.Barrier(3, timeout=60)
    with limited_to(3):
        assert sorted(in_parallel(lambda _: everyone.wait(), range(3), local=False)) == [0, 1, 2]


@pytest.mark.parametrize(("jobs", "tasks", "share"), [(6, 2, 3), (2, 5, 1)])
def test_tasks_share_the_jobs_for_tasks_of_their_own(jobs, tasks, share):
    with joblib.parallel_config(n_jobs=jobs):
        assert set(in_parallel(lambda _: thread_count(), range(tasks), local=False)) == {share}


def test_a_lone_task_stays_in_its_thread_with_every_job():
    with joblib.parallel_config(n_jobs=3):
        found = side_by_side([lambda: (threading.get_ident(), thread_count())])
    assert found == [(threading.get_ident(), 3)]
