import numpy as np
import pandas as pd

from bayesattrib.constants import Constants
from bayesattrib.validation.metrics import auc
from bayesattrib.verification.pan_leads import learn_weights, weighed_leads


def test_training_problems_silence_a_stream_of_noise():
    random, same = np.random.default_rng(0), pd.Series(np.arange(300) % 2 == 0)
    gain = {
        "words": 10 * same - 5 + 4 * random.normal(size=300),
        "pairs": random.normal(0, 15, 300),
    }
    information = dict.fromkeys(gain, np.full(300, 10.0))
    parts = {"gain": pd.DataFrame(gain), "information": pd.DataFrame(information)}
    evidence = pd.concat(parts, axis=1)
    weights = learn_weights(evidence, same, Constants())
    assert weights["pairs"] < weights["words"] / 10
    assert auc(weighed_leads(evidence, weights, Constants()).to_numpy(), same.to_numpy()) > 0.93
