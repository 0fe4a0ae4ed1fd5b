"""The fast engine beside NUTS, on the same model of The Federalist: log odds and time.

Usage: python benchmarks/engines.py [--words 200] [--pairs 0] [--draws 1000]
"""

import argparse
import time

import pandas as pd

import bayesattrib
from bayesattrib.attribution.attribute import FEDERALIST


def main() -> None:
    """Fit with both engines, after one fast fit has paid for imports and compiling."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=int, default=200)
    parser.add_argument("--pairs", type=int, default=0)
    parser.add_argument("--draws", type=int, default=1000)
    options = parser.parse_args()
    counts = bayesattrib.as_counts(FEDERALIST)[1]
    model = bayesattrib.load_model().with_features(word_count=options.words, pairs=options.pairs)

    odds, seconds = {}, {}
    for name, engine, draws in [
        ("first", "fast", 400),
        ("fast", "fast", 400),
        ("nuts", "nuts", options.draws),
    ]:
        began = time.perf_counter()
        fit = bayesattrib.fit_model(counts, model, engine=engine, draws=draws)
        seconds[name] = time.perf_counter() - began
        densities = fit.log_densities(counts.disputed())
        odds[name] = densities.Madison - densities.Hamilton
        print(f"{name}: {seconds[name]:.1f} s, {fit.diagnostics}")

    table = pd.DataFrame(odds).drop(columns="first")
    table["share of tolerance"] = (table.fast - table.nuts).abs() / (0.05 * table.nuts.abs()).clip(
        0.5
    )
    print("Natural-log odds for Madison over Hamilton; the tolerance is 5% or 0.5")
    print(table.round(2).to_string())
    print(f"NUTS takes {seconds['nuts'] / seconds['fast']:.0f} times as long")


if __name__ == "__main__":
    main()
