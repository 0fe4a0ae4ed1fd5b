"""`bayesattrib evaluate`: each method on the known works, held out in turn."""

import argparse

import pandas as pd

from bayesattrib.cli.console import show_notices, show_progress, show_table, show_text, show_written
from bayesattrib.cli.options import add_results_folder, names, write_settings
from bayesattrib.cli.reading import add_corpus_arguments, load, settings_from
from bayesattrib.counts.roles import with_candidates
from bayesattrib.model.specification import named_models
from bayesattrib.output import require_writable, staged
from bayesattrib.report.evaluation import PAGE, write_evaluation
from bayesattrib.validation.evaluate import LENGTHS, evaluate
from bayesattrib.validation.evaluate_methods import contenders, streams_of
from bayesattrib.validation.evaluate_result import WHOLE, Evaluation
from bayesattrib.validation.methods import METHODS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The options of `evaluate`."""
    parser.epilog = f"Methods: {', '.join([*named_models(), *METHODS])}, or a model's TOML file."
    add_corpus_arguments(parser)
    add_results_folder(parser)
    add = parser.add_argument
    add(
        "--methods",
        type=names,
        action="extend",
        default=[],
        metavar="A,B",
        help="what to compare (default: the models that suit, Burrows's and Cosine Delta)",
    )
    add("--folds", type=int, metavar="N", help="(default: one per work up to 100 works, else 10)")
    add("--lengths", type=numbers, default=LENGTHS, metavar="N,N", help="of passages, in words")
    add("--candidates", type=names, metavar="A,B", help="the other authors become background")


def numbers(option: str) -> list[int]:
    """A list of whole numbers with commas between."""
    return [int(number) for number in names(option)]


def run(arguments: argparse.Namespace) -> None:
    """Evaluate, write the tables and plots, and print the main figures."""
    require_writable(arguments.out)
    show_progress("Reading and counting")
    chosen = contenders(arguments.methods, settings_from(arguments))
    counts = load(arguments, streams_of(chosen))[1]
    result = evaluate(
        counts,
        chosen if arguments.methods else (),
        candidates=arguments.candidates,
        folds=arguments.folds,
        lengths=arguments.lengths,
        progress=show_progress,
    )
    with staged(arguments.out) as folder:
        known = with_candidates(counts, arguments.candidates) if arguments.candidates else counts
        notices = write_evaluation(result, known.known().documents, folder)
        write_settings(arguments, result.settings, folder, counts.documents)
    show_result(result)
    show_notices(notices)
    show_written(arguments.out, PAGE)


def show_result(result: Evaluation) -> None:
    """The measures on whole texts, accuracy against length, and the notices."""
    whole, share = result.summary, "{:.1%}".format
    table = {
        "method": whole.index,
        "wrong": whole.wrong.astype(str) + " of " + whole.trials.astype(str),
        "accuracy": whole.accuracy.map(share),
        "90% interval": whole.accuracy_low.map("{:.0%} to ".format)
        + whole.accuracy_high.map("{:.0%}".format),
        "log loss (nats)": whole.log_loss_nats.round(3),
        "Cllr (bits)": whole.cllr_bits.round(3),
        "someone else: AUC": whole.someone_else_auc.round(3).astype(object).fillna("not tried"),
    }
    show_text(f"{result.protocol} Authors weigh equally.\n\nWhole texts:")
    show_table(pd.DataFrame(table))
    cut = result.by_length[result.by_length.length != WHOLE]
    if len(cut):
        show_text("\nAccuracy by the number of words in a passage:")
        accuracy = cut.pivot(index="method", columns="length", values="accuracy")
        show_table(accuracy.loc[whole.index].map(share).rename_axis(columns=None).reset_index())
    show_notices(result.notices)
