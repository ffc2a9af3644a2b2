"""`add`: bringing someone in."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import count
from typing import Any

from msgspec.structs import replace

from ledger.core import levels
from ledger.core.command import GameCommand
from ledger.core.decision import Decision
from ledger.core.dice_supply import RULE_ROLLS, DiceSupply
from ledger.core.event import GameEvent
from ledger.core.games import ruleset_of
from ledger.core.narrator import Narrator
from ledger.core.said import Said
from ledger.declaring.commands import Listed, play
from ledger.declaring.options import dice_option, encoding_option
from ledger.declaring.parameters import FileName, FormField, argument, option
from ledger.dice.notation import parse
from ledger.game.combatants.joining import Joined
from ledger.game.combatants.names import claim_name, names_for
from ledger.game.combatants.options import fields_of, sheet_options
from ledger.game.combatants.sheets import record_earned_xp, revised
from ledger.game.money.hirelings import check_room_for_retainer, reckon_new_wage
from ledger.game.prepared import Prepared
from ledger.game.tallies import change_count
from ledger.game.things.telling import tell_gain
from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.model.combatant import PARTY, Combatant, Hands, Sheet
from ledger.model.details import Details, Newcomer
from ledger.model.effects import Spell
from ledger.model.ids import Id
from ledger.model.standing import deeds_in
from ledger.model.state import State
from ledger.readers.words.finder import Finder
from ledger.standing.bearing import Borne
from ledger.standing.firing import fire


class Add(GameCommand, frozen=True, tag="add", rename={"newcomers": "recruits"}):
    """Bring newcomers on stage. Their ids are made from the action's number, so they survive an amendment."""

    newcomers: tuple[Newcomer, ...]

    phase = "set-up"
    rolls = ("count", "hp", "charges", *RULE_ROLLS)

    @property
    def reads_the_book(self) -> bool:  # type: ignore[override]
        """Return False for a party of characters, whose roster then need not be found again by an amendment."""
        sheets = (each.details.sheet for each in self.newcomers)
        return any("kind" in sheet or sheet.get("side") != PARTY for sheet in sheets)

    def tell(self, narrator: Narrator, event: GameEvent) -> Iterable[Said]:
        return tell_gain(narrator, event)

    def decide(self, decision: Decision) -> None:
        arrivals = bring_on(decision, self.newcomers)
        for who, details in arrivals.items():
            check_room_for_retainer(decision, None, who)
            fire(decision, "met", decision.who(who), only=partial(_leaves_given_figures, details))


def bring_on(decision: Decision, newcomers: Sequence[Newcomer]) -> dict[Id, Details]:
    """Put the newcomers on stage as they are described, and return the details of each by their id."""
    arrivals = {}
    ids = (f"{decision.action}.{index}" for index in count())
    for newcomer in newcomers:
        for name in names_for(decision, newcomer):
            limits.at_most(
                limits.CAST, len(decision.state.on_stage) + 1, "combatants on stage", "`fight end` clears the foes."
            )
            who = next(ids)
            _add_one(decision, who, name, newcomer.details)
            arrivals[who] = newcomer.details
    return arrivals


def _leaves_given_figures(details: Details, borne: Borne, so_far: object) -> bool:
    """Return False for a rule that would replace hit points which the GM gave, as by making a leader of them."""
    return not details.hp or deeds_in(borne.rule.steps).isdisjoint(("class", "hit dice", "max hp"))


@play(
    "add",
    "add Brom --class fighter --level 3 --hp 18 --armor chain --wield mace --offhand shield",
    "add --from party.csv",
    listed=Listed("People", "Bring someone in", 'add orc --count 3 "AC 6, HD 1"'),
    position=10,
    up_front="class level hp armor wield offhand played-by hireling side brawn finesse nerve",
)
@argument("name", required=False)
@argument("stat_line", nargs=-1, metavar="[STAT-LINE]", fields=[FormField("stat-line", "prose")])
@option("--from", "roster", type=FileName(), help="A roster as CSV or TSV. Its columns are these options.")
@encoding_option
@sheet_options
@dice_option
def parse_add(
    find: Finder,
    name: str | None,
    stat_line: tuple[str, ...],
    roster: str | None,
    encoding: str | None,
    count: str | None,
    **options: Any,
) -> Add:
    """Bring in a character or monsters.

    A monster's name brings its entry in the book. A pasted stat line wins over that, and options win over both.
    """
    from ledger.readers.book.bringing import read_newcomers
    from ledger.readers.book.choosing import name_and_line
    from ledger.readers.files.rosters import read_roster

    fields = fields_of(options)
    if roster and not (name or count):
        return Add(tuple(read_roster(find.state, find.folder / roster, encoding, fields, find.notes, try_adding)))
    if roster:
        raise Refusal("A roster gives its own names and numbers.", "Leave out the name and --count, or else --from.")
    if name is None:
        raise Refusal("The newcomer needs a name.", "For example: add Brom --class fighter, or add --from party.csv")
    if encoding:
        raise Refusal("--encoding is for a roster, given with --from.", "Leave it out.")
    name, line = name_and_line(find.state, name, " ".join(stat_line))
    return Add(tuple(read_newcomers(find.state, name, count, line, fields, find.notes)))


def try_adding(state: State, newcomers: list[Newcomer], number: int) -> State:
    """Return the state after a trial `add` in which every die shows 1, or raise what a real one would.

    `number` keeps the ids of different trials apart.
    """
    decision = Decision(state, DiceSupply("", tool=lambda roll, die, sides: 1), -number)
    bring_on(decision, newcomers)
    return decision.state


def _add_one(decision: Decision, who: str, name: str, details: Details) -> None:
    """Bring one newcomer on stage, with their sheet filled in and their hit points rolled."""
    ruleset = ruleset_of(decision.state.rules)
    one = revised(decision, Combatant(who, 0, Sheet(name, secret=decision.remarks.secret), Hands(), 1), details)
    claim_name(decision, who, one.sheet)
    dice = parse(details.hp) if details.hp else details.sheet.get("max_hp") or ruleset.hit_points(decision, one.sheet)
    hp = max(1, decision.amount("hp", dice, who, name))
    decision.emit(Joined(who, replace(one.sheet, max_hp=max(hp, one.sheet.max_hp)), one.hands, hp))
    record_earned_xp(decision, decision.who(who), details)
    reckon_new_wage(decision, None, who)
    for each in details.kit:
        change_count(decision, who, each.thing, each.count, "gift", each.charges)
    if details.spells:
        _prepare_what_fits(decision, decision.who(who), details.spells)


def _prepare_what_fits(decision: Decision, one: Combatant, spells: tuple[Spell, ...]) -> None:
    """Prepare a newcomer's spells. A list too long for their slots is a spell book, so it is only noted."""
    slots = Counter(dict(enumerate(levels.slots_left(decision.tables(), one), 1)))
    if Counter(each.level for each in spells) <= slots:
        decision.emit(Prepared(one.id, tuple(each.name for each in spells)))
    else:
        decision.note(f"{one.name} has more spells than slots, so none is prepared. Choose them with `prepare`.")
