"""`then`: the choice between damage, disarming and breaking, after a hit."""

from collections.abc import Iterator, Sequence
from typing import get_args

from msgspec.structs import astuple, replace

from ledger.core.blow import Blow, BlowInHand, first_blow
from ledger.core.command import GameCommand
from ledger.core.decision import Decision, Swung
from ledger.core.event import GameEvent, changes_nothing, hidden, not_told, public
from ledger.core.games import ruleset_of
from ledger.core.narrator import Narrator
from ledger.core.redactor import Redactor
from ledger.core.said import Said
from ledger.declaring.commands import Listed, play
from ledger.declaring.options import mod_option, rule_options, takes_faces
from ledger.declaring.parameters import OneOf, argument, option
from ledger.game.attack.blows import redact_blow
from ledger.game.attack.striking import finish
from ledger.kernel.events import Event
from ledger.kernel.refusal import Refusal
from ledger.model.attack import Aim, AttackDetails, Carried, Choice, Maneuver, PendingHit
from ledger.model.ids import Id
from ledger.model.standing import RULE_KEY
from ledger.model.state import State
from ledger.readers.words.finder import Finder
from ledger.standing.bearing import bears_any
from ledger.standing.forecast import foreseen

AIM = OneOf(get_args(Aim))


class OpeningFound(GameEvent, frozen=True, tag="OpeningFound"):
    """A hit allowed these manoeuvres, whether or not one was taken."""

    who: Id
    target: Id
    weapon: str
    maneuvers: tuple[Maneuver, ...]

    warehouse_table = "openings"
    apply = changes_nothing
    tell = not_told

    def for_players(self, redactor: Redactor) -> Event | None:
        return redact_blow(redactor, self, "maneuvers") if redactor.sees(self.who, self.target) else None


class ChoiceOffered(GameEvent, frozen=True, tag="ChoiceOffered"):
    """A hit waits for its attacker's choice."""

    attack: AttackDetails
    natural: int | None
    carried: Carried | None = None

    for_players = hidden
    tell = not_told

    def apply(self, state: State) -> State:
        return replace(state, pending=PendingHit(self.attack, self.natural, self.carried))


class ChoiceMade(GameEvent, frozen=True, tag="ChoiceMade"):
    """The attacker chose what the waiting hit does."""

    choice: Choice

    for_players = public("choice")

    def apply(self, state: State) -> State:
        return replace(state, pending=None)

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        if pending := narrator.before.pending:
            who, target = narrator.name(pending.attack.attackers[0]), narrator.name(pending.attack.targets[0])
            deed = {"damage": "strike", "disarm": "disarm", "break": "break the weapon of"}[self.choice]
            yield Said(f"{who} chooses to {deed} {target}")


class Then(GameCommand, frozen=True, tag="then"):
    """Finish the hit that is waiting for a choice, by dealing damage or by trying to disarm or break."""

    choice: Choice
    mod: int = 0
    aim: Aim | None = None

    rolls = ("damage", "maneuver", "direction", "distance", "save", "duration")
    allowed_while_choosing = True

    def decide(self, decision: Decision) -> None:
        pending = decision.state.pending
        if pending is None:
            raise Refusal("No hit is waiting for a choice.", "`then` follows an `attack --choose` that hits.")
        command = replace(pending.attack, aim=self.aim or pending.attack.aim)
        if self.choice == "damage":
            command = replace(command, damage_mod=command.damage_mod + self.mod)
        else:
            command = replace(command, maneuver_mod=command.maneuver_mod + self.mod)
        follow_through(decision, first_blow(decision.state, command), self.choice, pending)

    def doers(self, state: State) -> Sequence[str | None]:
        return state.pending.attack.attackers if state.pending else ()

    def is_secret(self, state: State) -> bool:
        return state.secrets.waiting_hit


@play(
    "then",
    "then damage 4",
    "then break --aim offhand",
    listed=Listed("Fighting", "Choose after a hit", "then disarm 12"),
    position=50,
    by_players=True,
)
@argument("choice", type=OneOf(get_args(Choice)))
@takes_faces
@rule_options
@mod_option("--mod", "Added to that roll.")
@option("--aim", type=AIM, help="Which of two weapons.")
def parse_then(find: Finder, choice: Choice, mod: int, aim: Aim | None) -> Then:
    """After `attack --choose` has hit: roll damage, or try to disarm or break instead."""
    return Then(choice, mod, aim)


def offer_choice(decision: Decision, in_hand: BlowInHand) -> None:
    """Leave a hit waiting for `then`, with whatever standing rules will need to finish it."""
    blow, remarks = in_hand.blow, decision.remarks
    in_hand.do_what_was_put_off()
    if decision.who(blow.target.id).dead:
        return
    # What marks change is found again, from the marks.
    carried = Carried(
        tuple(each for each in blow.changes if each.rule.startswith(RULE_KEY)), remarks.given, remarks.chosen
    )
    command = replace(blow.command, attackers=(blow.attacker.id,), targets=(blow.target.id,))
    decision.emit(ChoiceOffered(command.details(), in_hand.rolls.natural, carried if any(astuple(carried)) else None))
    in_hand.waits = True


def as_it_hit(state: State, blow: Blow, pending: PendingHit) -> Blow:
    """Return a waiting hit's blow with the changes that rules made to it."""
    carried = pending.carried or Carried((), (), ())
    by_marks = foreseen(state, blow, carried.given, carried.chosen, only=lambda borne: borne.mark)
    return replace(blow, changes=by_marks.changes + carried.changes)


def follow_through(decision: Decision, blow: Blow, choice: Choice, pending: PendingHit) -> None:
    """Have the ruleset finish the hit that was waiting, and do all that comes of it."""
    ruleset, remarks = ruleset_of(decision.state.rules), decision.remarks
    if carried := pending.carried:
        decision.remarks = replace(remarks, given=remarks.given + carried.given, chosen=remarks.chosen + carried.chosen)
    in_hand = BlowInHand(as_it_hit(decision.state, blow, pending))
    has_rules = bears_any(decision.state, decision.remarks.given, blow.attacker, blow.target)
    in_hand.note_attack_roll(ruleset.attack_check(in_hand.blow) if has_rules else None, pending.natural, hit=True)
    in_hand.rolls.natural = pending.natural
    decision.trail.blows.append(Swung(blow.attacker.id, blow.target.id, blow.arm.name, True))
    finish(decision, in_hand, ruleset.follow_through(decision, in_hand, choice))


def check_no_choice_waits(state: State) -> None:
    """Refuse if a hit is still waiting for its `then`."""
    if state.pending:
        attack = state.pending.attack
        attacker, target = state.on_stage[attack.attackers[0]], state.on_stage[attack.targets[0]]
        raise Refusal(
            f"{attacker.name}'s hit on {target.name} is waiting for a choice.",
            "Type `then damage`, `then disarm` or `then break`, or take it back with `undo`.",
        )
