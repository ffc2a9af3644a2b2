"""The one way to attack from a page: the attacker is chosen, then any chips, and then a target."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from ledger.app.screen import trying
from ledger.app.screen.board_rows import kind_of
from ledger.app.screen.buttons import Button, button
from ledger.core import turns
from ledger.core.blow import first_blow, is_weapon, routine
from ledger.core.games import ruleset_of
from ledger.game.attack.attack import Attack
from ledger.game.attack.odds import circumstances_that_matter, odds
from ledger.kernel.refusal import Refusal
from ledger.model.combatant import Combatant, Item
from ledger.model.redacted import has_figures
from ledger.model.state import State
from ledger.model.tables import TORCH
from ledger.readers.words.names import name_for
from ledger.readers.words.splitting import line_of
from ledger.standing.bearing import circumstances
from ledger.text.lines import percent, signed

Pick: TypeAlias = tuple[str, str]
"""An option of `attack` and its value, which is empty for a switch."""

HOW_MANY = "many"
"""The one pick that is no option of `attack`: how many of a group strike."""
_MOST_COUNTS = 9
_MODIFIERS = (-4, -3, -2, -1, 1, 2, 3, 4)
_TYPED_MODIFIER = re.compile(r"[+-][1-9][0-9]?")
_BANDS = ("short", "medium", "long")


class Chip(NamedTuple):
    """One choice about the attack."""

    label: str
    is_picked: bool
    picks: list[Pick]
    """All that will be picked once it is tapped."""
    meaning: str = ""


class ChipRow(NamedTuple):
    title: str
    chips: list[Chip]
    is_folded: bool
    """True if it is seldom wanted, and none of it is picked."""


class Aiming(NamedTuple):
    """An attack that lacks only its target."""

    rows: list[ChipRow]
    aims: dict[str, Button]
    """The attack on each target, by id. Where there are blows to deal round, also by kind and by side."""
    start: str = ""
    """The line as far as the attackers."""
    why_not: str = ""
    """What stops the attack as it is picked."""


class _Picker:
    """Lays out rows of chips, and keeps those of the wanted picks that the rows offer."""

    def __init__(self, wanted: Sequence[Pick]) -> None:
        self.wanted = wanted
        self.picked: list[Pick] = []
        self._rows: list[tuple[str, dict[Pick, str], Pick | None, bool]] = []

    def offer(self, title: str, labels: dict[Pick, str], usual: Pick | None = None, is_rare: bool = False) -> None:
        """Offer some picks. `usual` is the one that goes without saying."""
        self.picked += [pick for pick in labels if pick in self.wanted and pick != usual]
        if any(pick != usual for pick in labels):
            self._rows.append((title, labels, usual, is_rare))

    def value(self, option: str) -> str | None:
        return dict(self.picked).get(option)

    def words(self) -> list[str]:
        options = (pick for pick in self.picked if pick[0] != HOW_MANY)
        return [word for option, value in options for word in (f"--{option}", value) if word]

    def rows(self, meanings: dict[str, str]) -> Iterator[ChipRow]:
        for title, labels, usual, is_rare in self._rows:
            is_touched = any(pick in self.picked for pick in labels)
            chips = [
                Chip(
                    label,
                    pick in self.picked or (pick == usual and not is_touched),
                    self._after(pick),
                    meanings.get(pick[1], "") if pick[0] == "if" else "",
                )
                for pick, label in labels.items()
            ]
            yield ChipRow(title, chips, is_rare and not is_touched)

    def _after(self, tapped: Pick) -> list[Pick]:
        """Return the picks once a chip is tapped. It replaces another of its option, but circumstances add up."""
        if tapped in self.picked:
            return [pick for pick in self.picked if pick != tapped]
        return [*(pick for pick in self.picked if pick[0] != tapped[0] or pick[0] == "if"), tapped]


def aiming(state: State, group: list[Combatant], wanted: Sequence[Pick]) -> Aiming | None:
    """Return the attack that one combatant or a group can make, or None if none of them can strike at anybody."""
    able = turns.attackers_due(state, group)
    targets = [one for one in state.on_stage.values() if able and not one.dead and _are_foes(able[0], one)]
    if not targets:
        return None
    if len(group) > 1 and all(turns.has_acted(state, one) for one in able):
        return Aiming([], {}, line_of(["attack", name_for(state, able)]), "They have all acted this round.")
    picker = _Picker(wanted)
    counts = [str(count) for count in range(1, min(len(able), _MOST_COUNTS + 1))]
    everyone = (HOW_MANY, "all")
    picker.offer("How many", {**{(HOW_MANY, each): each for each in counts}, everyone: f"all {len(able)}"}, everyone)
    able = able[: int(picker.value(HOW_MANY) or len(able))]
    _offer_the_means(picker, state, able)
    attackers = name_for(state, able)
    try:
        attack = trying.command_of(state, line_of(["attack", attackers, targets[0].name, *picker.words()]))
    except Refusal as refusal:
        return Aiming([*picker.rows({})], {}, line_of(["attack", attackers]), refusal.cause)
    assert isinstance(attack, Attack), "only blows are offered as means"
    attacks = {one.id: replace(attack, attackers=(able[0].id,), targets=(one.id,)) for one in targets}
    meanings = circumstances(state)
    blows = (first_blow(state, each) for each in attacks.values() if meanings)
    picker.offer("If", {("if", name): name for blow in blows for name in circumstances_that_matter(state, blow)})
    given = tuple(value for option, value in picker.picked if option == "if")

    def aim(at: list[Combatant], detail: str) -> Button:
        return button("Attack", "attack", attackers, name_for(state, at), *picker.words(), detail=detail)

    aims = {one.id: aim([one], _chance(state, attacks[one.id], given) if has_figures(one) else "") for one in targets}
    if len(able) > 1 or len(routine(able[0], attack)) > 1:
        aims |= {key: aim(members, "spread") for key, members in _groups(targets).items()}
    return Aiming([*picker.rows(meanings)], aims, line_of(["attack", attackers]))


def _are_foes(attacker: Combatant, other: Combatant) -> bool:
    return other.side != attacker.side or (other.id != attacker.id and (attacker.charmed or other.charmed))


def _offer_the_means(picker: _Picker, state: State, attackers: list[Combatant]) -> None:
    """Offer what they can all strike with, and whatever may be said about a blow with that."""
    ruleset, (first, *others) = ruleset_of(state.rules), attackers
    in_hand = {_in_hand(one) for one in attackers}
    usual = ("with", _in_hand(first) if len(in_hand) == 1 else "what each holds")
    shared = [name for name in _means(state, first) if all(name in _means(state, one) for one in others)]
    picker.offer("With", {usual: usual[1], **{("with", name): name for name in shared}}, usual)
    using = picker.value("with")
    weapons = [_means(state, one)[using] if using else one.hands.main for one in attackers]
    uses = {weapon and ruleset.missile_use(weapon) for weapon in weapons}
    bands = {("range", band): band for band in _BANDS}
    if uses == {"fired"}:
        picker.offer("Range", bands, ("range", "medium"))
    elif uses == {"thrown"}:
        picker.offer("Throw", bands)
    picker.offer("Kind", {("kind", kind): kind for kind in ruleset.attack_kinds()})
    typed = [int(value) for option, value in picker.wanted if option == "mod" and _TYPED_MODIFIER.fullmatch(value)]
    picker.offer("To hit", {("mod", f"{each:+}"): signed(each) for each in sorted({*_MODIFIERS, *typed[:1]})})
    if uses == {"fired"} or picker.value("range"):
        picker.offer("Cover", {("cover", str(each)): signed(-each) for each in range(1, 5)}, is_rare=True)
    changes = {("damage-mod", f"{each:+}"): signed(each) for each in _MODIFIERS}
    picker.offer("Damage", {**changes, ("times", "2"): "double", ("half", ""): "half"}, is_rare=True)


def _in_hand(one: Combatant) -> str:
    natural = dict.fromkeys(each.name for each in one.sheet.strikes if not (each.armed or each.alternative))
    return str(one.hands.main or ", ".join(natural) or "unarmed")


def _means(state: State, one: Combatant) -> dict[str, Item | None]:
    """Return all that they could strike with, by name. Whatever is not a weapon has no item."""
    hands = one.hands
    means: dict[str, Item | None] = {
        str(item): item for item in (hands.main, *hands.carried) if item and is_weapon(state, item)
    }
    means |= {each.name: None for each in one.sheet.strikes if each.alternative and (each.routine or not each.armed)}
    if TORCH in (hands.offhand and hands.offhand.name, *(mark.label for mark in one.marks)):
        means[TORCH] = None
    return means


def _chance(state: State, attack: Attack, given: tuple[str, ...]) -> str:
    """Return the chance that the first blow hits."""
    found = odds(state, attack, given=given)
    return "no harm" if found.turned_aside else percent(float(found.hit))


def _groups(targets: list[Combatant]) -> dict[str, list[Combatant]]:
    """Return those on their feet, by side and by kind, where there are several."""
    groups: dict[str, list[Combatant]] = {}
    for one in targets:
        if not one.fallen:
            groups.setdefault(one.side, []).append(one)
            groups.setdefault(kind_of(one), []).append(one)
    return {key: members for key, members in groups.items() if len(members) > 1}
