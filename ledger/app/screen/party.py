"""The party as a page shows it: each sheet, what can be done to it, and the forms that fill one in."""

from collections.abc import Iterable
from typing import NamedTuple

from ledger.app.screen.buttons import Button, button, form_button
from ledger.core import levels
from ledger.core.phrases.supplies import described
from ledger.core.presets import tables_of
from ledger.game import due
from ledger.game.due import due_in_words
from ledger.kernel.refusal import Refusal
from ledger.model.combatant import PARTY, Combatant
from ledger.model.ids import Id
from ledger.model.money import coins_among
from ledger.model.state import State
from ledger.model.things import Thing, as_seen, is_disguised, items_of, things_of, worn
from ledger.queries.character_sheet import CharacterSheet, character_sheet, party_sheets
from ledger.readers.book.spells import on_list
from ledger.readers.words.gear import is_to_be_worn
from ledger.readers.words.splitting import line_of

ROSTER = f"add --side {PARTY} --from"
"""The line that loads a roster. The file's name completes it."""


class Belonging(NamedTuple):
    """Something that a character has."""

    name: str
    """What `give` calls it."""
    number: int
    text: str
    """The name with the number, as a sheet shows it."""


class Member(NamedTuple):
    """A character's sheet, with its buttons."""

    sheet: CharacterSheet
    can_be_revised: bool
    can_prepare: bool
    due: list[Button]
    buttons: list[Button]
    things: list[Belonging]
    can_take_things: bool


class Party(NamedTuple):
    """Everything that the Party page shows."""

    groups: dict[str, list[Member]]
    """The members under each heading that has any."""
    buttons: list[Button]


class PaperSheet(NamedTuple):
    """A character's sheet, as it is printed."""

    sheet: CharacterSheet
    things: list[Belonging]


class ThingForm(NamedTuple):
    """The form on which a thing is handed over, or its number is changed."""

    owner: str
    thing: Belonging
    takers: dict[Id, str]
    """The names of those who could take it."""
    amounts: list[int]
    """The numbers to offer: one, half and all."""
    buttons: list[Button]


class SpellLevel(NamedTuple):
    """The spells of one level that a caster can choose from."""

    level: int
    spells: list[str]
    slots: list[str]
    """The spell that is prepared in each slot, or "" for an empty one."""


class SpellsForm(NamedTuple):
    """The form on which a caster's spells for the day are chosen."""

    name: str
    start: str
    levels: list[SpellLevel]
    clear: Button | None


def party(state: State) -> Party:
    groups: dict[str, list[Member]] = {"On stage": [], "Off stage": [], "The fallen": []}
    for sheet in party_sheets(state, with_coins=False):
        heading = "The fallen" if sheet.dead else "Off stage" if sheet.absence else "On stage"
        groups[heading].append(_member(state, sheet, member_of(state, sheet.id)))
    waiting = next((due_in_words(each) for each in due.due(state) if each.kind == "award"), "")
    for_all = [form_button("Award XP", "award", detail=waiting), form_button("Give to everyone", "give", PARTY)]
    return Party({heading: each for heading, each in groups.items() if each}, for_all if groups["On stage"] else [])


def on_paper(known: State) -> dict[Id, PaperSheet]:
    """Return the sheets to print. `known` is the players' state, since paper is handed round the table."""
    sheets = party_sheets(known, with_coins=False)
    return {sheet.id: PaperSheet(sheet, belongings_of(member_of(known, sheet.id))) for sheet in sheets}


def member_of(state: State, who: Id) -> Combatant:
    """Return that member of the party. Raise Refusal if they have left it."""
    if (one := state.find(who)) is None or one.side != PARTY:
        raise Refusal("That character is no longer in the party.", "The page now shows who is.")
    return one


def _member(state: State, sheet: CharacterSheet, one: Combatant) -> Member:
    name, has = one.name, belongings_of(one)
    if one.absence:
        return Member(sheet, False, False, [], [button("Bring on stage", "enter", name)], has, False)
    away = button("Send off", "leave", name)
    if one.dead:
        return Member(sheet, True, False, [], [button("Bring back to life", "set", name, "hp=1"), away], has, False)
    buttons = [
        form_button("Give", "give", name),
        form_button("Wield", "wield", name),
        form_button("XP", "award", name),
        away,
    ]
    level_up = []
    if levels.can_level_up(tables_of(state.rules), one):
        level_up.append(button(f"Go up to level {one.sheet.level + 1}", "level", name))
    return Member(sheet, True, bool(sheet.slots), level_up, buttons, has, True)


def belongings_of(one: Combatant) -> list[Belonging]:
    """Return all that someone has which `give` can move. Nothing else here knows how things are kept."""
    alike: dict[str, list[Thing]] = {}
    for thing in things_of(one):
        alike.setdefault(thing.name, []).append(thing)
    found = [
        Belonging(name, sum(each.number for each in lines), ", ".join(map(described, lines)))
        for name, lines in alike.items()
    ]
    coins = coins_among(one.tallies)
    return found + [Belonging(coin, number, f"{number:,} {coin}") for coin, number in coins.items() if number > 0]


def handling(state: State, who: Id, name: str) -> ThingForm:
    """Return the form for one of a character's things. Raise Refusal if they no longer have it."""
    one = member_of(state, who)
    thing = next((each for each in belongings_of(one) if each.name == name), None)
    if thing is None:
        raise Refusal(f"{one.name} no longer has that.", "The page now shows what they have.")
    others = (each for each in party_sheets(state) if each.id != who and not each.dead and not each.absence)
    amounts = sorted({1, thing.number // 2, thing.number} - {0})
    changes = {"Lose one": -1, "Gain one": 1, "Lose all": -thing.number}
    if thing.number == 1:
        changes = {"Lose it": -1, "Gain one": 1}
    buttons = [
        button(label, "give", one.name, str(change), name, *(_same_disguise(one, name) if change > 0 else ()))
        for label, change in changes.items()
    ]
    buttons = [*_wearing(state, one, name), *buttons]
    return ThingForm(one.name, thing, {each.id: each.name for each in others}, amounts, [] if one.dead else buttons)


def _same_disguise(one: Combatant, name: str) -> tuple[str, ...]:
    """Return the option that disguises a new thing like the one of that name that they have, if it is disguised."""
    for item in items_of(one):
        if str(item) == name and is_disguised(item) and str(as_seen(item)) != item.name:
            return "--as", str(as_seen(item))
    return ()


def _wearing(state: State, one: Combatant, name: str) -> list[Button]:
    """Return the button that puts the thing on or takes it off, if it is one to wear."""
    if any(str(item) == name for item in worn(one)):
        return [button("Take off", "wear", one.name, name, "--off")]
    if any(str(item) == name and is_to_be_worn(state.rules, item) for item in one.hands.carried):
        return [button("Put on", "wear", one.name, name)]
    return []


def preparing(state: State, who: Id) -> SpellsForm:
    """Return a caster's form. It leaves out a prepared spell that is not on their list, as after an overruling."""
    one = member_of(state, who)
    known = on_list(state, one)

    def by_level() -> Iterable[SpellLevel]:
        for level, _, slots in character_sheet(state, one).slots:
            spells = sorted(each.name for each in known if each.level == level)
            chosen = [name for name in one.prepared if name in spells]
            yield SpellLevel(level, spells, chosen + [""] * (slots - len(chosen)))

    clear = button("Keep no list", "prepare", one.name, "none") if one.prepared else None
    return SpellsForm(one.name, line_of(["prepare", one.name]), [*by_level()], clear)
