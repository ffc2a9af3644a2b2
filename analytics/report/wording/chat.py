"""Turns a recap into a chat message that is short enough to send, and holds nothing that a chat would obey."""

import re
from bisect import bisect_left
from typing import NamedTuple

from analytics.report.english import so_many
from analytics.report.wording.pieces import OWN_WORDS, Piece
from analytics.report.wording.recap import Recap
from ledger.text.lines import Line, printable

LIMIT = 2000
_LONGEST_PIECE, _LONGEST_TITLE = 240, 100
"""Texts are cut to these lengths if need be, so the heading and the lead fit even in characters that count double."""

# A backslash would do for Discord, and would show in any other chat. These look alike and mean nothing in all of them.
_HARMLESS = str.maketrans("@*_~`|<>[]\\#:&/.+-", "＠∗ˍ∼ˋ∣‹›［］＼＃꞉＆∕․＋–")
_OBEYED = re.compile(
    r"""[@*~`|<>\[\]\\]
    | (?<![^\W_])_ | _(?![^\W_])    # but not the one in snake_case
    | :(?=[a-z][\w+-]*:)            # an emoji's name
    | &(?=\#?\w+;)
    | ^\#(?![0-9]) | ^[/+-]         # a heading, a command or a list
    """,
    re.VERBOSE,
)
_LIST_NUMBER = re.compile(r"^([0-9]+)[.)](?= |$)")


class Message(NamedTuple):
    """A recap as lines for a chat, and whether anything was left out to make it fit."""

    lines: list[Line]
    shortened: bool

    def __str__(self) -> str:
        return "\n".join(map(str, self.lines))


def chat_safe(text: str) -> str:
    """Replace the characters that a chat would take for markup or a mention with harmless ones that look alike."""
    safe = _OBEYED.sub(lambda found: found[0].translate(_HARMLESS), printable(text).strip())
    return _LIST_NUMBER.sub(r"\1․", safe)


def message(recap: Recap, for_gm: bool = False, full: bool = False) -> Message:
    """Return the recap as a message.

    If it is too long, the lightest pieces are left out. The GM's own words are cut short only if that is not enough.
    """
    whole = _lines(recap, for_gm)
    if full or _fits(whole):
        return Message(whole, False)
    pieces = [piece for section in recap.sections for paragraph in section.paragraphs for piece in paragraph]
    lightest_first = sorted(range(len(pieces)), key=lambda at: (pieces[at].weight, -at))

    def without(count: int, clipped: bool) -> list[Line]:
        return _lines(_cut(recap, set(lightest_first[:count]), clipped), for_gm)

    routine = sum(piece.weight < OWN_WORDS for piece in pieces)
    clipped = not _fits(without(routine, clipped=False))
    count = bisect_left(range(len(pieces)), True, key=lambda count: _fits(without(count, clipped)))
    return Message(without(count, clipped), True)


def _fits(lines: list[Line]) -> bool:
    """Return True if the lines fit in one message. Chats count in UTF-16, and count the last line's end."""
    return sum(len(f"{line}\n".encode("utf-16-le")) // 2 for line in lines) <= LIMIT


def _cut(recap: Recap, left_out: set[int], clipped: bool) -> Recap:
    """Return the recap without the pieces at those indexes. With `clipped`, long texts are also cut short."""
    at, sections = 0, []
    for section in recap.sections:
        paragraphs, fights = [], 0
        for paragraph in section.paragraphs:
            kept = [piece for place, piece in enumerate(paragraph, at) if place not in left_out]
            paragraphs.append(
                [each._replace(text=_clipped(each.text, _LONGEST_PIECE)) if clipped else each for each in kept]
            )
            fights += not kept and any(piece.opens_a_fight for piece in paragraph)
            at += len(paragraph)
        if fights:
            paragraphs.append([Piece(f"Left out here: {so_many(fights, 'fight')}.", 0)])
        sections.append(section._replace(paragraphs=paragraphs))
    if not clipped:
        return recap._replace(sections=sections)
    campaign, subtitle = (_clipped(text, _LONGEST_TITLE) for text in (recap.campaign, recap.subtitle))
    return Recap(campaign, subtitle, _clipped(recap.lead, _LONGEST_PIECE), sections, recap.receipt)


def _clipped(text: str, most: int) -> str:
    """Cut the text to at most that length, at the end of a word if one is near."""
    text = printable(text)
    if len(text) <= most:
        return text
    start = text[: most - 1]
    return (start[: start.rfind(" ")] if " " in start[-30:] else start).rstrip(" ,;:.") + "…"


def _lines(recap: Recap, for_gm: bool) -> list[Line]:
    heading = f"{recap.campaign} — {recap.subtitle}{' (GM only)' if for_gm else ''}"
    lines = [Line(chat_safe(heading), "heading"), Line(chat_safe(recap.lead), "notable"), Line("")]
    for section in recap.sections:
        items = [*map(chat_safe, section.items)]
        if section.key == "story":
            if items:
                lines += [*(Line(f"- {item}") for item in items), Line("")]
        elif len(items) == 1:
            lines.append(Line(f"{section.title}: {items[0]}"))
        elif items:
            lines += [Line(f"{section.title}:"), *(Line(f"- {item}") for item in items)]
    return [*lines, Line(f"Receipt: {recap.receipt}", "quiet")]
