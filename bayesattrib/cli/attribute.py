"""`bayesattrib attribute`: odds for each disputed text."""

import argparse
from pathlib import Path

import pandas as pd

from bayesattrib.attribution.attribute import attribute
from bayesattrib.attribution.result import Attribution
from bayesattrib.checks.finding import WARNING
from bayesattrib.checks.run import BUDGETS
from bayesattrib.cli.console import show_notices, show_progress, show_table, show_text
from bayesattrib.cli.modelling import add_model_arguments, add_prior_arguments, model_from
from bayesattrib.cli.reading import add_corpus_arguments, settings_from
from bayesattrib.fitting.fit import DRAWS, ENGINES
from bayesattrib.output import require_writable
from bayesattrib.report.files import NO_REPORT, write_results
from bayesattrib.report.numbers import percent
from bayesattrib.report.report import Report

MOST_TEXTS_SHOWN = 50


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The options of `attribute`."""
    parser.epilog = "CORPUS may also be the posterior.nc of an earlier run, which is not refitted."
    add_corpus_arguments(parser)
    add_run_arguments(parser)


def add_run_arguments(parser: argparse.ArgumentParser) -> None:
    """The options that `demo` shares."""
    add = parser.add_argument
    add(
        "--out",
        type=Path,
        default=Path("bayesattrib-results"),
        metavar="DIR",
        help="where to write the results (default: %(default)s)",
    )
    add_prior_arguments(parser)
    add("--engine", choices=ENGINES, default="fast", help="how to fit (default: fast)")
    add("--draws", type=int, default=DRAWS, metavar="N", help="per chain (default: %(default)s)")
    add("--seed", type=int, default=0, metavar="N", help="of the draws (default: 0)")
    add_model_arguments(parser)
    add_report_arguments(parser)


def add_report_arguments(parser: argparse.ArgumentParser) -> None:
    """Which checks to run, and what the user declares."""
    add = parser.add_argument_group("report").add_argument
    add(
        "--checks",
        choices=[*BUDGETS, NO_REPORT],
        default="default",
        help="the costly checks get a few seconds by default; quick leaves them out, all runs "
        "every one, and none writes no report",
    )
    for option, what in (("--stream", "other evidence"), ("--confound", "another doubt")):
        add(
            option,
            type=declaration,
            action="append",
            default=[],
            metavar="NAME=NOTE",
            help=f"{what} to state in the report; it does not change the odds",
        )


def declaration(option: str) -> tuple[str, str]:
    """NAME=NOTE, parted."""
    name, _, note = map(str.strip, option.partition("="))
    if not name or not note:
        raise argparse.ArgumentTypeError(f"{option!r} is not of the form NAME=NOTE")
    return name, note


def run(arguments: argparse.Namespace) -> None:
    """Attribute, write the results, and print a line per text."""
    require_writable(arguments.out)
    result = attribute(
        arguments.corpus,
        arguments.disputed,
        model=model_from(arguments),
        population=arguments.population,
        candidates=arguments.candidates,
        prior=dict(arguments.prior),
        closed_set=arguments.closed_set,
        engine=arguments.engine,
        seed=arguments.seed,
        draws=arguments.draws,
        settings=settings_from(arguments),
        progress=show_progress,
    )
    show_progress("Checking and writing the results")
    report = write_results(
        result,
        arguments.out,
        arguments.checks,
        streams=dict(arguments.stream),
        confounds=dict(arguments.confound),
    )
    show_result(result)
    show_text(f"Wrote the results to {arguments.out}")
    if report:
        show_report(report, arguments.out / "report.html")


def show_report(report: Report, path: Path) -> None:
    """The answer, the checks that warn, and where to read on."""
    checks = report.content["confounds"]["checks"]
    show_text(f"\n{report!r}")
    if warnings := [check["short"] for check in checks if check["status"] == WARNING]:
        show_text(f"Read with care: {'; '.join(warnings)}.")
    show_text(f"Open {path} for the report.")


def show_result(result: Attribution) -> None:
    """The table, what its columns mean, and the notices."""
    summary = result.summary.head(MOST_TEXTS_SHOWN)
    table = {
        "text": summary.index,
        "likeliest": summary.likeliest + " " + summary.probability.map(percent),
        "runner-up": summary.runner_up + " " + summary.runner_up_probability.map(percent),
        "ln gap": summary.gap_ln_odds.round(1),
        "raw ln odds": summary.raw_ln_odds.round(1),
        "wrong before": summary.like_trials_wrong.astype(str)
        + " of "
        + summary.like_trials.astype(str),
        "nearest by Delta": summary.delta_nearest
        + summary.delta_disagrees.map({True: " (!)", False: ""}),
    }
    show_table(pd.DataFrame(table))
    if more := len(result.summary) - len(summary):
        show_text(f"... and {more:,} more, in summary.csv.")
    prior = result.prior.map(percent)
    show_text(
        "\nProbabilities are calibrated. Prior: "
        + (
            f"{prior.iloc[0]} for each"
            if result.prior.nunique() == 1
            else ", ".join(prior.index + " " + prior)
        )
        + ".\nRaw ln odds are the model's own, uncalibrated, between the two best candidates.\n"
        "Wrong before: among held-out passages of like length and confidence.\n"
        "Delta is a distance, not a probability; (!) marks where it disagrees."
    )
    if (checks := result.calibrated.fit.diagnostics)["engine"] == "nuts":
        show_text(
            f"NUTS: largest R-hat {checks['largest_r_hat']:.3f}, least effective sample size "
            f"{checks['least_effective_sample_size']:.0f}, {checks['divergences']} divergences."
        )
    show_notices(result.notices)
