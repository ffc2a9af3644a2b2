"""Splits what `--meet` names, such as "3 orcs and two wolves", into the words of one `meet` for each group."""

import re

from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.model.state import State
from ledger.model.words import normalize
from ledger.readers.book import mentions
from ledger.readers.catalogue.entries import entries
from ledger.readers.files.books.room_mentions import counted_monsters
from ledger.readers.stat_lines.labels import kinds_in
from ledger.readers.words import splitting
from ledger.readers.words.counts import with_count_in_figures
from ledger.readers.words.name_matching import by_whole_name, find_titles

_COUNT = re.compile(r"[0-9]+|[0-9]*d[0-9]+(?:[+-][0-9]+)?")
_QUOTED = re.compile(r""""[^"]*"|(?<!\S)'([^'"]*)'(?![^\s,;])""")
"""Single quotes group words here too, since double ones go around the whole. Inside double ones they are letters."""
_KEPT_WHOLE = re.compile(r'"[^"]*"|\([^()]*\)')
_BETWEEN_GROUPS = re.compile(r"(?i)[,;]? (?:and|with|led by|plus|&) |[,;] ")
_MOST_WORDS = 6
"""A count and a name take no more than this."""
_AN_OPTION_LAST = re.compile(r"(?:^| )--\S+ $")


def words_of_each(state: State, text: str) -> list[list[str]]:
    """Return the words that would follow `meet` for each room or group of monsters."""
    if _is_a_title(state, text):
        return [["--", text]]
    text = _QUOTED.sub(lambda found: found[0] if found[1] is None else f'"{found[1]}"', text.strip())
    return [_words(state, group) for group in _groups(state, text)]


def _groups(state: State, text: str) -> list[str]:
    """Split the text at each "and" or comma that is no part of a name or of a stat line."""
    if _is_named(state, text):
        return [text]
    breaks, groups, start = [*_BETWEEN_GROUPS.finditer(_masked(text))], [], 0
    for at, between in enumerate(breaks, 1):
        before = text[start : between.start()]
        after = text[between.end() : breaks[at].start() if at < len(breaks) else None]
        in_a_stat_line = any(kinds_in(_masked(before).partition(" --")[0])) and not _opens_a_group(state, after)
        if not (in_a_stat_line or _is_named(state, f"{before}{between[0]}{after}")):
            groups.append(before)
            start = between.end()
    return [*groups, text[start:]]


def _opens_a_group(state: State, text: str) -> bool:
    """Return True if the text is a room, or starts with a monster from the book."""
    words = text.split()[:_MOST_WORDS]
    return _is_named(state, text) or any(_is_a_monster(state, " ".join(words[: at + 1])) for at in range(len(words)))


def _words(state: State, group: str) -> list[str]:
    # A plan's title needs no second pair of quotes.
    if _is_a_title(state, group):
        return ["--", group]
    if not _is_named(state, group):
        _check_for_a_second_group(state, group)
    if _begins_a_name(state, group):
        return splitting.words(group)
    words = splitting.words(with_count_in_figures(group))
    return [*words[1:], "--count", words[0]] if len(words) > 1 and _COUNT.fullmatch(words[0]) else words


def _begins_a_name(state: State, group: str) -> bool:
    """Return True if the first two words start the name of a room or a monster, so that a number there is no count."""
    start = normalize(" ".join(group.split()[:2]))
    return any(normalize(name).startswith(start) for name in (*state.rooms, *entries(state.book, "monsters")))


def _check_for_a_second_group(state: State, group: str) -> None:
    """Refuse "3 orcs 2 wolves", since `meet` would keep the wolves as a remark on the orcs."""
    for start, end in counted_monsters(_masked(group), entries(state.book, "monsters")):
        if start and not _AN_OPTION_LAST.search(group[:start]):
            cause = f'"{group[start:end][: limits.NAME]}" would be left out of the fight.'
            raise Refusal(cause, 'Put "and" between the groups, as in: --meet "3 orcs and 2 wolves"')


def _masked(text: str) -> str:
    """Return the text with what is in quotes or brackets blotted out, and its length unchanged."""
    return _KEPT_WHOLE.sub(lambda found: "#" * len(found[0]), text)


def _is_a_title(state: State, text: str) -> bool:
    return normalize(text) in map(normalize, state.rooms)


def _is_named(state: State, text: str) -> bool:
    """Return True if the text is a room's title or part of one, or a monster's name with or without a count."""
    return bool(text and find_titles(text, state.rooms)) or _is_a_monster(state, text)


def _is_a_monster(state: State, text: str) -> bool:
    mention = mentions.of_whole(with_count_in_figures(text))
    return bool(mention and by_whole_name(mention.name, entries(state.book, "monsters")))
