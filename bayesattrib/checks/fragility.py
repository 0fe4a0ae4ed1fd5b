"""Does the result turn on one word, one part of the text, or one assumption? No refit is needed."""

from collections import defaultdict
from dataclasses import replace

import numpy as np
import pandas as pd

from bayesattrib.checks.budget import scoring_cost
from bayesattrib.checks.context import CheckContext, densities
from bayesattrib.checks.finding import OVER_BUDGET, Finding, about_corpus, about_texts, not_assessed
from bayesattrib.checks.reversals import is_reversed, leads, reversals
from bayesattrib.comparison.stability import half_of
from bayesattrib.counts.counts import OTHER_TOKEN, RUNS
from bayesattrib.prediction.negative_binomial import NegativeBinomialForm

WORD_COUNTS = (100, 500)
NEGLIGIBLE = 1.0  # raw log odds; features that say no more than this point neither way
HALVES = 20
LEAST_AGREEING = 18
FEWEST_BLOCKS, MOST_STRETCHES = 4, 40


def check_one_word(context: CheckContext) -> Finding:
    """Take out the word that does most for the result, and the strong runs that hold it."""
    fitted = context.result.streams.raw_ln_odds
    parts: dict[str, dict[str, float]] = {text: defaultdict(float) for text in fitted.index}
    evidence = context.result.evidence[["text", "word", "stream", "raw_ln_odds"]]
    for text, feature, stream, odds in evidence.itertuples(index=False):
        tokens = sorted(set(feature.split(" ")) - {OTHER_TOKEN}) if stream in RUNS else []
        for token in tokens or [feature]:
            parts[text][token] += odds
    word = {
        text: (max if fitted[text] >= 0 else min)(own, key=own.__getitem__)
        for text, own in parts.items()
    }
    without = fitted - [parts[text][word[text]] for text in fitted.index]
    return reversals(context, {"without_it": without}, {"strongest_word": pd.Series(word)})


def check_word_list(context: CheckContext) -> Finding:
    """Keep only the commonest words, or leave out one stream at a time."""
    words, contrasts = context.words_by_frequency, context.result.streams
    lists = {f"commonest_{n}_words": words[:n] for n in WORD_COUNTS if n < len(words)}
    if not lists:
        every = context.scorer.by_frequency
        lists = {"commoner_half": every[: (len(every) + 1) // 2]}
    variants = {name: leads(context, context.rescored_on(kept)) for name, kept in lists.items()}
    if len(streams := dict.fromkeys(context.scorer.vocabulary.streams)) > 1:
        variants |= {f"without_{name}": contrasts.raw_ln_odds - contrasts[name] for name in streams}
    return reversals(context, variants, least=NEGLIGIBLE, variants_tried=len(variants))


def check_dispersion(context: CheckContext) -> Finding:
    """Score with the fitted rates, but without the factors, and then as Poisson counts."""
    # Without clumping a lone candidate always loses to the newcomer, whose rates stay uncertain.
    if len(context.result.calibrated.candidates) < 2:
        return not_assessed("one_candidate")
    fitted = context.scorer
    if not isinstance(fitted.form, NegativeBinomialForm):
        return not_assessed("own_likelihood")
    independent = replace(fitted, loading=fitted.loading[:0], domains=fitted.domains[:, :0])
    plainer = {"independent_words": independent} if len(fitted.loading) else {}
    if fitted.form.variation.any() or fitted.form.burst.any():
        none = {"variation": 0 * fitted.form.variation, "burst": 0 * fitted.form.burst}
        plainer["no_clumping"] = replace(independent, form=replace(fitted.form, **none))
    if not plainer:
        return about_corpus(False, needless=True)
    if not context.budget.allows(scoring_cost(independent, len(plainer) * len(context.texts))):
        return not_assessed(OVER_BUDGET)
    variants = {name: leads(context, context.rescored(each)) for name, each in plainer.items()}
    return reversals(context, variants)


def half_leads(context: CheckContext, text: str, first: int, stop: int) -> pd.Series:
    """The raw log odds in random halves of a text's stretches, drawn with a seed of its own."""
    cuts = np.linspace(first, stop, min(stop - first, MOST_STRETCHES) + 1).astype(int)
    counts = context.tabulator.passages(pd.DataFrame({"first": cuts[:-1], "stop": cuts[1:]}))
    words = np.add.reduceat(context.disputed.block_words[first:stop], cuts[:-1] - first)
    random = np.random.default_rng(0)
    halves = np.array([half_of(len(words), random) for _ in range(HALVES)])
    whole = context.texts[context.disputed.documents.index.get_loc(text)]
    texts = [replace(whole, counts=counts[own].sum(0), words=words[own].sum()) for own in halves]
    return leads(context, densities(context.scorer, texts, [text] * HALVES))


def check_halves(context: CheckContext) -> Finding:
    """Flag texts in whose random halves the best candidate often loses the lead."""
    spans = context.disputed.spans()[["text", "first", "stop"]]
    spans = spans[spans.stop - spans["first"] >= FEWEST_BLOCKS]
    if spans.empty:
        return not_assessed("no_blocks")
    if not context.budget.allows(scoring_cost(context.scorer, HALVES * len(spans))):
        return not_assessed(OVER_BUDGET)
    odds = pd.concat([half_leads(context, *span) for span in spans.itertuples(index=False)])
    agreeing = (~is_reversed(context, odds)).groupby(level=0, sort=False).sum()
    by_text = odds.groupby(level=0, sort=False)
    table = pd.DataFrame(
        {"halves_agreeing": agreeing, "lowest": by_text.min(), "highest": by_text.max()}
    )
    return about_texts(
        agreeing < LEAST_AGREEING,
        table.reset_index(names="text"),
        halves=HALVES,
        least=LEAST_AGREEING,
    )
