"""The Federalist: topics of function words, after Jeong and Ročková, beside our default model.

    python case_studies/federalist/rivals.py

Rewrites the figures between the markers in the last section of README.md. Needs the `rivals` extra.
"""

import sys
from pathlib import Path

import pandas as pd
from scipy.special import softmax

import bayesattrib
from bayesattrib import Counts
from bayesattrib.attribution.attribute import FEDERALIST
from bayesattrib.counts.roles import with_candidates
from bayesattrib.model.specification import DEFAULT_MODEL
from bayesattrib.report.numbers import percent
from bayesattrib.validation.methods import METHODS

sys.path.append(str(Path(__file__).parents[1]))
from pages import held_out_table, write_page

CANDIDATES, TOPICS = ["Hamilton", "Madison"], "topic-embedding"
FOLDS, LENGTHS = 5, (200, 500, 1000)


def for_madison(papers: Counts) -> pd.DataFrame:
    """Disputed papers by methods: Madison's probability, if he or Hamilton wrote it."""
    spans = papers.disputed().spans().set_index("text", drop=False)
    scores = METHODS[TOPICS](papers.known(), papers, spans)
    ours = bayesattrib.attribute(papers).table.query("candidate == 'Madison'").set_index("text")
    topics = pd.DataFrame(softmax(scores, 1), scores.index, scores.columns).Madison
    table = pd.DataFrame({DEFAULT_MODEL: ours.closed_set_probability, TOPICS: topics})
    return table.set_axis(table.index.str.extract(r"(\d+)")[0].astype(int).rename("paper"))


def main() -> None:
    papers = with_candidates(bayesattrib.as_counts(FEDERALIST)[1], CANDIDATES)
    held_out = bayesattrib.evaluate(papers, [DEFAULT_MODEL, TOPICS], folds=FOLDS, lengths=LENGTHS)
    parts = {
        "rivals held out": held_out_table(held_out.by_length),
        "rivals disputed": for_madison(papers).sort_index().map(percent).reset_index(),
    }
    write_page(Path(__file__).parent, parts, {})


if __name__ == "__main__":
    main()
