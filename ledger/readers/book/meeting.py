"""Turns the words of a `meet`, or a planned room, into newcomers."""

from collections import Counter
from collections.abc import Mapping, Sequence

import msgspec
from msgspec.structs import replace

from ledger.core.levels import monster_xp
from ledger.core.presets import tables_of
from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.model.book import Encounter, EncounterFigures, Entry, MonsterFigures, OptionFigures
from ledger.model.combatant import PARTY, HitDice
from ledger.model.details import Newcomer
from ledger.model.rulebook import D20Rules
from ledger.model.state import State
from ledger.model.words import normalize
from ledger.readers.book import entries, routines
from ledger.readers.book.monster_reading import read_monster
from ledger.readers.book.monsters import apply_monster
from ledger.readers.book.options import apply_options, overridden, read_options
from ledger.readers.book.variants import whole_monster
from ledger.readers.sheets import newcomers
from ledger.readers.sheets.sheet_fields import SheetDraft
from ledger.readers.words.matching import did_you_mean
from ledger.readers.words.name_matching import by_whole_name, find_titles
from ledger.readers.words.names import new_name


def read_meet(state: State, typed: Encounter, notes: list[str]) -> tuple[tuple[Newcomer, ...], str | None]:
    """Return the newcomers that a planned room, a monster's name or a stat line brings, and the room's title."""
    title = None if typed.stat_line else _find_room(state, typed.name)
    if title is None:
        met = newcomers_for(state, typed, notes)
    else:
        room = state.rooms[title]
        if room.met:
            notes.append(f'"{title}" has been met before.')
        met = [newcomer for each in room.encounters for newcomer in newcomers_for(state, each, notes, typed.options)]
    notes[:] = dict.fromkeys(notes)
    return tuple(_told_apart(state, met)), title


def read_encounter(state: State, encounter: Encounter) -> EncounterFigures:
    """Return what an encounter's stat line and options say."""
    _d20_rules(state)
    monster, options = None, dict(encounter.options)
    if encounter.stat_line.strip():
        newcomers.check_for_a_count(options.get("count"), encounter.stat_line)
        monster = read_monster(state, encounter.stat_line, options)
    return EncounterFigures(monster, read_options(state, encounter.options))


def newcomers_for(
    state: State, encounter: Encounter, notes: list[str], overrides: Sequence[tuple[str, str]] = ()
) -> list[Newcomer]:
    """Build an encounter's monsters. `overrides` are options that win over its own."""
    rules, draft = _d20_rules(state), SheetDraft(state)
    figures = encounter.figures or read_encounter(state, encounter)
    monster, options = figures.monster, overridden(figures.options, read_options(state, overrides))
    if monster:
        kind = name = encounter.name
        apply_monster(draft, monster, options.given, notes)
    else:
        entry = _find_monster(encounter.name, entries.entries(state.book, "monsters"))
        kind, name = entry.name, entries.without_bracket(entry.name).replace(",", "")
        monster = whole_monster(state, entry)
        apply_monster(draft, monster, options.given, [])  # How an entry reads is for `book` to say, not each meeting.
        if rules.settings.base != "bx" and entry not in state.book:
            notes.append(f"The book's figures are B/X's, which {rules.settings.base} borrows.")
    name = options.name or new_name(name)
    draft.sheet["kind"] = kind
    if encounter.secret:
        draft.sheet["secret"] = True
    apply_options(draft, options)
    newcomers.finish_options(draft, name, set(options.given))
    routines.apply_damage_option(draft)
    if "xp" not in draft.sheet and draft.sheet.get("side") != PARTY:
        hit_dice = msgspec.convert(draft.sheet.get("hit_dice") or {"whole": draft.sheet.get("level", 1)}, HitDice)
        draft.sheet["xp"] = monster_xp(tables_of(rules), hit_dice, monster.basics.stars or 0)
    each_hp = () if "hp" in options.given else monster.basics.hp or ()
    return newcomers.of_draft(draft, name, _count(monster, kind, options), each_hp)


def _d20_rules(state: State) -> D20Rules:
    if not isinstance(state.rules, D20Rules):
        cause = "The book's monsters have AC, hit dice and saves, which the olde rules do not use."
        raise Refusal(cause, "Bring one in with `add`, and its --brawn, --finesse and --hp.")
    return state.rules


def _find_monster(text: str, known: Mapping[str, Entry]) -> Entry:
    """Find a monster, and refuse the 3 of "orcs 3" as a count. The 7 of "hydra 7" is part of a name."""
    name, _, last = text.rpartition(" ")
    if not find_titles(text, known) and by_whole_name(name, known):
        newcomers.check_for_a_count(None, last)
    return entries.find(text, known)


def _count(monster: MonsterFigures, kind: str, options: OptionFigures) -> str | None:
    """Return how many come, as a number or dice, or None for one alone."""
    if "appearing" not in options.given:
        return options.count
    if options.count is not None:
        raise Refusal("Both --count and --appearing say how many there are.", "Keep one.")
    if not (dice := monster.basics.appearing):
        raise Refusal(f"No number appearing is given for {kind}.", "Say how many with --count, which takes dice too.")
    return None if dice == "1" else dice


def _find_room(state: State, text: str) -> str | None:
    """Return the title of the room that is meant, or None if a monster is.

    A room's whole title wins over a monster's name, and a monster's name wins over part of a title.
    """
    if title := next((title for title in state.rooms if normalize(title) == normalize(text)), None):
        return title
    if not state.rooms:
        return None
    monsters, rooms = entries.entries(state.book, "monsters"), find_titles(text, state.rooms)
    if by_whole_name(text, monsters):
        return None
    if fitting := find_titles(text, monsters):
        if not rooms:
            return None
    elif len(rooms) == 1:
        return rooms[0]
    if rooms:
        raise entries.could_be(text, [*rooms, *fitting], "Type more of the name.")
    hint = did_you_mean(text, [*monsters, *state.rooms]) or "`plan` lists the rooms, and `book` the monsters."
    raise Refusal(f'There is no plan or monster "{text[: limits.NAME]}".', hint)


def _told_apart(state: State, met: Sequence[Newcomer]) -> list[Newcomer]:
    """Number a lone monster if its name is taken, or is shared by others who come with it."""
    here = [one.name for one in state.everyone if one.absence is None or (one.side == PARTY and not one.dead)]
    bearers = Counter(map(normalize, [*here, *(each.name for each in met)]))
    return [replace(each, count=each.count or "1") if bearers[normalize(each.name)] > 1 else each for each in met]
