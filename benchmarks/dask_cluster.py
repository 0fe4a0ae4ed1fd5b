"""A large `evaluate`, or a population, on joblib's Dask backend, against the same one in threads.

    pip install "dask[distributed]"
    python benchmarks/dask_cluster.py CORPUS [--population] [--folds N] [--workers N]

The cluster is on this computer, and listens on the loopback address only.
"""

import argparse
import time
from pathlib import Path

import joblib
import pandas as pd
from dask.distributed import Client, LocalCluster

import bayesattrib

METHODS = ("hierarchical", "cosine-delta")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--population", action="store_true")
    parser.add_argument("--folds", type=int)
    parser.add_argument("--workers", type=int, default=2)
    arguments = parser.parse_args()
    counts = bayesattrib.as_counts(arguments.corpus)[1]

    def timed(where: str) -> pd.DataFrame:
        start = time.perf_counter()
        if arguments.population:
            features = bayesattrib.build_population(counts).features
            print(f"{where}: {len(features):,} features in {time.perf_counter() - start:.0f} s.")
            return features
        result = bayesattrib.evaluate(counts, METHODS, folds=arguments.folds)
        seconds = time.perf_counter() - start
        print(f"{where}: {len(result.trials):,} trials in {seconds:.0f} s. {result.protocol}")
        return result.trials.join(result.probabilities)

    in_threads = timed("Threads")
    cluster = LocalCluster(
        n_workers=arguments.workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        worker_dashboard_address="127.0.0.1:0",
    )
    with cluster, Client(cluster) as client, joblib.parallel_config("dask"):
        on_dask = timed("Dask")
        tasks = client.run(lambda dask_worker: dask_worker.state.executed_count)
    print(f"Tasks run by each worker: {list(tasks.values())}")
    if not any(tasks.values()):
        raise SystemExit("Nothing went to the cluster: this corpus is small enough for one task.")
    pd.testing.assert_frame_equal(in_threads, on_dask, check_exact=True)
    print("Every figure is identical.")


if __name__ == "__main__":
    main()
