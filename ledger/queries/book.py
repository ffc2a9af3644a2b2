"""Shows one entry of the book, the entries that match some words, or the index."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import Any, TypeAlias

from msgspec.structs import replace

from ledger.core.phrases import effects, sheets
from ledger.game.combatants.add import try_adding
from ledger.kernel.refusal import Refusal
from ledger.model.book import SECTIONS, Entry, ItemNature, Section, WanderingTable
from ledger.model.combatant import Combatant
from ledger.model.effects import Effect, Power, Spell
from ledger.model.standing import Condition
from ledger.model.state import State
from ledger.model.words import normalize, plural
from ledger.readers.book.items import named, nature
from ledger.readers.book.trials import try_entry
from ledger.readers.catalogue import entries
from ledger.readers.effects.effects import UNRULED
from ledger.readers.words.matching import did_you_mean
from ledger.readers.words.name_matching import find_titles, find_titles_in_line
from ledger.standing.forecast import armor_class
from ledger.text.lines import Line

DataAndLines: TypeAlias = tuple[dict[str, Any], list[Line]]
"""The data for `--json`, and the same as lines of text."""


def _monster(state: State, one: Combatant) -> DataAndLines:
    sheet, attacks = one.sheet, sheets.armament(state.rules, one)
    hd = f"{sheet.hit_dice}{'*' * sheet.stars}" if sheet.hit_dice else None
    # The trial's hit points were never really rolled.
    figures = sheets.figures_of(state.rules, one) | {"hp": ""}
    ruled, left = effects.ruled(sheet), effects.left_to_the_gm(sheet)
    data: dict[str, Any] = {"ac": armor_class(state.rules, one), "hd": hd, "morale": sheet.morale, "xp": sheet.xp}
    data |= {
        "traits": sheet.traits,
        "attacks": attacks,
        "ruled": ruled,
        "left_to_the_gm": left,
        "remarks": sheet.remarks,
    }
    lines = [Line(", ".join(filter(None, figures.values())), depth=1), Line(f"Attacks: {attacks}", depth=1)]
    if sheet.remarks:
        lines.append(Line(sheet.remarks, depth=1))
    return data, lines + _rulings(ruled, left)[1]


def _spell(state: State, versions: Sequence[Spell]) -> DataAndLines:
    lists = [f"{each.list} {each.level}" for each in versions]
    does = [effects.spell(replace(each, reminder="")) for each in versions]
    if len(set(does)) > 1:
        ruled = [f"{each.list}: {told}" for each, told in zip(versions, does, strict=True)]
    else:
        ruled = does[:1]
    data, lines = _rulings([*filter(None, ruled)], _left_to_the_gm(versions[0]))
    return {"lists": {each.list: each.level for each in versions}} | data, [Line(", ".join(lists), depth=1), *lines]


def _item(state: State, item: Power) -> DataAndLines:
    ruled = [effects.effect(item.effect)] if item.effect else []
    entry = named(state, item.name)
    facts = nature(state, entry) if entry else ItemNature()
    ruled += [f"serves as {facts.arms}"] if facts.arms else []
    ruled += [f"while worn or wielded: {each.about or each.parts[0].text}" for each in facts.abilities]
    ruled += ["cursed"] if facts.cursed else []
    if facts.charges:
        ruled.append(f"{facts.charges} charges")
    elif not (facts.lasts or facts.arms):
        ruled.append(f"uses up one {item.name}")
    is_all_rules = facts.abilities and not item.effect and item.reminder in ("", UNRULED)
    return _rulings(ruled, [] if is_all_rules else _left_to_the_gm(item))


def _left_to_the_gm(one: Spell | Power) -> list[str]:
    """Return what the GM must rule on. That is everything, if it has no effect or only marks a name."""
    if one.reminder not in ("", UNRULED):
        return [one.reminder]
    if not one.effect or _only_marks_a_name(one.effect):
        return ["what it does"]
    return []


def _only_marks_a_name(effect: Effect) -> bool:
    mark = effect.condition
    return mark is not None and mark == Condition(mark.label) and not (effect.damage or effect.heal)


def _table(state: State, table: WanderingTable) -> DataAndLines:
    lines = [Line(f"Rolled on {table.dice}", depth=1)]
    for row, group in groupby(table.rows, table.rows.get):
        first, *others = group
        lines.append(Line(f"{'-'.join([first, *others[-1:]])}: {row}", depth=2))
    return {"dice": table.dice, "rows": table.rows}, lines


def _rulings(ruled: list[str], left: list[str]) -> DataAndLines:
    lines = []
    for title, items in (("Affray rules:", ruled), ("Yours to rule:", left)):
        if items:
            lines += [Line(title, "notable", 1), *(Line(item, depth=2) for item in items)]
    return {"ruled": ruled, "left_to_the_gm": left}, lines


_SHOW_SECTION: dict[Section, Callable[[State, Any], DataAndLines]] = {
    "monsters": _monster,
    "spells": _spell,
    "items": _item,
    "wandering": _table,
}
"""For each section, the function that shows what `try_entry` builds."""


def all_entries(state: State) -> list[Entry]:
    """Return the entries in force in every section, both built in and the GM's own."""
    return [entry for section in SECTIONS for entry in entries.entries(state.book, section).values()]


