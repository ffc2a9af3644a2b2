"""`attack`: how it is typed, who strikes, and how their blows are dealt out among the targets."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, cycle, islice
from typing import Any

from msgspec.structs import replace

from ledger.core import turns
from ledger.core.blow import Blow, arm_for, routine
from ledger.core.command import GameCommand
from ledger.core.decision import Decision
from ledger.core.dice_supply import RULE_ROLLS, Part
from ledger.core.event import GameEvent
from ledger.core.games import ruleset_of
from ledger.core.narrator import Narrator
from ledger.core.redactor import Redactor
from ledger.core.said import Said
from ledger.core.transition import PublicTransition
from ledger.declaring import completions
from ledger.declaring.commands import Listed, play
from ledger.declaring.options import rule_options, takes_faces
from ledger.declaring.parameters import argument
from ledger.dice.notation import tidy
from ledger.game.attack.advice import note_spare_targets
from ledger.game.attack.blows import Attacked
from ledger.game.attack.options import attack_options
from ledger.game.attack.readying import make_ready
from ledger.game.attack.striking import strike
from ledger.game.fights import open_fight
from ledger.game.hands.holding import Wielded
from ledger.game.powers import UsePower
from ledger.kernel.refusal import Refusal
from ledger.model.attack import Aim, AttackDetails, Choice
from ledger.model.combatant import Combatant
from ledger.model.ids import Id
from ledger.model.redacted import only
from ledger.model.state import State
from ledger.model.tables import TORCH
from ledger.model.words import listed
from ledger.readers.book.curses import cursed_if_minus
from ledger.readers.words import gear, values
from ledger.readers.words.finder import Finder
from ledger.readers.words.matching import pick_word
from ledger.standing.forecast import blows_of
from ledger.text.lines import roster

_TORCH_DICE = "1d4"


class Attack(AttackDetails, GameCommand, frozen=True, tag="attack"):
    """Make each attacker's whole routine of blows against the targets, opening a fight if none is going on."""

    rolls = (
        "hit",
        "defense",
        "offhand",
        "damage",
        "maneuver",
        "direction",
        "distance",
        "save",
        "duration",
        "breakage",
        *RULE_ROLLS,
    )

    def decide(self, decision: Decision) -> None:
        open_fight(decision)
        ruleset, attackers = ruleset_of(decision.state.rules), _able_attackers(decision, self)
        targets = decision.living(self.targets, "Pick another target; `status` shows who is up.")
        if self.choice is None and (len(attackers) > 1 or len(routine(attackers[0], self)) > 1):
            raise Refusal(
                "--choose is for a single blow.", "Pick one with --with, or choose ahead with --disarm or --break."
            )
        for one in attackers:
            make_ready(decision, one, self)
        attackers = [decision.who(one.id) for one in attackers]
        blows: list[Blow] = []
        struck = Counter[tuple[Id, str]]()
        for blow in dealt_out(decision, self, attackers, targets):
            kind = (blow.attacker.id, blow.arm.strike.name if blow.arm.strike else "")
            struck[kind] += 1
            decision.part = Part(*kind, struck[kind])
            is_new_attacker = not blows or blows[-1].attacker.id != blow.attacker.id
            if is_new_attacker and (early := ruleset.out_of_turn(decision.state, blow.attacker, blow.target)):
                decision.note(early)
            strike(decision, blow, first=not blows)
            blows.append(blow)
        if not blows:
            raise Refusal(f"{attackers[0].name} cannot be their own target.", "For a self-inflicted wound, use `hurt`.")
        if len(self.attackers) == 1:
            note_spare_targets(decision, blows, [one for one in targets if not one.fallen] or targets)

    def tell(self, narrator: Narrator, event: GameEvent) -> Iterable[Said]:
        # Only a cursed weapon is drawn for the blow, and one that is then thrown must not be given away.
        is_drawn = (
            isinstance(event, Wielded)
            and event.hands.main != narrator.one(event.who).hands.main
            and not any(isinstance(each, Attacked) for each in narrator.events[: narrator.at])
        )
        return () if is_drawn and isinstance(narrator.step, PublicTransition) else event.tell(narrator)

    def doers(self, state: State) -> Sequence[str | None]:
        return self.attackers

    def for_players(self, redactor: Redactor) -> GameCommand:
        return only(self, "kind")


