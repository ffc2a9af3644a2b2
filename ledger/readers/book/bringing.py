"""Builds newcomers from a name, a stat line and options. `add`, `meet`, plans and rosters all come through here.

The book's entry goes on the sheet first, then the stat line, and then the options.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from ledger.kernel.refusal import Refusal
from ledger.model.book import AttackFigures, Encounter, EncounterFigures, Entry, MonsterFigures, OptionFigures
from ledger.model.combatant import PARTY
from ledger.model.details import Newcomer
from ledger.model.state import State
from ledger.model.words import listed, normalize
from ledger.readers.book import choosing, routines
from ledger.readers.book.curses import with_curses
from ledger.readers.book.monster_reading import read_monster
from ledger.readers.book.monsters import apply_monster
from ledger.readers.book.options import apply_options, overridden, read_options
from ledger.readers.book.variants import varied, whole_monster
from ledger.readers.catalogue import entries
from ledger.readers.sheets import defaults, newcomers
from ledger.readers.sheets.sheet_fields import SheetDraft, d20_rules
from ledger.readers.sheets.strikes import WEAPON
from ledger.readers.stat_lines.labels import starts_with_a_label
from ledger.readers.words.names import new_name

_FIGURES = (
    ("ac", "AC", {"ac", "aac"}),
    ("hit_dice", "HD", {"hd"}),
    ("hp", "hp", {"hp"}),
    ("thac0", "THAC0", {"thac0"}),
    ("saves", "saves", {"save_as"}),
    ("save_as", "saves", {"save_as"}),
    ("morale", "morale", {"morale"}),
    ("xp", "XP", {"xp"}),
)
"""Each figure that the book may fill in: its field, what it is called, and the options that would give it."""


def read_newcomers(
    state: State,
    name: str,
    count: str | None,
    stat_line: str,
    fields: Iterable[tuple[str, str]],
    notes: list[str],
    partial: bool = False,
) -> list[Newcomer]:
    """Return the newcomers of one `add`, or of one row of a roster. A `partial` stat line need not give AC or HD."""
    options = (*fields, *([] if count is None else [("count", count)]))
    encounter = Encounter(new_name(name), stat_line, options)
    encounter = replace(encounter, figures=read_encounter(state, encounter, partial))
    added = newcomers_for(state, encounter, notes, met=False)
    notes[:] = dict.fromkeys(notes)
    # Two monsters may well have one name, but a second character of a name is a slip, which the decider refuses.
    return told_apart(state, added) if "kind" in added[0].details.sheet else added


def read_encounter(state: State, encounter: Encounter, partial: bool = False) -> EncounterFigures:
    """Return what an encounter's stat line and options say."""
    line, options = encounter.stat_line.strip(), read_options(state, encounter.options)
    if not line:
        return EncounterFigures(None, options)
    newcomers.check_for_a_count(options.count, line)
    d20_rules(state)  # No other game has stat lines.
    # Stray words, such as the "bow" of --wield long bow, must not pass for a short line.
    has_figures = starts_with_a_label(line) or bool(re.search("[0-9]", line))
    is_short = partial or (has_figures and bool(choosing.entries_named(state, encounter.name, options)))
    return EncounterFigures(read_monster(state, encounter.stat_line, options.given, variant=is_short), options)


def newcomers_for(
    state: State, encounter: Encounter, notes: list[str], overrides: Sequence[tuple[str, str]] = (), met: bool = True
) -> list[Newcomer]:
    """Build an encounter's newcomers. `overrides` are options that win over its own, and `met` is False for `add`."""
    draft, figures = SheetDraft(state), encounter.figures or read_encounter(state, encounter)
    line, options = figures.monster, overridden(figures.options, read_options(state, overrides))
    entry = choosing.entry_for(state, encounter.name, line, options, met)
    notes += [] if entry or line else choosing.near_miss(state, encounter.name, options)
    monster = _put_on_monster(draft, entry, line, options, notes)
    name = options.name or new_name(
        entries.without_bracket(entry.name).replace(",", "") if entry and met and not line else encounter.name
    )
    if encounter.secret:
        draft.sheet["secret"] = True
    apply_options(draft, options)
    routines.apply_damage_option(draft)
    count = _count(monster, entry.name if entry else name, options)
    newcomers.check_options(draft, name, set(options.given))
    defaults.choose_side(draft, options.given, met, alone=count is None)
    defaults.add_traits_from_name(draft, name)
    defaults.fill_in_xp(draft, options.given)
    if entry:
        draft.sheet["kind"] = entry.name
    elif line and draft.sheet.get("side") != PARTY and not draft.sheet.get("player"):
        draft.sheet["kind"] = encounter.name
        defaults.count_as_person_if_armed(draft)
    each_hp = monster.basics.hp if monster and "hp" not in options.given else ()
    built = newcomers.of_draft(draft, name, count, each_hp or ())
    return [replace(each, details=with_curses(state, each.details)) for each in built]


