import sys
from functools import partial

from bayesattrib import attribute, evaluate
from bayesattrib.cli.console import COUNT, show_progress
from bayesattrib.report.notices import once_each


def test_a_note_about_many_texts_is_said_once():
    notices = [f"Left out {n}00 words of {n}.txt." for n in (1, 2, 11)] + ["1.txt is short."] * 2
    assert once_each(notices, ["1.txt", "2.txt", "11.txt"]) == [
        "Left out 100 words of 1.txt. Likewise for 2.txt and 11.txt.",
        "1.txt is short.",
    ]


def test_progress_is_a_bar_on_a_terminal_and_silent_in_a_log(capsys, monkeypatch):
    show_progress("  1 of 3 done")
    assert not capsys.readouterr().err
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    show_progress("  1 of 3 done")
    assert capsys.readouterr().err == f"  [{'#' * 10}{'-' * 20}] 1 of 3\r"


def test_refits_are_counted_to_the_end_in_the_form_of_a_bar(invented):
    for call in (attribute, partial(evaluate, methods="cosine-delta", folds=2, lengths=())):
        steps = []
        call(invented(authors=2, works=2), progress=steps.append)
        done, total = [found for step in steps if (found := COUNT.fullmatch(step))][-1].groups()
        assert done == total
