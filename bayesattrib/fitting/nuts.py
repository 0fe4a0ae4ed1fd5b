"""The exact engine: NUTS, through nutpie."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import arviz as az
import joblib
import numpy as np
import pymc as pm
import pytensor
import pytensor.tensor as pt
import xarray as xr
from pymc.logprob.transforms import Transform
from pymc.model.transform.conditioning import change_value_transforms

from bayesattrib.fitting.predictive import Expectation

CHAINS, TUNING = 4, 500
WORST_R_HAT, LEAST_SAMPLE_SIZE = 1.05, 100
WELL_MEASURED = 10  # degrees of freedom


class Standardised(Transform):
    """Samples a normal variable in units of its prior, which opens the funnel of a hierarchy."""

    name = "standardised"
    ndim_supp = 0

    def forward(self, value: Any, *inputs: Any) -> Any:
        return (value - inputs[-2]) / inputs[-1]

    def backward(self, value: Any, *inputs: Any) -> Any:
        return inputs[-2] + inputs[-1] * value

    def log_jac_det(self, value: Any, *inputs: Any) -> Any:
        return pt.log(inputs[-1]) + pt.zeros_like(value)


@dataclass(frozen=True)
class Chains:
    """A NUTS run over all the words."""

    trace: xr.DataTree
    free: list[str]

    def expectation(self) -> Expectation:
        """Posterior means of functions of the model's variables, over the draws."""

        def expect(name: str, of: Callable[[np.ndarray], np.ndarray]) -> np.ndarray | None:
            found = self.trace.posterior.get(name)
            return None if found is None else of(found.values).mean((0, 1))

        return expect

    def diagnostics(self) -> dict[str, Any]:
        """The worst R-hat and effective sample size of any variable, and the divergences."""
        free = self.trace.posterior.to_dataset()[self.free]
        r_hat = max(float(found.max()) for found in az.rhat(free).values())
        sample_size = min(float(found.min()) for found in az.ess(free).values())
        divergences = int(self.trace.sample_stats["diverging"].sum())
        return {
            "converged": r_hat < WORST_R_HAT
            and sample_size > LEAST_SAMPLE_SIZE
            and not divergences,
            "largest_r_hat": r_hat,
            "least_effective_sample_size": sample_size,
            "divergences": divergences,
        }

    def restricted(self, built: pm.Model, words: np.ndarray) -> tuple[xr.Dataset, xr.Dataset]:
        """The draws for some words, and each document's log likelihood under their model."""
        posterior = self.trace.posterior.to_dataset().isel(word=words)
        likelihood = pm.compute_log_likelihood(
            xr.DataTree.from_dict({"posterior": posterior}),
            model=built,
            extend_inferencedata=False,
            progressbar=False,
        )
        return posterior, likelihood.sum("word")


def sample(built: pm.Model, draws: int, seed: int) -> Chains:
    """Run the chains, `draws` from each."""
    weak = ["log_scale", "log_variation"]
    if np.median(built["scatter_freedom"].get_value()) < WELL_MEASURED:
        weak.append("log_burst")
    funnels = {name: Standardised() for name in weak if name in built.named_vars}
    # Fast maths rounds differently on a cold and a warm compile cache.
    with pytensor.config.change_flags(numba__fastmath=False):
        trace = pm.sample(
            draws,
            tune=TUNING,
            chains=CHAINS,
            cores=joblib.cpu_count(),
            model=change_value_transforms(built, funnels),
            nuts_sampler="nutpie",
            random_seed=seed,
            quiet=True,
            compute_convergence_checks=False,
        )
    return Chains(trace, [variable.name for variable in built.free_RVs])