def told_apart(state: State, met: Sequence[Newcomer]) -> list[Newcomer]:
    """Number a lone monster if its name is taken, or is shared by others who come with it."""
    here = [one.name for one in state.everyone if one.absence is None or (one.side == PARTY and not one.dead)]
    bearers = Counter(map(normalize, [*here, *(each.name for each in met)]))
    return [replace(each, count=each.count or "1") if bearers[normalize(each.name)] > 1 else each for each in met]


def _put_on_monster(
    draft: SheetDraft, entry: Entry | None, line: MonsterFigures | None, options: OptionFigures, notes: list[str]
) -> MonsterFigures | None:
    """Put the entry's figures on the draft with the line's laid over them, and return them. Either may be missing."""
    if entry is None:
        if line:
            apply_monster(draft, line, options.given, notes)
        return line
    state, monster = draft.state, whole_monster(draft.state, entry)
    if line:
        if _only_counts_the_blows(line.attacks, monster.attacks):
            line = replace(line, attacks=None)
        monster = varied(monster, line)
        # Only the line's readings are noted. How an entry reads is for `book` to say, not each meeting.
        of_the_line = replace(monster, basics=replace(monster.basics, notes=line.basics.notes), remarks=line.remarks)
        apply_monster(SheetDraft(state), of_the_line, options.given, notes)
        if filled := _filled_in(monster, line, options):
            notes.append(f"The book's {entry.name} fills in the {listed(filled)}. With --no-book it would not.")
    elif draft.d20.settings.base != "bx" and entry not in state.book:
        notes.append(f"The book's figures are B/X's, which {draft.d20.settings.base} borrows.")
    apply_monster(draft, monster, options.given, [])
    return monster


def _only_counts_the_blows(line: AttackFigures | None, book: AttackFigures | None) -> bool:
    """Return True if the line says no more of the attacks than "#AT 3" does, and the book has that many."""
    if not (line and book and book.routines) or line.blowless or len(line.blows) != 1:
        return False
    blow, usual = line.blows[0], sum(book.blows[position].count for position in book.routines[0])
    # The reader of stat lines takes a bare number for so many blows of a weapon.
    says_more = blow.name != WEAPON or blow.by_weapon or blow.damage or blow.riders or blow.plus
    return not says_more and blow.count == usual


def _filled_in(whole: MonsterFigures, line: MonsterFigures, options: OptionFigures) -> list[str]:
    """Return the names of what neither the line nor an option gave, so that it came from the book."""
    from_book = whole.basics.stated().keys() - line.basics.stated().keys()
    if line.basics.saves:
        from_book.discard("save_as")
    filled = [name for field, name, rivals in _FIGURES if field in from_book and rivals.isdisjoint(options.given)]
    if whole.attacks != line.attacks:
        filled.append("attacks")
    if whole.specials != line.specials:
        filled.append("special abilities")
    return list(dict.fromkeys(filled))


def _count(monster: MonsterFigures | None, kind: str, options: OptionFigures) -> str | None:
    """Return how many come, as a number or dice, or None for one alone."""
    if "appearing" not in options.given:
        return options.count
    if options.count is not None:
        raise Refusal("Both --count and --appearing say how many there are.", "Keep one.")
    if not (dice := monster and monster.basics.appearing):
        raise Refusal(f"No number appearing is given for {kind}.", "Say how many with --count, which takes dice too.")
    return None if dice == "1" else dice
