"""Plays one fight to its end. The choices are made here, and the rules decide everything that follows from them."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Literal, NamedTuple, TypeAlias

from msgspec.structs import replace

from analytics.balance import abilities, arming, powers
from analytics.balance.arming import ANY_ATTACK
from analytics.balance.best_play.appraisal import Appraisal
from analytics.balance.best_play.choosing import BestPlay
from analytics.balance.fights import fates, stalemate
from analytics.balance.fights.fates import ROUND_LIMIT
from analytics.balance.fights.sides import rivals_up
from analytics.balance.fights.unrecorded import UnrecordedDice
from ledger.core import turns
from ledger.core.command import GameCommand
from ledger.core.decision import Decision
from ledger.core.dice_supply import DiceSource
from ledger.core.games import ruleset_of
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
from ledger.kernel.refusal import Forbidden, Refusal
from ledger.model.attack import Choice
from ledger.model.combatant import Combatant
from ledger.model.details import Grasp
from ledger.model.ids import Id
from ledger.model.state import State
from ledger.standing.choices import ALWAYS_YES
from ledger.standing.firing import fire
from ledger.standing.forecast import blows_of

SideTactic: TypeAlias = Choice | Literal["best"]
Ending: TypeAlias = Literal["won", "all_fell", "harmless", "round_limit"]


class FightResult(NamedTuple):
    """How one simulated fight ended, with all its events."""

    ending: Ending
    winner: str | None
    rounds: int
    events: list[Event]
    end: State


def _anyone_fell(before: State, after: State) -> bool:
    """Return True if anyone has just stopped fighting. This is far quicker than asking if a morale check is due."""
    return any(one is not before.on_stage.get(who) and not one.fighting for who, one in after.on_stage.items())


def is_a_monster(one: Combatant) -> bool:
    """Return True if they have no class, or were met. A monster uses all that it has, whatever its side's tactic."""
    return not one.sheet.class_name or one.sheet.kind is not None


def _at_close_quarters(state: State) -> State:
    """Return the state with everyone close, if any monster has a gaze or an aura that asks."""
    if not any(abilities.at_close_quarters(one) for one in state.on_stage.values() if one.sheet.abilities):
        return state
    return replace(state, circumstances=(*state.circumstances, abilities.CLOSE))


