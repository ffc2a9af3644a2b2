"""The table as a page shows it: what can be done, and by whom."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from msgspec import structs

from ledger.app.app import App
from ledger.app.screen import buttons, whats_due
from ledger.app.screen.buttons import Button
from ledger.app.screen.overview import Overview, current_overview
from ledger.core import turns
from ledger.core.blow import first_blow, is_weapon
from ledger.core.games import ruleset_of
from ledger.core.phrases import effects
from ledger.game.attack.attack import Attack, AttackOptions
from ledger.game.attack.odds import circumstances_that_matter, odds
from ledger.kernel.refusal import Refusal
from ledger.model.combatant import Combatant
from ledger.model.ids import Id
from ledger.model.state import State
from ledger.model.tables import TORCH
from ledger.readers.words.finder import Finder
from ledger.readers.words.splitting import line_of
from ledger.standing.bearing import circumstances
from ledger.text.lines import percent

_NO_OPTIONS = AttackOptions(
    mod=0,
    ac_mod=0,
    damage_mod=0,
    damage=None,
    element=None,
    times=1,
    half=False,
    using=None,
    distance=None,
    cover=0,
    formation=False,
    choose=False,
    disarm=False,
    break_=False,
    aim=None,
    maneuver_mod=0,
    kind=None,
    defense_mod=0,
)


class AttackMode(NamedTuple):
    """One way in which a combatant can attack. With nothing set, it is their usual attack."""

    using: str | None = None
    band: str | None = None
    kind: str | None = None

    def words(self) -> list[str]:
        """Return the options of `attack` that ask for it."""
        options = {"--with": self.using, "--range": self.band, "--kind": self.kind}
        return [word for option, value in options.items() if value for word in (option, value)]

    def options(self) -> AttackOptions:
        """Return the same options, as `attack` holds them once they are parsed."""
        return replace(_NO_OPTIONS, using=self.using, distance=self.band, kind=self.kind)


class Selection(NamedTuple):
    """The combatant or the side that the GM has tapped."""

    who: str
    """An id or a side."""
    name: str
    ways: dict[str, AttackMode]
    """How they can attack, by the label on each button."""
    way: str
    """The label of the one that is chosen."""
    aims: dict[Id, Button]
    """The attack on each target."""
    reminders: list[str]
    circumstances: dict[str, str]
    """Those that would matter to the attack, with their meanings."""
    given: tuple[str, ...]
    """Those of them that the GM has tapped."""


class TablePage(NamedTuple):
    """Everything that the Table page shows and offers."""

    overview: Overview
    next_up: Button | None
    due: list[Button]
    buttons: dict[str, list[Button]]
    chosen: Selection | None


def table(app: App, who: str = "", way: str = "", given: Sequence[str] = ()) -> TablePage:
    """Return the page, with `who` selected and attacking in the `way` that has that label, in those circumstances."""
    now = current_overview(app)
    state = now.state
    group = [one for one in state.on_stage.values() if who in (one.id, one.side)]
    offered, chosen = buttons.of_the_table(state), None
    if group and not state.pending:
        one = state.on_stage.get(who)
        offered = buttons.of_one(state, one) if one else buttons.of_a_side(state, who)
        ways = _attack_modes(state, one) if one else {}
        way, name = way if way in ways else next(iter(ways), ""), one.name if one else who
        reminders = [*effects.ruled(one.sheet), *effects.left_to_the_gm(one.sheet)] if one else []
        mode = ways.get(way, AttackMode())
        attacks = _attacks(state, group, name, mode)
        meanings = circumstances(state)
        blows = (first_blow(state, attack) for attack in attacks.values() if attack and meanings)
        matter = {each: meanings[each] for blow in blows for each in circumstances_that_matter(state, blow)}
        holding = tuple(each for each in matter if each in given)
        words = [*mode.words(), *(word for each in holding for word in ("--if", each))]
        aims = {target: _aim(state, name, target, attack, words, holding) for target, attack in attacks.items()}
        chosen = Selection(who, name, ways, way, aims, reminders, matter, holding)
    return TablePage(now, whats_due.next_up(state), [*whats_due.that_are_due(state)], offered, chosen)


def _attack_modes(state: State, one: Combatant) -> dict[str, AttackMode]:
    """Return each way in which they can attack, by its label. The usual one comes first."""
    hands, ruleset = one.hands, ruleset_of(state.rules)
    modes = {str(hands.main or ("routine" if one.sheet.strikes else "unarmed")): AttackMode()}
    others = [each.name for each in one.sheet.strikes if each.alternative and (each.routine or not each.armed)]
    others += [str(item) for item in hands.carried if is_weapon(state, item)]
    if TORCH in (hands.offhand and hands.offhand.name, *(mark.label for mark in one.marks)):
        others.append(TORCH)
    modes |= {name: AttackMode(using=name) for name in others if name not in modes}
    modes |= {kind: AttackMode(kind=kind) for kind in ruleset.attack_kinds()}
    for item in filter(None, (hands.main, *hands.carried)):
        match ruleset.missile_use(item):
            case "fired":
                modes |= {f"{item}, {band} range": modes[str(item)]._replace(band=band) for band in ("short", "long")}
            case "thrown":
                modes[f"throw {item}"] = modes[str(item)]._replace(band="short")
    return modes


def _attacks(state: State, group: list[Combatant], name: str, mode: AttackMode) -> dict[Id, Attack | None]:
    """Return the attack of the group's first able member on each target.

    It is None if the rules refuse it. It is still offered, with no chance, since the GM may overrule them.
    """
    able = turns.able_attackers(state, group)
    targets = [one for one in state.on_stage.values() if able and one.side != able[0].side and not one.dead]
    with suppress(Refusal):
        attack = mode.options().attack(Finder(state, Path()), name, targets[0].name) if targets else None
        if isinstance(attack, Attack):
            found = {one.id: structs.replace(attack, attackers=(able[0].id,), targets=(one.id,)) for one in targets}
            if not ruleset_of(state.rules).against_blow(first_blow(state, found[targets[0].id])):
                return {**found}
    return dict.fromkeys(one.id for one in targets)


def _aim(
    state: State, name: str, target: Id, attack: Attack | None, words: list[str], given: tuple[str, ...]
) -> Button:
    """Return the button for one target, with the chance that the first blow hits."""
    label = state.on_stage[target].name
    aim = Button(label, line_of(["attack", name, label, *words]))
    if attack is None:
        return aim
    found = odds(state, attack, given=given)
    return aim._replace(detail="no harm" if found.turned_aside else percent(float(found.hit)))
