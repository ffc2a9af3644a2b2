"""Plays one fight to its end. The choices are made here, and the rules decide everything that follows from them."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import Literal, NamedTuple, TypeAlias

from msgspec.structs import replace

from analytics.balance import arming, powers
from analytics.balance.arming import ANY_ATTACK
from analytics.balance.best_play.appraisal import Appraisal
from analytics.balance.best_play.choosing import BestPlay
from ledger.core import turns
from ledger.core.blow import Arm, Blow, arm_for, routine
from ledger.core.command import GameCommand
from ledger.core.decision import Decision
from ledger.core.dice_supply import Ask, DiceSource
from ledger.core.games import ruleset_of
from ledger.core.rolls import Rolled
from ledger.dice.formula import throw
from ledger.game.attack.attack import Attack, dealt_out
from ledger.game.attack.striking import strike
from ledger.game.deciding import decide
from ledger.game.hands.holding import Wielded
from ledger.game.hands.pickup import PickUp
from ledger.game.hands.wield import Wield
from ledger.game.harm import Damaged
from ledger.game.morale import CheckMorale, morale_come_due
from ledger.game.rounds import NextRound
from ledger.game.spells.cast import SpellCast
from ledger.kernel.events import Event
from ledger.kernel.refusal import Refusal
from ledger.model.attack import Choice
from ledger.model.combatant import Combatant
from ledger.model.details import Grasp
from ledger.model.ids import Id
from ledger.model.rulings import Face
from ledger.model.standing import Condition
from ledger.model.state import State
from ledger.standing.choices import ALWAYS_YES
from ledger.standing.forecast import blows_of, foreseen

ROUND_LIMIT = 200
_ANY_DAMAGE = Attack((), (), damage="1")

SideTactic: TypeAlias = Choice | Literal["best"]
Ending: TypeAlias = Literal["won", "all_fell", "harmless", "round_limit"]


class FightResult(NamedTuple):
    """How one simulated fight ended, with all its events."""

    ending: Ending
    winner: str | None
    rounds: int
    events: list[Event]
    end: State


class UnrecordedDice(NamedTuple):
    """A source of dice that rolls everything, even the players' own dice."""

    chance: Random

    def roll(self, ask: Ask) -> Rolled:
        total, faces = throw(ask.dice, self._face)
        # One id for two rollers would mean that they shared the die.
        return Rolled(ask.roller or "", ask.purpose, ask.roller, "", tuple(faces), total)

    def _face(self, sides: int) -> Face:
        return Face(sides, 1 + int(sides * self.chance.random()), "tool")


def sides_up(state: State) -> list[str]:
    """Return the sides that still have someone fighting."""
    return list(dict.fromkeys(one.side for one in state.on_stage.values() if one.fighting))


def _anyone_fell(before: State, after: State) -> bool:
    """Return True if anyone has just stopped fighting. This is far quicker than asking if a morale check is due."""
    return any(one is not before.on_stage.get(who) and not one.fighting for who, one in after.on_stage.items())


def _is_only_a_light(mark: Condition) -> bool:
    return mark.light and not mark.cannot_attack


