"""What each set constant gains: the log loss of some disputes when it is removed in turn.

    python benchmarks/ablation.py MANIFEST...

Each manifest has a column `truth` with the author of each disputed text; a name that is no
candidate's is someone else. Constants of the calibration are refitted to the same trials. Those of
the model get a new fit, which is read through the same calibration.
"""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

import bayesattrib
from bayesattrib import CalibratedFit, Counts, Model
from bayesattrib.attribution.odds import shares
from bayesattrib.calibration.calibration import Calibration
from bayesattrib.calibration.plan import plan_validation
from bayesattrib.counts.roles import peers_of_candidates
from bayesattrib.fitting.fit import fit_scorer
from bayesattrib.workers import side_by_side

# The value at which each does nothing. A prior's centre goes to a plain number, and its width to
# one that lets the trials decide.
OF_MODEL = {
    "passage_words": 100,
    "residual_clip": np.inf,
    "level_spread": 0,
    "unlisted_topicality": 1,
    "eigenvalue_gap": np.inf,
    "least_domain_share": 0,
    "least_domain_size": 0,
    "domain_recurrence": -9,
    "levelling": 0,
    "profile_information": np.inf,
    "profile_ridge": 1e6,
}
OF_CALIBRATION = {
    "domain_tempering": 1,
    "trials_per_work": np.inf,
    "scale_level": 1,
    "scale_feature_power": 0,
    "scale_length_power": 0,
    "scale_level_sd": 3,
    "scale_length_sd": 3,
    "stream_weight_sd": 0,
    "overlap_weight": 1,
    "distance_power": 0,
    "near_distance": np.inf,
    "lead_threshold": 0,
    "lead_information": 1e-6,
    "lead_slope": 1,
    "lead_threshold_sd": 3,
    "lead_slope_sd": 3,
    "new_domain_ratio": 0,
    "length_bandwidth": 100,
    "record_ceilings": False,
}
OF_PLAN = {"same_work_similarity": 1, "subject_free_words": 10**6}
REMOVED = OF_MODEL | OF_CALIBRATION | OF_PLAN


def probabilities(fit: CalibratedFit, counts: Counts, removed: str = "") -> np.ndarray:
    """Disputed texts by candidates and someone else, without one constant or with all."""
    model: Model = fit.model.with_constants(**{removed: REMOVED[removed]} if removed else {})
    scorer, calibration, known = fit.scorer, fit.calibration, counts.known()
    if removed in OF_PLAN:
        asked = replace(model, features=bayesattrib.load_model().features)
        again = bayesattrib.calibrate(counts, asked, draws=2)
        scorer, calibration = again.scorer, again.calibration
    elif removed:
        plan = plan_validation(known, counts.overlaps, model)
        peers = peers_of_candidates(known.documents)
        if removed in OF_MODEL:
            scorer = fit_scorer(plan.known, model)
        else:
            features = len(scorer.frequency)
            calibration = Calibration.fit(
                fit.trials, features, model.constants, plan.whole_works, peers, plan.gain
            )
    texts = counts.disputed()
    evidence = calibration.evidence(scorer.levelled.scores(texts), texts.documents.words.to_numpy())
    return shares(calibration.likelihoods(evidence, fit.is_candidate))


def losses(manifest: Path, names: list[str]) -> pd.Series:
    """The mean natural-log loss over the candidates and someone else."""
    counts = bayesattrib.as_counts(manifest)[1]
    fit = bayesattrib.calibrate(counts, draws=2)
    truth = pd.Index(fit.candidates).get_indexer(counts.disputed().documents.truth)
    tasks = [lambda name=name: probabilities(fit, counts, name) for name in names]
    found = [-np.log(table[np.arange(len(truth)), truth]).mean() for table in side_by_side(tasks)]
    return pd.Series(found, names)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("manifests", type=Path, nargs="+")
    parser.add_argument("--only", nargs="+", choices=REMOVED, default=list(REMOVED))
    options = parser.parse_args()
    found = pd.DataFrame(
        {str(path): losses(path, ["", *options.only]) for path in options.manifests}
    )
    gains = (found - found.iloc[0]).iloc[1:]
    print("The loss with every constant, and how much it rises without each")
    print(found.iloc[0].round(3).to_string())
    summary = {"mean": gains.mean(axis=1), "least": gains.min(axis=1), "most": gains.max(axis=1)}
    print(pd.DataFrame(summary).round(3).to_string())


if __name__ == "__main__":
    main()