def look_up(state: State, words: str) -> DataAndLines:
    """Show the entry that the words name, list the entries if several match, or give a section's index."""
    everything = all_entries(state)
    if not words or normalize(words) in SECTIONS:
        found = [entry for entry in everything if normalize(words) in ("", entry.section)]
        return {"entry": None, "matches": [_listed(state, entry) for entry in found]}, list(_index(state, found))
    known = [entry.name for entry in everything]
    names = find_titles(words, known) or find_titles_in_line(words, [*entries.entries(state.book, "spells")])
    found = [entry for entry in everything if entry.name in names]
    if not found:
        hint = did_you_mean(words, (entry.name for entry in everything)) or "`book` lists them."
        raise Refusal(f'The book has no "{words[:80]}".', hint)
    listing = [_listed(state, entry) for entry in found]
    if len({normalize(entry.name) for entry in found}) > 1:
        return {"entry": None, "matches": listing}, list(_matches(state, found))
    shown = [whole(state, entry) for entry in found]  # A name may be in several sections.
    return {"entry": shown[0][0], "matches": listing}, [line for _, lines in shown for line in lines]


def whole(state: State, entry: Entry) -> DataAndLines:
    """Show one entry in full: its figures, what Affray rules, and what is left to the GM."""
    data, lines = _SHOW_SECTION[entry.section](state, try_entry(state, entry, try_adding).built)
    about = [] if entry.section == "monsters" else [entries.NOUNS[entry.section]]
    about.append("your own" if entry in state.book else "built in")
    if entry.like:
        about.append(f"like {entry.like}")
    return _listed(state, entry) | data, [Line(f"{entry.name} ({', '.join(about)})", "heading"), *lines]


def _listed(state: State, entry: Entry) -> dict[str, Any]:
    own = entry in state.book
    return {"section": entry.section, "name": entry.name, "own": own, "like": entry.like, "text": entry.text}


def _matches(state: State, found: Sequence[Entry]) -> Iterator[Line]:
    for entry in found:
        text = f"like {entry.like}; {entry.text}" if entry.like else entry.text
        name = f"{entry.name} (your own)" if entry in state.book else entry.name
        yield Line(f"{name}: {text}", clipped=True)


def _index(state: State, found: Sequence[Entry]) -> Iterator[Line]:
    ordered = sorted(
        found, key=lambda entry: (SECTIONS.index(entry.section), entry in state.book, normalize(entry.name))
    )
    for (section, own), group in groupby(ordered, lambda entry: (entry.section, entry in state.book)):
        names = [entry.name for entry in group]
        yield Line(f"{'Your own' if own else 'Built-in'} {plural(entries.NOUNS[section])} ({len(names)})", "heading")
        for _, alike in groupby(names, lambda name: normalize(name)[:1]):
            yield Line(", ".join(alike), depth=1)
    yield Line("`book NAME` shows one." if found else "There are none. `book load FILE` adds yours.", "quiet")
