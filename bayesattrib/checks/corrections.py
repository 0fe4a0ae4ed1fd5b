"""How much did the reference population, and correcting for genre, do to the result?"""

from dataclasses import replace
from typing import Any

import numpy as np

from bayesattrib.checks.context import CheckContext
from bayesattrib.checks.finding import (
    CLEAR,
    OVER_BUDGET,
    SAVED_FIT,
    Finding,
    about_corpus,
    not_assessed,
)
from bayesattrib.checks.reversals import refitted_leads, reversals
from bayesattrib.counts.counts import Counts
from bayesattrib.model.specification import NO_DOMAINS, NO_POPULATION, Model


def without(context: CheckContext, name: str, known: Counts, model: Model, **facts: Any) -> Finding:
    """The raw odds beside those of a refit that lacks one of the model's corrections."""
    if (found := refitted_leads(context, [(known, model)])) is None:
        return not_assessed(OVER_BUDGET)
    finding = reversals(context, {name: found[0]}, **facts)
    # A lead that a correction made is what the correction is for, and no cause for a warning.
    moved = (finding.table.as_fitted - finding.table[name]).abs().median()
    changed = {"changed": len(finding.flagged), "median_move": moved}
    return replace(finding, status=CLEAR, flagged=(), facts={**finding.facts, **changed})


def check_population(context: CheckContext) -> Finding:
    """How much of each result the reference population accounts for."""
    model = context.result.calibrated.model
    if model.population == NO_POPULATION:
        return not_assessed("no_population")
    if context.known is None:
        return not_assessed(SAVED_FIT)
    if len(context.scorer.authors) < 2:
        return not_assessed("one_author")
    plain = replace(model, population=NO_POPULATION)
    return without(context, "without_population", context.known, plain)


def check_genre_shift(context: CheckContext) -> Finding:
    """How much of each result the effects of genres and domains account for."""
    fit, scorer = context.result.calibrated.fit, context.scorer
    declared = "genre_effect" in fit.posterior["posterior"]
    domains = bool(scorer.domains.size)
    usual = fit.whole.data.sizes.get("factor", 0) + 1  # the last is the overall rate
    kinds = len(scorer.loading) > usual + len(scorer.levels.get("genre", ()))
    if not (declared or domains or kinds):
        return about_corpus(False, needless=True)
    if (known := context.known) is None:
        return not_assessed(SAVED_FIT)
    model = fit.model.with_constants(eigenvalue_gap=np.inf)
    if "domain_level" in dict(model.priors):
        model = model.with_priors(domain_level=NO_DOMAINS)
    known = replace(known, documents=known.documents.assign(genre=""))
    parts = {"declared": declared, "domains": domains, "kinds": kinds}
    return without(context, "without_genre_correction", known, model, **parts)
