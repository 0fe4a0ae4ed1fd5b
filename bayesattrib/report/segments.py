"""segments.html: whether each text is mixed, and where its hand changes."""

from collections.abc import Mapping
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from bayesattrib.plots.saving import svg_address
from bayesattrib.report.corpus import corpus_part, described
from bayesattrib.report.numbers import counted, percent, some_names
from bayesattrib.report.page import render
from bayesattrib.report.records import plain, records, records_by_text
from bayesattrib.report.tables import corpus_tables
from bayesattrib.report.verdicts import spoken
from bayesattrib.segmentation.passages import LONG_ENOUGH
from bayesattrib.segmentation.result import Segments


def segments_page(result: Segments, figure: Figure, run: Mapping[str, Any]) -> str:
    """The page of a segmentation, with its plot. `run` holds the settings to state."""
    whole = result.attribution
    run = {name: value for name, value in run.items() if value is not None}
    run |= {"model": whole.calibrated.model.name} if whole else {}
    corpus = corpus_part(whole) if whole else described(result.counts.documents)
    shares = records_by_text(result.shares)
    changes = records_by_text(result.changes)
    divisions = records_by_text(likeliest_by_division(result.divisions)) if whole else {}
    texts = [
        text
        | {"shares": shares[text["text"]], "places": changes[text["text"]]}
        | {"divisions": divisions.get(text["text"], [])}
        for text in records(result.summary.reset_index())
    ]
    return render(
        "segments.html",
        {"texts": texts, "corpus": corpus, "notices": result.notices, "run": run},
        headline=headline(texts),
        prior=plain(whole.prior.to_dict()) if whole else {},
        long_enough=LONG_ENOUGH,
        tables=corpus_tables(corpus),
        plot=svg_address(figure),
    )


def likeliest_by_division(divisions: pd.DataFrame) -> pd.DataFrame:
    """A row for each division, with its likeliest author."""
    if divisions.empty:
        return divisions
    best = divisions.loc[divisions.groupby(["text", "first_word"], sort=False).probability.idxmax()]
    best = best.assign(words=best.last_word - best.first_word + 1, likeliest=best.candidate)
    return best[["text", "division", "words", "likeliest", "probability"]]


def headline(texts: list[dict[str, Any]]) -> list[str]:
    """Which texts are likelier mixed than not; for one text, its surest change too."""
    if len(texts) > 1:
        mixed = [text["text"] for text in texts if text["probability_mixed"] > 0.5]
        which = f"{len(mixed):,} of the {counted(len(texts), 'text')}: {some_names(mixed)}"
        which = which if mixed else f"none of the {counted(len(texts), 'text')}"
        return [f"More than one hand is likelier than not in {which}."]
    lines = [f"The probability of more than one hand is {percent(texts[0]['probability_mixed'])}."]
    if places := texts[0]["places"]:
        surest = max(places, key=lambda change: change["probability"])
        sides = f"from {spoken(surest['before'])} to {spoken(surest['after'])}"
        chance = percent(surest["probability"])
        lines.append(f"The likeliest change is {sides}: {surest['place']} ({chance}).")
    return lines
