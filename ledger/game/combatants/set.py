"""`set`: the GM's ruling on a sheet."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from msgspec.structs import replace

from ledger.core.command import GameCommand
from ledger.core.decision import Decision
from ledger.core.event import GameEvent
from ledger.core.games import ruleset_of
from ledger.core.narrator import Narrator
from ledger.core.redactor import Redactor
from ledger.core.said import Said
from ledger.core.state_changes import with_hp
from ledger.declaring import completions
from ledger.declaring.commands import Listed, play
from ledger.declaring.options import dice_option
from ledger.declaring.parameters import FormField, argument
from ledger.dice.notation import parse
from ledger.game.combatants.joining import SheetRevised
from ledger.game.combatants.names import claim_name
from ledger.game.combatants.revealing import Reveal
from ledger.game.combatants.sheets import record_earned_xp, revised
from ledger.game.hands.holding import Wielded
from ledger.game.harm import Collapsed, Died, Recovered, Routed
from ledger.game.money.hirelings import check_room_for_retainer, reckon_new_wage
from ledger.kernel.events import Event
from ledger.kernel.refusal import Ambiguous, Refusal
from ledger.model import limits
from ledger.model.combatant import Combatant, Hands, Sheet, Standing
from ledger.model.details import Details, HpChange
from ledger.model.ids import Id
from ledger.model.redacted import only
from ledger.model.state import State
from ledger.readers.book.curses import with_curses
from ledger.readers.sheets.sheet_fields import SheetDraft, field_named
from ledger.readers.words import values
from ledger.readers.words.finder import Finder
from ledger.readers.words.names import RollCall


class HpRuled(GameEvent, frozen=True, tag="HpRuled"):
    """The GM changed someone's hit points by a ruling."""

    who: Id
    change: int
    by_a_rule: bool = False
    """A standing rule did it, along with something that tells more."""

    def apply(self, state: State) -> State:
        return with_hp(state, self.who, self.change)

    def for_players(self, redactor: Redactor) -> Event | None:
        return only(self, "who change by_a_rule") if redactor.before(self.who) and redactor.knows_hp(self.who) else None

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        was = narrator.one(self.who).hp
        if not self.by_a_rule:
            yield from narrator.about(self.who, f": hp {was} → {was + self.change}, by ruling")


class Set(GameCommand, frozen=True, tag="set", rename={"details": "particulars"}):
    """Change the sheet, the gear, the hit points or the standing of each one named, by the GM's ruling."""

    who: tuple[Id, ...]
    details: Details
    hp_change: HpChange | None = None
    max_hp_change: HpChange | None = None

    phase = "set-up"
    rolls = ("hp",)

    def decide(self, decision: Decision) -> None:
        details = self.details
        if "name" in details.sheet and len(self.who) > 1:
            raise Refusal("Several combatants cannot take one name.", "Rename them one at a time.")
        for old in map(decision.who, self.who):
            new = revised(decision, old, details)
            if new.name != old.name:
                claim_name(decision, old.id, new.sheet)
            hp_change, max_hp_change = _hp_changes(decision, old, self)
            new = replace(new, sheet=replace(new.sheet, max_hp=max(1, new.sheet.max_hp + max_hp_change)))
            hp = _hp_roll(decision, old, details.hp) if details.hp else min(old.hp, new.sheet.max_hp)
            hp = max(0, hp + hp_change)
            if hp_change or max_hp_change:
                limits.at_most(limits.NUMBER, max(hp, new.sheet.max_hp), "hit points")
            if hp > new.sheet.max_hp:
                if "max_hp" in details.sheet or self.max_hp_change:
                    raise Refusal(
                        f"{hp} hp is more than the max_hp of {new.sheet.max_hp}.", "Lower one or raise the other."
                    )
                decision.note(f"{new.name}'s max_hp rises to {hp} with it.")
                new = replace(new, sheet=replace(new.sheet, max_hp=hp))
            if new.sheet != old.sheet:
                decision.emit(SheetRevised(old.id, new.sheet))
                reckon_new_wage(decision, old, old.id)
                check_room_for_retainer(decision, old, old.id)
            if new.hands != old.hands:
                decision.emit(Wielded(old.id, new.hands))
            _rule_on_health(decision, old, hp, details.standing)
            record_earned_xp(decision, decision.who(old.id), details)
        if not decision.events:
            decision.note("That changes nothing.")


