"""Writes the note that `add` gives when `meet` would do more. It looks only at names and a few words, to stay quick."""

import re
from collections.abc import Iterable

from ledger.core.games import ruleset_of
from ledger.model.combatant import PARTY
from ledger.model.details import Newcomer
from ledger.model.state import State
from ledger.model.words import normalize
from ledger.readers.book import entries
from ledger.readers.words.name_matching import by_whole_name
from ledger.readers.words.splitting import line_of

_MOST_NAMED = 5
_A_POWER = (
    r"(?i)paraly[sz]|poison|petrif|to stone|drain|regenerat|\bgaze|immun|undead|only (?:be )?(?:hit|harmed)"
    r"|(?:hit|harmed) only|\bbreath(?!:? ?\d\d?\b)"
)


def meet_would_do_more(state: State, added: Newcomer, stat_line: str, options: Iterable[tuple[str, str]]) -> list[str]:
    """Return a note with the `meet` line to type, if the stat line has powers or the book has that monster."""
    if not _may_be_a_monster(state, added):
        return []
    if re.search(_A_POWER, stat_line):
        gain, words = "For the powers in that line", [added.name, stat_line]
    elif monster := _monster_in(added.name, entries.entries(state.book, "monsters")):
        gain, words = "For the book's figures and powers", [monster]
        if normalize(monster) != normalize(added.name):
            words += ["--as", added.name]
    else:
        return []
    words += [word for key, text in options for word in (f"--{key.replace('_', '-')}", text)]
    return [f"{gain}, `undo` and type: {line_of(['meet', *words])}"]


def meet_would_do_more_for(state: State, roster: Iterable[Newcomer]) -> list[str]:
    """Return one note for a whole roster, if the book has any of its monsters."""
    if not (foes := [added.name for added in roster if _may_be_a_monster(state, added)]):
        return []
    known = entries.entries(state.book, "monsters")
    if not (monsters := list(dict.fromkeys(filter(None, (_monster_in(name, known) for name in foes))))):
        return []
    listed = ", ".join(monsters[:_MOST_NAMED])
    if len(monsters) > _MOST_NAMED:
        listed += " and more"
    return [f"The book has {listed}. `meet` would bring their powers too, as in: {line_of(['meet', monsters[0]])}"]


def _may_be_a_monster(state: State, added: Newcomer) -> bool:
    sheet = added.details.sheet
    return ruleset_of(state.rules).has_book_monsters() and sheet.get("side") != PARTY and not sheet.get("class_name")


def _monster_in(name: str, known: Iterable[str]) -> str | None:
    """Return the monster that a name or one of its words gives, such as "troll" for "troll chief"."""
    kinds = {entries.without_bracket(each) for each in known}
    name = name.rstrip("0123456789")
    return next((found[0] for part in (name, *name.split()[::-1]) if (found := by_whole_name(part, kinds))), None)
