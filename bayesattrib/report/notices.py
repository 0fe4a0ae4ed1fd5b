"""Saying once what was noticed of many texts."""

import re
from collections.abc import Iterable

from bayesattrib.report.numbers import some_names

FIGURES = re.compile(r"\d[\d,.]*")


def once_each(notices: Iterable[str], names: Iterable[str] = ()) -> list[str]:
    """The notices, with those that differ only in these texts' names and in figures as one."""
    notices = list(dict.fromkeys(notices))
    said = "\n".join(notices)
    longest_first = sorted((name for name in names if name in said), key=len, reverse=True)
    if not longest_first:
        return notices
    named = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)")
    alike: dict[str, list[str]] = {}
    for notice in notices:
        form = FIGURES.sub("0", named.sub("", notice)) if named.search(notice) else notice
        alike.setdefault(form, []).append(notice)
    return [
        f"{first} Likewise for {some_names(named.findall(each)[0] for each in others)}."
        if others
        else first
        for first, *others in alike.values()
    ]
