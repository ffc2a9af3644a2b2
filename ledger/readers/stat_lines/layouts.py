"""Reduces Markdown, HTML, YAML and a page's line breaks to plain lines. It drops markup, but never words."""

import html
import re

from ledger.readers.stat_lines import fantasy_statblocks, labels, tables
from ledger.readers.words.brackets import brackets, with_brackets_hidden
from ledger.readers.words.values import DASHES

_LETTERS = DASHES | str.maketrans(
    {"½": "1/2", "¼": "1/4", "⁄": "/", "\u00ad": "", "\u200b": "", "\ufeff": "", "\0": " "}
    | dict.fromkeys("×✕✖⨯", "x")
    | dict.fromkeys("’‘′", "'")
    | dict.fromkeys("”“″", '"')
    | dict.fromkeys("•·▶►▸▪", "\n")
)
_MARKUP = [
    (r"(?i)<br ?/?>|</(?:p|li|tr|div|h\d)>", "\n"),
    (r"(?i)</t[dh]>", "|"),
    (r"(?i)</?(?:[biup]|em|strong|span|li|ul|t[rdh]|table|tbody|thead|div|h\d)(?: [^<>]*)?>", ""),
    (r"(?m)^ *(?:`{3,}\w*|~{3,}\w*|[-*_=]{3,}) *$", ""),
    (r"(?m)^(?:> ?)+", ""),
    (r"(?mi)^#{1,6} (?!(?:of )?at(?:t|k|\b)|app)", ""),
    (r"\[\[(?:[^\[\]|]*\|)?([^\[\]|]*)\]\]", r"\1"),
    (r"\[([^\[\]]*)\]\((?:https?:|[#/.]|[^\s()]*\.(?:md|html))[^\s()]*\)", r"\1"),
    (r"(?<![\w*\\])(\*{1,3})(?=[^\s*])([^*\n]*[^\s*\\])\1", r"\2"),
    (r"(?i)(?<=[a-z])_(?=[a-z])", " "),
    (r"[_`{}]|\\(?=[^\w\s])", ""),
    (r'(?<![\w\'"])"([^"\n]*)"', r"\1"),
    (r"(?:(?<=: )|(?<=- )|(?<=, )|(?<=\[))'([^'\n]*)'", r"\1"),
    (r"(d\d+)(?:\*| \* )(?=\d)", r"\1x"),
    (r"(?<![\w+-])(\d+)x(?=\d+d\d)", r"\1 x "),
]
_BULLET = re.compile(r"[-*] (?!\d+ ?(?:$|[\[,;)]))")
_UNFINISHED = re.compile(r"(?i)(?:[,/+&]|\b(?:or|and|by|x|plus|\d+x))$")
_CARRIED_ON = re.compile(r"[(\[/+&]|(?:or|and)\b|(?P<word>(?![a-z ]+:)[a-z])")


def plain(text: str) -> str:
    """Return plain text, with a line for each line of a block or each cell of a table. Hit dice keep their stars."""
    text = "\n".join(html.unescape(text).splitlines())
    text = fantasy_statblocks.BLOCK.sub(lambda block: fantasy_statblocks.reworded(block).text, text)
    text = re.sub(r"(?<=\d)(?=[½¼])", " ", text)
    text = re.sub(r"[^\S\n\t]", " ", text).replace("×*", "× *").translate(_LETTERS)
    for mark, without in _MARKUP:
        text = re.sub(mark, without, text)
    lines = [" ".join(line.split()) for line in tables.as_lines(text)]
    return _unwrapped(_rejoined([line for line in lines if line]))


def _rejoined(lines: list[str]) -> str:
    """Join the lines into one text, mending those that the page broke in mid-phrase."""
    text = ""
    for line in lines:
        bullet = _BULLET.match(line)
        goes_on = None if labels.starts_with_a_label(line) else _CARRIED_ON.match(line)
        broken = _UNFINISHED.search(text[-10:]) or (goes_on and not (goes_on["word"] and text.endswith(")")))
        text += (" " if broken and not bullet else "\n") + line[bullet.end() if bullet else 0 :]
    for start, end in brackets(text):
        text = text[:start] + re.sub(r"\n", " ", text[start:end]) + text[end:]
    return text.strip()


def _unwrapped(text: str) -> str:
    """Remove the brackets from around a whole stat line, which is how modules print one after a monster's name."""
    if not labels.gives_ac_or_hd(with_brackets_hidden(text)):
        for start, end in brackets(text):
            if labels.gives_ac_or_hd(text[start:end]):
                return "\n".join([text[:start], text[start + 1 : end - 1], text[end:]]).strip()
    return text
