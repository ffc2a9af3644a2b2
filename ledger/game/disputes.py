"""`dispute` and `uphold`: a player objects to a ruling, and it waits until the GM upholds or amends that ruling.

The limits are checked as a line is read, and not by the deciders. What is waiting depends on corrections, and an
amendment must not make words that were said impossible to have said.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from ledger.core.command import GameCommand
from ledger.core.decision import Decision
from ledger.core.event import GameEvent, public
from ledger.core.narrator import Narrator
from ledger.core.redactor import Redactor
from ledger.core.said import Said
from ledger.declaring import completions
from ledger.declaring.commands import Listed, play
from ledger.declaring.options import action_number
from ledger.declaring.parameters import FormField, argument, option
from ledger.kernel.events import Corrected, Event
from ledger.kernel.records import Version
from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.model.disputes import Dispute, Ending, Settlement
from ledger.model.ids import Id
from ledger.model.redacted import SOMETHING, only
from ledger.model.state import State
from ledger.model.words import listed
from ledger.readers.words import values
from ledger.readers.words.finder import Finder


def waiting(state: State, ruling: int | None = None) -> list[Dispute]:
    """Return the disputes that are not settled, the oldest first: all of them, or those of one ruling."""
    return [each for each in state.disputes if not each.settlement and ruling in (None, each.ruling)]


def raised_by(state: State, disputes: Sequence[Dispute]) -> str:
    """Name those who raised some disputes, as they are called now."""
    names = (one.name if (one := state.find(each.who)) else each.name for each in disputes)
    return listed(list(dict.fromkeys(names)))


def whose_dispute(state: State, dispute: Dispute) -> str:
    """Return such words as "Brom's dispute of #21"."""
    return f"{raised_by(state, [dispute])}'s dispute of #{dispute.ruling}"


class Disputed(GameEvent, frozen=True, tag="Disputed"):
    """A player objected to a ruling."""

    action: int
    of: int
    who: Id
    text: str

    def apply(self, state: State) -> State:
        name = (state.find(self.who) or SOMETHING).name
        return replace(state, disputes=(*state.disputes, Dispute(self.action, self.of, self.who, name, self.text)))

    def for_players(self, redactor: Redactor) -> Event:
        return only(self, "action of text", who=redactor.id(self.who))

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        yield Said(f'{narrator.name(self.who)} disputes #{self.of}: "{self.text}"', "notable")


class Upheld(GameEvent, frozen=True, tag="Upheld"):
    """The GM let a disputed ruling stand."""

    action: int
    of: int

    def apply(self, state: State) -> State:
        return _settled(state, self.action, lambda ruling: "upheld" if ruling == self.of else None)

    for_players = public("action of")

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        names = raised_by(narrator.before, waiting(narrator.before, self.of))
        yield Said(f"Upheld: #{self.of} stands" + (f", though {names} disputed it" if names else ""), "notable")


def after_correction(state: State, version: Version) -> State:
    """Return the state with the disputes that an amendment settles, or that its undo opens again."""
    correction = version.correction
    if not (correction and state.disputes):
        return state
    if correction.kind != "amend":
        return replace(state, disputes=tuple(_with_undone(each, correction) for each in state.disputes))
    if version.declared.remarks.secret:
        # Players are not told of it, so it is no answer to them.
        return state
    return _settled(state, version.action, partial(settled_how, correction))


def settled_how(amendment: Corrected, ruling: int) -> Ending | None:
    """Return how an amendment settles a ruling's disputes. It does not, if the ruling only changes in its wake."""
    if ruling not in dict(amendment.strike):
        return None
    if ruling not in dict(amendment.restore):
        return "voided"
    return "amended" if ruling == amendment.of else None


def _settled(state: State, action: int, ending_of: Callable[[int], Ending | None]) -> State:
    """Return the state with each waiting dispute settled, if the action gives its ruling an ending."""

    def settled(dispute: Dispute) -> Dispute:
        how = None if dispute.settlement else ending_of(dispute.ruling)
        return replace(dispute, settlements=(*dispute.settlements, Settlement(action, how))) if how else dispute

    return replace(state, disputes=tuple(map(settled, state.disputes)))