@play(
    "set",
    "set goblin4 name=Snik side=party",
    'set brom hp=1 --reason "the amulet saves him"',
    listed=Listed("People", "Change a sheet, by ruling", "set brom level=4 max_hp=24"),
    position=40,
)
@argument("names", complete=completions.names)
@argument(
    "fields",
    nargs=-1,
    required=True,
    metavar="FIELD=VALUE...",
    fields=[FormField("field=value")],
    complete=completions.field,
)
@dice_option
def parse_set(find: Finder, names: str, fields: tuple[str, ...]) -> Set | Reveal:
    """Rule on a sheet, or gain a level. The fields are name, hp, max_hp, state, secret, and `add`'s options.

    A sign makes a change of hp or max_hp: hp=+2, max_hp=+1d8, max_hp=-3. Any other number is the new figure.
    """
    try:
        return read_set(find.state, find.many(names), fields)
    except Ambiguous:
        raise
    except Refusal:
        if reveal := read_reveal(find.state, names, fields):
            return reveal
        raise


def read_set(state: State, who: tuple[Id, ...], pairs: Iterable[str]) -> Set:
    """Return the command for some FIELD=VALUE pairs. A change to hit points applies after any new figure for them."""
    draft, changes = SheetDraft(state), dict[str, HpChange]()
    for text in pairs:
        key, value = values.pair(text, "hp=12")
        field, sign = field_named(key), value[:1].translate(values.DASHES)
        if field not in ("hp", "max_hp") or sign not in ("+", "-"):
            draft.take(field, value)
        elif (field, sign) == ("hp", "-"):
            raise Refusal(
                f"hp cannot be {value}, which might mean a loss or a total below 0.",
                f"For a loss, type `hurt NAME {value[1:]}`. Nobody goes lower than hp=0.",
            )
        elif field in changes:
            raise Refusal(f"{field} is changed twice.", f"Give one sum, such as {field}=+1d8+1.")
        else:
            changes[field] = HpChange(values.amount(value[1:], f"A change to {field}"), loss=sign == "-")
    return Set(who, with_curses(state, draft.done()), changes.get("hp"), changes.get("max_hp"))


def read_reveal(state: State, names: str, pairs: Iterable[str]) -> Reveal | None:
    """Return the command for `secret=no` on those who have left the stage, or None for any other `set`.

    A name that has been used more than once means its latest bearer.
    """
    latest = {name: who for who, name in state.secrets.names.items() if who not in state.on_stage}
    gone = [Combatant(who, 0, Sheet(name, side=""), Hands(), 0) for name, who in latest.items()]
    with suppress(Refusal):
        if read_set(state, (), pairs) == read_set(state, (), ["secret=no"]):
            return Reveal(RollCall(gone).many(names))
    return None


def _hp_changes(decision: Decision, one: Combatant, command: Set) -> tuple[int, int]:
    """Return the changes to hp and to max_hp. The same dice for both are rolled once, as for a new level."""
    changes = (command.hp_change, command.max_hp_change)
    if any(changes) and one.dead and len(command.who) > 1:
        decision.note(f"{one.name} is dead, so their hit points stay as they are.")
        return 0, 0
    amounts: dict[HpChange | None, int] = {None: 0}
    for change in filter(None, dict.fromkeys(changes)):
        amount = max(0, _hp_roll(decision, one, change.amount))
        amounts[change] = -amount if change.loss else amount
    return amounts[command.hp_change], amounts[command.max_hp_change]


def _hp_roll(decision: Decision, one: Combatant, amount: str) -> int:
    """Return a number of hit points, rolling any dice in it."""
    return decision.amount("hp", parse(amount), one.id, one.name)


def _rule_on_health(decision: Decision, one: Combatant, hp: int, standing: Standing | None) -> None:
    """Record the new hit points and standing. Whichever the GM ruled on, the other is kept in step with it."""
    at_zero = ruleset_of(decision.state.rules).at_zero_hp
    if standing is None:
        standing = one.standing
        if hp and not one.hp:
            standing = "up"
        elif one.hp and not hp:
            standing = at_zero
    elif standing == "dead":
        hp = 0
    elif hp == 0 and standing != at_zero:
        hp = 1
    if hp != one.hp:
        decision.emit(HpRuled(one.id, hp - one.hp))
    if standing != one.standing:
        events = {
            "up": Recovered(one.id),
            "routed": Routed(one.id),
            "unconscious": Collapsed(one.id, "ruling", None),
            "dead": Died(one.id, "ruling", None),
        }
        decision.emit(events[standing])
