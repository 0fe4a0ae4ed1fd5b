import operator

import joblib
import pytest

from bayesattrib.workers import in_parallel


@pytest.mark.parametrize("backend", ["threading", "loky", "multiprocessing", "sequential"])
@pytest.mark.parametrize("local", [True, False])
def test_results_come_in_order_from_any_backend(backend, local):
    with joblib.parallel_config(backend, n_jobs=2):
        assert list(in_parallel(operator.neg, range(4), local)) == [0, -1, -2, -3]