class SimulatedFight:
    """One fight, played with a tactic for each side."""

    def __init__(
        self, state: State, tactics: Mapping[str, SideTactic], chance: Random, appraisal: Appraisal | None = None
    ) -> None:
        """Fights under the same rules go faster if they share an `appraisal`."""
        self.best = BestPlay(appraisal or Appraisal(state))
        self.state, self.tactics, self.chance = _at_close_quarters(state), tactics, chance
        self.ruleset = ruleset_of(state.rules)
        self.dice: DiceSource = UnrecordedDice(chance)
        self.events: list[Event] = []

    def play(self) -> FightResult:
        ending, rounds = self._play_rounds()
        self._let_slow_venom_work()
        return FightResult(
            ending, rivals_up(self.state)[0] if ending == "won" else None, rounds, self.events, self.state
        )

    def _play_rounds(self) -> tuple[Ending, int]:
        for number in range(1, ROUND_LIMIT + 1):
            began = len(self.events)
            self.begin_turn(number, None)
            self._play_round(number)
            if len(sides := rivals_up(self.state)) < 2:
                return "won" if sides else "all_fell", number
            is_quiet = not any(isinstance(event, Damaged | SpellCast) for event in self.events[began:])
            if is_quiet and stalemate.is_harmless(self.state):
                return "harmless", number
        return "round_limit", ROUND_LIMIT

    def _let_slow_venom_work(self) -> None:
        """Make the saves that would fall due after the fight, so that those whom they doom are counted."""
        for one in self.state.on_stage.values():
            if one.conditions and not one.dead and any(map(fates.may_turn_fatal, one.marks)):
                decision = Decision(self.state, self.dice, remarks=ALWAYS_YES)
                fire(
                    decision,
                    "mark ends",
                    one,
                    None,
                    only=lambda rule, _: bool(rule.mark and fates.may_turn_fatal(rule.mark)),
                )
                self._keep(decision)

    def _keep(self, decision: Decision) -> None:
        self.state = decision.state
        self.events += decision.events

    def begin_turn(self, round_: int, who: Id | None) -> None:
        """Hear that someone's turn begins or, with None, a round. Dice that are keyed by their purpose need it."""

    def _do(self, command: GameCommand) -> None:
        events, self.state, *_ = decide(self.state, command, self.dice, 0, ALWAYS_YES)
        self.events += events

    def _play_round(self, number: int) -> None:
        before, done = self.state, set[Id]()
        surprised = () if before.round.number else tuple(sorted(before.round.sitting_out))
        self._do(NextRound(surprised))
        while len(rivals_up(self.state)) > 1:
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
                if targets and who not in done and turns.can_strike(self.state, one):
                    if abilities.need_a_pack(one.sheet.abilities):
                        done.update(self._attack_as_a_pack(one, targets, done))
                    else:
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
        if tactic == "best":
            foes = self.best.ranked(self.state, one, foes)
        if one.sheet.powers and one.fighting:
            use = powers.choose(self.state, one, foes, round_, None if tactic == "best" else self.chance)
            if use:
                self._do(use)
                return
        if one.conditions and any(mark.stops_blows for mark in one.marks):
            return
        if tactic == "best" or is_a_monster(one):
            deed = self.best.instead_of_attacking(self.state, one, foes[0], may_bandage=tactic == "best")
            if deed:
                self._do(deed)
                return
        if one.fighting and arming.lacks_a_weapon(one):
            if spares := arming.spares(self.state, one):
                self._do(Wield(one.id, Grasp(spares[0])))
            elif lying := arming.lying(self.state, one):
                self._do(PickUp(one.id, lying[0]))
                return
        if kinds := self.ruleset.affordable_kinds(one):
            self._strike(self.state.on_stage[one.id], foes, kinds[0], tactic)

    def _strike(self, one: Combatant, foes: list[Combatant], kind: str | None, tactic: SideTactic) -> None:
        """Attack with the best routine. If a rule forbids that, try each foe alone, and then the usual routine."""
        if tactic == "best" and (draw := self.best.weapon_that_can_hurt(one, foes[0])):
            self._do(draw)
            one = self.state.on_stage[one.id]
        choice = self.best.use_of_a_hit(self.state, one, foes[0]) if tactic == "best" else tactic
        has_a_choice = any(each.alternative for each in one.sheet.strikes)
        best = self.best.appraisal.blows(one, foes[0]).attack if has_a_choice else ANY_ATTACK
        aimed = self._aimed(foes, len(blows_of(self.state, one, best, foes[:1])), tactic)
        for using in (best.using, None) if best.using else (None,):
            attack = Attack((one.id,), (), using=using, kind=kind, choice=choice)
            if self._attack(attack, aimed) or any(self._attack(attack, [foe]) for foe in foes):
                return
        if one.items and one.hands.main and self.ruleset.is_shot(one.hands.main):
            self._put_the_bow_away(one)

    def _aimed(self, foes: list[Combatant], blows: int, tactic: SideTactic) -> list[Combatant]:
        """Return the targets that a routine's blows are dealt round."""
        if tactic == "best":
            # Each is named once for every blow, so that the routine stays on a foe until that one is down.
            return [foe for foe in foes[:blows] for _ in range(blows)]
        most = min(blows, len(foes))
        return self.chance.sample(foes, most) if most > 1 else [self.chance.choice(foes)]

    def _attack_as_a_pack(self, one: Combatant, foes: list[Combatant], done: set[Id]) -> tuple[Id, ...]:
        """Make one attack with all of their kind who have yet to act, and return who those were."""
        alike = (one.side, one.sheet.abilities)
        kin = [each for each in self.state.on_stage.values() if (each.side, each.sheet.abilities) == alike]
        pack = tuple(each.id for each in turns.able_attackers(self.state, kin) if each.id not in done)
        if self.tactics.get(one.side) == "best":
            foes = self.best.ranked(self.state, one, foes)
        else:
            self.chance.shuffle(foes)
        self._attack(Attack(pack, ()), foes)
        return pack

    def _attack(self, attack: Attack, foes: Sequence[Combatant]) -> bool:
        """Make an attack as the `attack` command does, without advice to the GM. Return False if it is forbidden."""
        decision = Decision(self.state, self.dice, remarks=ALWAYS_YES)
        command = replace(attack, targets=tuple({foe.id: None for foe in foes}))
        try:
            for number, blow in enumerate(
                dealt_out(decision, command, [*map(decision.who, attack.attackers)], [*foes])
            ):
                if not number and abilities.forbids(self.state, blow):
                    return False
                strike(decision, blow, first=not number)
        except Refusal as refusal:
            if attack.choice != "damage":
                # The manoeuvre is not allowed against this target.
                return self._attack(replace(attack, choice="damage"), foes)
            if isinstance(refusal, Forbidden):
                return False
            raise
        self._keep(decision)
        return True

    def _put_the_bow_away(self, one: Combatant) -> None:
        """Spend the round of one who is out of shots, so that they fight on with a spare weapon or with fists."""
        spares = tuple(item for item in one.hands.carried if not self.ruleset.is_shot(item))
        # No command sets it down for good, and otherwise it would be drawn or picked up again.
        hands = replace(one.hands, main=None, two_hands=False, carried=spares)
        self.state = Wielded(one.id, hands).apply(self.state)
