"""Markdown, as it is rendered."""

import re

from markdown_it import MarkdownIt
from mdit_py_plugins.footnote import footnote_plugin

from bayesattrib.corpus.files import LARGEST_MARKDOWN, MOST_MARKDOWN_SIGNS, check_limit
from bayesattrib.corpus.formats.html import html_text
from bayesattrib.corpus.formats.plain import plain_text
from bayesattrib.corpus.formats.reading import Reading
from bayesattrib.errors import InputError

FRONT_MATTER = re.compile(
    r"""\A(?:---|\+\+\+)\s*\n(?:#.*\n)*["']?[\w-]+["']? ?[:=](?s:.*?)\n(?:---|\+\+\+|\.\.\.)\s*\n"""
)
SIGNS = b"\n*_[`|<>"  # each may become an object in the parser
DEEPEST = 100  # a list takes two levels; past this the parser drops the rest without a word


def markdown_text(data: bytes, reading: Reading) -> str:
    """The text without its front matter, its footnotes or the addresses of its links."""
    check_limit(len(data), LARGEST_MARKDOWN, "bytes of Markdown")
    check_limit(sum(map(data.count, SIGNS)), MOST_MARKDOWN_SIGNS, "lines and signs of Markdown")
    parser = MarkdownIt(options_update={"maxNesting": DEEPEST}).enable("table").use(footnote_plugin)
    definitions: dict[str, object] = {}
    tokens = parser.parse(FRONT_MATTER.sub("", plain_text(data, reading)), definitions)
    if any(token.level >= DEEPEST - 1 for token in tokens):
        raise InputError(f"its lists or quotations are nested past the limit on depth, {DEEPEST}")
    return html_text(parser.renderer.render(tokens, parser.options, definitions), reading.settings)
