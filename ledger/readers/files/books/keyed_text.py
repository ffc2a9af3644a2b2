"""Cuts a module's key into its numbered rooms, without reading what is in them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ledger.model import limits
from ledger.model.words import normalize
from ledger.readers.files.books import markdown, pasted_blocks
from ledger.readers.files.books.found import RoomAtLine
from ledger.readers.stat_lines import labels

_ROOM = re.compile(
    r"(?P<word>(?i:room|area|location) )?(?P<number>[A-Z]?(?P<figure>[0-9]{1,3})[a-zA-Z]?)"
    r"(?P<mark>[.):](?![0-9]) ?| ?[-–—] | |$)(?P<rest>.*)"
)
_END_OF_TITLE = re.compile(r"(?<!\bSt)[.:!](?: |$)| [-–—] ")
_AFTER_THE_KEY = re.compile(r"(?i)(?:appendix|new monsters?|bestiary|wandering|random encounters?)\b[^.]{0,40}")
_MOST_WORDS_IN_A_TITLE = 7
_STANDS_OUT = "stands out"
"""The style of a line that starts with a word such as "Room", or is in bold or capitals."""


class _Head(NamedTuple):
    """A line that may start a room."""

    at: int
    figure: int
    title: str
    rest: str
    """The room's text on the same line."""
    style: str
    """A heading's marks, such as "##", or else `_STANDS_OUT`. It is empty if the line has only its number."""


def rooms(lines: list[str]) -> Iterator[tuple[RoomAtLine, range]]:
    """Yield each room, with the positions of its lines. Text that is no key gives none."""
    heads = _heads(lines)
    titles: set[str] = set()
    for head, limit in zip(heads, [*(each.at for each in heads[1:]), len(lines)], strict=False):
        end = next((at for at in range(head.at + 1, limit) if _ends_a_room(lines[at], head)), limit)
        # Each level of a dungeon may have its own "1. Stairs".
        title = f"{head.title} (line {head.at + 1})" if normalize(head.title) in titles else head.title
        titles.add(normalize(title))
        yield RoomAtLine(head.at + 1, title, (head.rest, *lines[head.at + 1 : end])), range(head.at, end)


def _heads(lines: list[str]) -> list[_Head]:
    found = [head for at in range(len(lines)) if (head := _head(lines, at))]
    standing_out = [head for head in found if head.style]
    if any(head.style.startswith("#") for head in found):
        return [head for head in found if head.style.startswith("#")]
    if not standing_out:
        # A list under a stat block, such as its spells, is no key.
        first_figures = next((at for at, line in enumerate(lines) if labels.gives_ac_or_hd(line)), len(lines))
        if not found or found[0].at > first_figures or (len(found) < 2 and first_figures == len(lines)):
            return []
    return [*_without_inner_lists([head for head in found if head.at >= (standing_out or found)[0].at or head.rest])]


def _without_inner_lists(heads: list[_Head]) -> Iterator[_Head]:
    """Leave out a plain list inside a room, which starts again from 1 and has no blank line between its items."""
    room, item = None, None
    for head, following in zip(heads, [*heads[1:], None], strict=True):
        goes_on = item is not None and (head.at, head.figure) == (item.at + 1, item.figure + 1)
        restarts = room is not None and head.figure == 1 and following is not None and following.at == head.at + 1
        if not head.style and (goes_on or restarts):
            item = head
        else:
            room = head
            yield head


def _head(lines: list[str], at: int) -> _Head | None:
    line = lines[at].strip()
    if not (found := _ROOM.fullmatch(markdown.unmarked(line))) or line.startswith("|"):
        return None
    heading, bold = markdown.HEADING.match(line), re.match(r"[^*]{0,12}\*\*[^*]+\*\*", line)
    name, *more = _END_OF_TITLE.split(found["rest"], maxsplit=1)
    if bold and not heading and (in_bold := _ROOM.fullmatch(markdown.unmarked(bold[0]))) and in_bold["rest"]:
        name, more = in_bold["rest"].rstrip(".: "), [found["rest"][len(in_bold["rest"]) :].lstrip(" .:-–—")]
    rest = "".join(more)
    if _heads_a_monster(found["rest"], rest, lines[at + 1 : at + 5]):
        return None
    # "2 BOG MEN" is a number of monsters, and "12. " at the start of a line may only end a sentence.
    if not (heading or found["word"] or (found["mark"].strip() and found["rest"][:1].isupper())):
        return None
    if found["word"] and not heading and found["mark"] == " " and not found["rest"][:1].isupper():
        return None
    stands_out = found["word"] or bold or name.isupper()
    style = heading[1] if heading else _STANDS_OUT if stands_out else ""
    is_a_sentence = len(name.split()) > _MOST_WORDS_IN_A_TITLE or re.match(r"[0-9]", name) or "(" in name[:-12]
    if (is_a_sentence and not heading) or labels.gives_ac_or_hd(name):
        name, rest = "", found["rest"]
    name = name.capitalize() if name.isupper() else name
    title = f"{found['number']}. {name}"[: limits.NAME - len(" (line 20000)")] if name else f"Room {found['number']}"
    return _Head(at, int(found["figure"]), title, rest, style)


def _heads_a_monster(after_number: str, rest: str, below: list[str]) -> bool:
    """Return True if figures come straight after the name, as in a numbered list of monsters."""
    if figure := pasted_blocks.FIRST_FIGURE.search(after_number):
        before = after_number[: figure.start()].strip(" .:,(-–—")
        return pasted_blocks.is_labelled(rest) or not (_END_OF_TITLE.search(before) or re.search("[0-9]", before))
    following = next(filter(None, (markdown.bare(line).strip("-|: ") for line in below)), "")
    return not rest and bool(pasted_blocks.FIRST_FIGURE.match(following.replace("|", " ")))


def _ends_a_room(line: str, head: _Head) -> bool:
    heading = markdown.HEADING.match(line)
    outranks = heading and (not head.style.startswith("#") or len(heading[1]) <= len(head.style))
    return bool(outranks or _AFTER_THE_KEY.fullmatch(markdown.unmarked(line)))