def _with_undone(dispute: Dispute, correction: Corrected) -> Dispute:
    undone = correction.kind == "undo"
    settlements = (
        replace(each, undone=undone) if each.action == correction.of else each for each in dispute.settlements
    )
    return replace(dispute, settlements=tuple(settlements))


class RaiseDispute(GameCommand, frozen=True, tag="dispute"):
    """Object to a ruling, for one character."""

    ruling: int
    who: Id
    text: str

    phase = "set-up"
    allowed_while_choosing = True

    def decide(self, decision: Decision) -> None:
        _check_is_open(decision)
        if not decision.state.find(self.who):
            raise Refusal("The character who raised this dispute is not in the campaign.", "Check `status`.")
        decision.emit(Disputed(decision.action, self.ruling, self.who, self.text))

    def doers(self, state: State) -> Sequence[str | None]:
        return (self.who,)

    def belongs_to_last_session(self) -> bool:
        return True

    def is_meant_for_players(self) -> bool:
        return True


class Uphold(GameCommand, frozen=True, tag="uphold"):
    """Let a ruling stand, which settles every dispute of it."""

    ruling: int
    disputes: tuple[int, ...]
    """Those that were waiting. If another has come since a page was drawn, its line no longer means the same."""

    phase = "set-up"
    allowed_while_choosing = True

    def decide(self, decision: Decision) -> None:
        _check_is_open(decision)
        if not (decision.remarks.reason or "").strip():
            hint = f'For example: uphold {self.ruling} --reason "the shield was on your back"'
            raise Refusal("Give the players a reason.", hint)
        decision.emit(Upheld(decision.action, self.ruling))

    def belongs_to_last_session(self) -> bool:
        return True

    def is_meant_for_players(self) -> bool:
        return True


def _check_is_open(decision: Decision) -> None:
    if decision.remarks.secret:
        raise Refusal("A dispute and its answer are for the whole table.", "Leave out --secret, or write a `note`.")


@play(
    "dispute",
    'dispute 21 "I had my shield up" --by brom',
    listed=Listed("Disputes", "Object to a ruling", "dispute 21 too far --by sly"),
    position=70,
    by_players=True,
    prose=True,
)
@argument("action", type=action_number)
@argument("text", nargs=-1, required=True, fields=[FormField("text", "prose")])
@option("--by", metavar="NAME", required=True, complete=completions.name, help="The character whose player objects.")
def parse_dispute(find: Finder, action: int, text: tuple[str, ...], by: str) -> RaiseDispute:
    """Record a player's objection to a ruling. It waits in `status` until you `uphold` or `amend` that ruling."""
    words = values.prose(" ".join(" ".join(text).split()), "dispute", limits.DISPUTE)
    if not words:
        raise Refusal("The dispute is empty.", "Say in a sentence what was wrong.")
    one, hint = find.anyone(by), "The GM must answer one first."
    own = [each for each in waiting(find.state) if each.who == one.id]
    limits.at_most(limits.DISPUTES_BY_ONE, len(own) + 1, f"disputes by {one.name} at once", hint)
    of_it = waiting(find.state, action)
    limits.at_most(limits.DISPUTES_OF_A_RULING, len(of_it) + 1, f"disputes of #{action} at once", hint)
    return RaiseDispute(action, one.id, words)


@play(
    "uphold",
    'uphold 21 --reason "it was on your back"',
    listed=Listed("Disputes", "Let a disputed ruling stand", "uphold 21 --reason fair"),
    position=80,
    up_front="reason",
)
@argument("action", type=action_number)
def parse_uphold(find: Finder, action: int) -> Uphold:
    """Let a disputed ruling stand, and tell the players why with --reason. That settles every dispute of it."""
    if not waiting(find.state, action):
        rulings = listed([f"#{ruling}" for ruling in dict.fromkeys(each.ruling for each in waiting(find.state))])
        hint = f"The rulings in dispute: {rulings}." if rulings else f"To comment on it: tell TEXT --re {action}"
        raise Refusal(f"No dispute of #{action} is waiting.", hint)
    return Uphold(action, tuple(each.action for each in waiting(find.state, action)))
