"""From a tree of elements to running text, with space wherever the markup parts two words."""

import io
import re
from collections.abc import Callable, Iterable, Iterator

# What markup puts between two pieces of text. XML allows none of these characters, and `\s` matches
# them all, so each is weighed together with the file's own layout around it.
PARAGRAPH = "\x1e"
ATTACHED = "\x1d"  # no space, whatever the layout
BROKEN_WORD = "\x1c"  # the same, and a hyphen before it is the printer's
LINE, SPACE = "\n", " "

PRINTERS_HYPHEN = re.compile(rf"[-‐¬⸗\u00ad](?=\s*{BROKEN_WORD})")
SEPARATOR = re.compile(rf"\s\s+|[{PARAGRAPH}{ATTACHED}{BROKEN_WORD}]")


def flowed[Node](root: Node, contents: Callable[[Node], Iterable[Node | str]]) -> str:
    """The text under `root`. `contents` gives what is read of a node: text and other nodes."""
    text = io.StringIO()
    open_nodes: list[Iterator[Node | str]] = [iter([root])]
    while open_nodes:
        for item in open_nodes[-1]:
            if not isinstance(item, str):
                open_nodes.append(iter(contents(item)))
                break
            text.write(item)
        else:
            open_nodes.pop()
    return SEPARATOR.sub(one_separator, PRINTERS_HYPHEN.sub("", text.getvalue())).strip()


def one_separator(run: re.Match[str]) -> str:
    """What a run of layout and markup amounts to."""
    if PARAGRAPH in run[0]:
        return "\n\n"
    if BROKEN_WORD in run[0] or ATTACHED in run[0]:
        return ""
    return LINE if LINE in run[0] else SPACE