@dataclass(frozen=True)
class AttackOptions:
    """The options that `attack` and `odds` share, as they were typed."""

    mod: int
    ac_mod: int
    damage_mod: int
    damage: str | None
    element: str | None
    times: int
    half: bool
    using: str | None
    distance: str | None
    cover: int
    formation: bool
    choose: bool
    disarm: bool
    break_: bool
    aim: Aim | None
    maneuver_mod: int
    kind: str | None
    defense_mod: int

    def attack(self, find: Finder, attackers: str, targets: str) -> Attack | UsePower:
        """Return the command that these options ask for. It is a `UsePower` if `--with` names a power."""
        chosen = [self.choose, self.disarm, self.break_].count(True)
        if chosen > 1:
            raise Refusal("--choose, --disarm and --break do not go together.", "Keep one.")
        if (self.aim or self.maneuver_mod) and not chosen:
            find.notes.append("--aim and --maneuver-mod count only for a disarm or a break.")
        rules, who, kind = find.state.rules, find.many(attackers), self.kind
        group = [find.state.on_stage[one] for one in who]
        if self.using and (power := gear.power(group, self.using)):
            return UsePower(who[0], power, find.many(targets))
        using = gear.means(rules, group, self.using, bool(self.damage)) if self.using else None
        using = using and cursed_if_minus(find.state, using)
        target_ids = find.many(targets)
        torch = using is not None and using.name == TORCH
        damage = tidy(self.damage) if self.damage else None
        if not damage and torch and TORCH not in rules.weapons:
            damage = _TORCH_DICE
        distance = values.distance(self.distance) if self.distance else None
        if kind and (ruleset := ruleset_of(rules)).has_action_points():
            kind = pick_word(kind, ruleset.attack_kinds(), "kind of attack")
        return Attack(
            who,
            target_ids,
            using=using,
            readied=using is not None,
            choice=self._choice(),
            aim=self.aim or "main",
            damage=damage,
            element=self.element or ("fire" if torch else None),
            range=distance,
            kind=kind,
            mod=self.mod,
            ac_mod=self.ac_mod,
            damage_mod=self.damage_mod,
            maneuver_mod=self.maneuver_mod,
            defense_mod=self.defense_mod,
            times=self.times,
            half=self.half,
            cover=self.cover,
            formation=self.formation,
        )

    def _choice(self) -> Choice | None:
        """Return what a hit is to do, or None if that will be chosen afterwards."""
        if self.choose:
            return None
        if self.disarm:
            return "disarm"
        return "break" if self.break_ else "damage"


@play(
    "attack",
    "attack brom o1",
    "attack brom o1 hit =5",
    "attack brom o1 15 12 --disarm",
    "attack orc* brom,sly",
    "attack sly o2 --with dagger --range 15",
    listed=Listed("Fighting", "Make an attack", "attack brom o1 17 4"),
    position=40,
    up_front="with range mod damage-mod times kind",
    by_players=True,
)
@argument("attackers", complete=completions.names)
@argument("targets", complete=completions.names)
@takes_faces
@attack_options
@rule_options
def parse_attack(find: Finder, attackers: str, targets: str, **options: Any) -> Attack | UsePower:
    """Make an attack, by one or by a group.

    Type the faces that the table rolled, in order, and the tool rolls the rest. In place of a face, =5 is an announced
    total, hit and miss are outcomes, and _ lets the tool roll. A monster makes its whole routine, and a group of
    attackers is dealt round the targets. Those of a group who have acted this round are left out, unless all have.
    """
    command = AttackOptions(**options).attack(find, attackers, targets)
    return _without_those_who_have_acted(find, command) if isinstance(command, Attack) else command


def _without_those_who_have_acted(find: Finder, attack: Attack) -> Attack:
    """Return the attack without those whose turn is spent. The fallen stay in it, as an amendment may raise them."""
    group = [find.state.on_stage[who] for who in attack.attackers]
    due = {one.id for one in turns.attackers_due(find.state, group)}
    spent = {one.id: one.name for one in turns.able_attackers(find.state, group) if one.id not in due}
    if spent:
        find.notes.append(f"Left out, with no turn left this round: {roster(spent.values())}.")
    return replace(attack, attackers=tuple(who for who in attack.attackers if who not in spent))


def dealt_out(
    decision: Decision, command: Attack, attackers: list[Combatant], targets: list[Combatant]
) -> Iterator[Blow]:
    """Yield each blow with its target. Strike one before asking for the next, since its target may have fallen."""
    # The fallen are skipped, unless the GM named nobody else. So is anyone whom a power lays low on the way.
    finishing = all(target.fallen for target in targets)
    in_turn = cycle([target.id for target in targets])
    laid_low: set[Id] = set()
    aimed_at = [one for one in targets if not one.fallen] or targets[:1]

    def next_target(attacker: Combatant, kept: list[Id]) -> Combatant | None:
        for who in chain(kept, islice(in_turn, len(targets))):
            one = decision.who(who)
            if not (who == attacker.id or who in laid_low or (one.dead if finishing else one.fallen)):
                return one
        return None

    for attacker in attackers:
        target: Combatant | None = None
        for means in blows_of(decision.state, attacker, command, aimed_at, decision.remarks.given):
            # A group keeps each routine on one target. A lone monster spreads its blows.
            target = next_target(attacker, [target.id] if target and len(attackers) > 1 else [])
            if target is None:
                decision.note(f"{attacker.name} has nobody left to attack.")
                break
            now = decision.who(attacker.id)
            if now.fallen and not attacker.fallen:
                break
            yield Blow(now, target, arm_for(now, means), command)
            if decision.who(target.id).helpless and not target.helpless:
                laid_low.add(target.id)


def _able_attackers(decision: Decision, command: Attack) -> list[Combatant]:
    """Return those of the attackers who can attack. If none can, refuse unless forced."""
    named = [decision.who(who) for who in command.attackers]
    if able := turns.able_attackers(decision.state, named):
        if not turns.can_strike(decision.state, able[0]):
            decision.note(f"{listed([one.name for one in able])} attacked while routed; `rally` ends that.")
        return able
    if stuck := [one for one in named if turns.is_held_back(one)]:
        for one in stuck:
            label = [mark.label for mark in one.marks if mark.stops_blows][-1]
            decision.forbid(
                "hindered", one, f"{one.name} is {label} and cannot attack.", "If that is over, `unmark` it."
            )
        return stuck
    for one in named:
        state = "helpless" if one.standing in ("up", "routed") else one.standing
        cause = (
            f"{one.name} is {state} and cannot attack." if len(named) == 1 else "All of them are dead or unconscious."
        )
        decision.forbid("fallen", one, cause, "Check the name with `status`.")
    return named