class SimulatedFight:
    """One fight, played with a tactic for each side."""

    def __init__(
        self, state: State, tactics: Mapping[str, SideTactic], chance: Random, appraisal: Appraisal | None = None
    ) -> None:
        """Fights under the same rules go faster if they share an `appraisal`."""
        self.best = BestPlay(appraisal or Appraisal(state))
        self.state, self.tactics, self.chance = state, tactics, chance
        self.ruleset = ruleset_of(state.rules)
        self.dice: DiceSource = UnrecordedDice(chance)
        self.events: list[Event] = []

    def play(self) -> FightResult:
        for number in range(1, ROUND_LIMIT + 1):
            began = len(self.events)
            self.begin_turn(number, None)
            self._play_round(number)
            if len(sides := sides_up(self.state)) < 2:
                return FightResult(
                    "won" if sides else "all_fell", next(iter(sides), None), number, self.events, self.state
                )
            if not any(isinstance(event, Damaged | SpellCast) for event in self.events[began:]) and self._harmless():
                return FightResult("harmless", None, number, self.events, self.state)
        return FightResult("round_limit", None, ROUND_LIMIT, self.events, self.state)

    def begin_turn(self, round_: int, who: Id | None) -> None:
        """Hear that someone's turn begins or, with None, a round. Dice that are keyed by their purpose need it."""

    def _do(self, command: GameCommand) -> None:
        events, self.state, *_ = decide(self.state, command, self.dice, 0, ALWAYS_YES)
        self.events += events

    def _play_round(self, number: int) -> None:
        before, done = self.state, set[Id]()
        self._do(NextRound())
        while len(sides_up(self.state)) > 1:
            self._check_morale(before)
            before, step = self.state, turns.next_step(self.state, done)
            if not step:
                return
            # Or else the side that was added first would always disarm first in a tie.
            self.chance.shuffle(step)
            for who, foes in step:
                self.begin_turn(number, who)
                cast = self.state.on_stage
                one, targets = cast[who], [foe for each in foes if (foe := cast[each]).fighting]
                if targets and turns.can_strike(self.state, one):
                    self._act(one, targets, number)
                    # What costs no Action Points is done once a round.
                    if self.state.on_stage[who].points == one.points:
                        done.add(who)

    def _check_morale(self, before: State) -> None:
        if not _anyone_fell(before, self.state):
            return
        for side in morale_come_due(before, self.state):
            up = [one for one in self.state.on_stage.values() if one.side == side and one.fighting]
            if scored := tuple(one.id for one in up if one.sheet.morale is not None):
                self._do(CheckMorale(scored))

    def _act(self, one: Combatant, foes: list[Combatant], round_: int) -> None:
        tactic = self.tactics.get(one.side, "damage")
        if one.sheet.powers and one.fighting and (use := powers.choose(self.state, one, foes, round_, self.chance)):
            self._do(use)
            return
        if one.conditions and any(mark.stops_blows for mark in one.marks):
            return
        if tactic == "best":
            foes = self.best.ranked(self.state, one, foes)
            if deed := self.best.instead_of_attacking(self.state, one, foes[0]):
                self._do(deed)
                return
        if one.fighting and arming.lacks_a_weapon(one):
            if spares := arming.spares(self.state, one):
                self._do(Wield(one.id, Grasp(spares[0])))
            elif lying := arming.lying(self.state, one):
                self._do(PickUp(one.id, lying[0]))
                return
        if kinds := self.ruleset.affordable_kinds(one):
            one = self.state.on_stage[one.id]
            blows = min(len(foes), len(blows_of(self.state, one, ANY_ATTACK, foes[:1])))
            if tactic == "best":
                if draw := self.best.weapon_that_bites(one, foes[0]):
                    self._do(draw)
                tactic = self.best.use_of_a_hit(self.state, self.state.on_stage[one.id], foes[0])
            else:
                foes = self.chance.sample(foes, blows) if blows > 1 else [self.chance.choice(foes)]
            try:
                self._attack(one.id, foes[:blows], kinds[0], tactic)
            except Refusal:
                if not (one.items and one.hands.main):
                    raise
                self._put_the_bow_away(one)

    def _attack(self, who: Id, foes: list[Combatant], kind: str | None, tactic: Choice) -> None:
        """Make an attack as the `attack` command does, without its advice to the GM."""
        decision = Decision(self.state, self.dice, remarks=ALWAYS_YES)
        command = Attack((who,), tuple([foe.id for foe in foes]), kind=kind, choice=tactic)
        try:
            for number, blow in enumerate(dealt_out(decision, command, [decision.who(who)], foes)):
                strike(decision, blow, first=not number)
        except Refusal:
            if tactic == "damage":
                raise
            # The manoeuvre is not allowed against this target.
            self._attack(who, foes, kind, "damage")
        else:
            self.state = decision.state
            self.events += decision.events

    def _put_the_bow_away(self, one: Combatant) -> None:
        """Spend the round of one who is out of shots, so that they fight on with a spare weapon or with fists."""
        spares = tuple(item for item in one.hands.carried if not self.ruleset.is_shot(item))
        # No command sets it down for good, and otherwise it would be drawn or picked up again.
        hands = replace(one.hands, main=None, two_hands=False, carried=spares)
        self.state = Wielded(one.id, hands).apply(self.state)

    def _harmless(self) -> bool:
        """Return True if nobody can hurt anybody, and no timer is running that could change that."""
        cast = self.state.on_stage.values()
        timers = (ends for one in cast for mark, ends in one.conditions if not _is_only_a_light(mark))
        if any(one.wakes_at is not None for one in cast) or any(ends is not None for ends in timers):
            return False
        return not any(self._is_dangerous(one) for one in cast if one.fighting)

    def _is_dangerous(self, one: Combatant) -> bool:
        has_a_power = any(powers.ready(self.state, one, turns.foes_of(self.state, one)))
        can_attack = not any(mark.cannot_attack for mark in one.marks)
        return has_a_power or (can_attack and any(map(self._can_harm, self._blows(one))))

    def _can_harm(self, blow: Blow) -> bool:
        # A touch with no damage of its own brings its power wherever damage would get through.
        potent = any(powers.can_harm(power, blow.attacker, blow.target) for power in blow.arm.powers)
        return self.ruleset.can_hurt(replace(blow, command=_ANY_DAMAGE) if potent else blow)

    def _blows(self, one: Combatant) -> Iterator[Blow]:
        """Yield each blow that they could strike at each foe, with any weapon that they could take up."""
        arms = [arm_for(one, means) for means in routine(one, ANY_ATTACK)]
        if one.hands.main is None:
            loose = (*arming.spares(self.state, one), *arming.lying(self.state, one))
            arms += [Arm(item.name, item) for item in loose]
        return (
            foreseen(self.state, Blow(one, foe, arm, ANY_ATTACK))
            for foe in turns.foes_of(self.state, one)
            for arm in arms
        )
