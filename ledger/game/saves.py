"""Saving throws, and `save`."""

from collections.abc import Iterator, Sequence
from typing import get_args

from msgspec.structs import replace

from ledger.core.checks import settled_by_a_rule
from ledger.core.command import GameCommand
from ledger.core.decision import Decision
from ledger.core.dice_supply import Ask
from ledger.core.event import GameEvent, changes_nothing, not_told
from ledger.core.games import ruleset_of
from ledger.core.narrator import Narrator
from ledger.core.phrases import sheets, sums
from ledger.core.redactor import Redactor
from ledger.core.said import Said
from ledger.core.transition import GameTransition
from ledger.declaring.commands import Listed, play
from ledger.declaring.options import mod_option, names_argument, rule_options, takes_faces
from ledger.declaring.parameters import OneOf, argument, option
from ledger.game.harm import KnockedOut
from ledger.kernel.events import Event
from ledger.model.combatant import Combatant
from ledger.model.effects import Element
from ledger.model.ids import Id
from ledger.model.redacted import only
from ledger.model.rulebook import SaveCategory
from ledger.model.rulings import Modifier, Ruling, modifiers
from ledger.model.state import State
from ledger.readers.words.finder import Finder
from ledger.standing.checks import changed_check
from ledger.standing.firing import fire

SAVE_CATEGORY = OneOf(
    get_args(SaveCategory),
    poison="death",
    deathray="death",
    stone="paralysis",
    petrification="paralysis",
    rods="spells",
)
_AGAINST = (*get_args(Element), "poison", "paralysis", "petrification", "charm", "fear", "disease")
save_mod_option = mod_option("--save-mod", "Added to each save.")


class SaveRolled(GameEvent, frozen=True, tag="SaveRolled"):
    """Someone made a saving throw."""

    who: Id
    category: SaveCategory
    ruling: Ruling

    warehouse_table = "saves"

    def apply(self, state: State) -> State:
        if self.ruling.passed or not state.round.number:
            return state
        return replace(state, round=replace(state.round, failed_a_save=state.round.failed_a_save | {self.who}))

    def for_players(self, redactor: Redactor) -> Event | None:
        felled = redactor.events.about(KnockedOut, self.who)
        if not (felled or redactor.sees(self.who)):
            return None
        return only(self, "category", who=redactor.id(self.who), ruling=redactor.test(self.ruling, self.who))

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        ruling, name = self.ruling, narrator.name(self.who)
        roll = narrator.rolls.get(ruling.roll or "")
        working = sums.judged(roll, ruling, ruling.needs is not None) if roll else sums.without_a_roll(ruling)
        if (knockout := narrator.next_of(KnockedOut)) and knockout.cause == "attack":
            lasting = sheets.duration(knockout.rounds, narrator.before.rules)
            yield Said(f"KNOCKED OUT {lasting}: {name}'s save {working}", "notable")
        else:
            against = tried.power if (tried := narrator.next_of(PowerTried)) else self.category
            verb = "saves" if ruling.passed else "fails to save"
            yield Said(f"{name} {verb} against {against}: {working}")


class PowerTried(GameEvent, frozen=True, tag="PowerTried"):
    """A power, or a spell with a save, reached someone who was open to it. It succeeded if they made no save."""

    power: str
    who: Id
    target: Id
    chance: int | None
    """This is the chance that it would succeed, in the units of `Ruling.chance`."""
    succeeded: bool

    warehouse_table = "powers"
    apply = changes_nothing
    tell = not_told

    def for_players(self, redactor: Redactor) -> Event | None:
        if not redactor.sees(self.target):
            return None
        chance = self.chance if redactor.can_add_up(self.target, of="save") else None
        return only(self, "power target succeeded", who=redactor.id(self.who), chance=chance)


class Save(GameCommand, frozen=True, tag="save"):
    """Make a saving throw for each one named. What follows from it is left to the GM."""

    who: tuple[Id, ...]
    category: SaveCategory
    mod: int = 0
    kind: str | None = None
    magic: bool = False

    rolls = ("save",)
    has_a_line_for_each = True

    def decide(self, decision: Decision) -> None:
        for one in decision.living(self.who, "Check the name with `status`."):
            roll_save(decision, one, self.category, modifiers(gm=self.mod), kind=self.kind, magic=self.magic)

    def doers(self, state: State) -> Sequence[str | None]:
        return self.who

    def summary(self, step: GameTransition) -> dict[str, object]:
        saves = (event for event in step.version.events if isinstance(event, SaveRolled))
        return {"saves": [{"name": step.after.on_stage[save.who].name, "passed": save.ruling.passed} for save in saves]}


@play(
    "save",
    "save party breath 12 7 pass",
    listed=Listed("Effects", "Make saving throws", "save brom death 14"),
    position=40,
    up_front="mod",
    by_players=True,
)
@names_argument
@argument("category", type=SAVE_CATEGORY)
@takes_faces
@rule_options
@mod_option("--mod", "Added to each roll.")
@option(
    "--magic", is_flag=True, help="It is against magic, so WIS counts. That goes without saying for spells and wands."
)
@option("--against", type=OneOf(_AGAINST), help="What it is against, for rules that ask.")
def parse_save(find: Finder, names: str, category: SaveCategory, mod: int, magic: bool, against: str | None) -> Save:
    """Make a saving throw for each one named."""
    return Save(find.many(names), category, mod, against, magic)


def roll_save(
    decision: Decision,
    one: Combatant,
    category: SaveCategory,
    terms: tuple[Modifier, ...] = (),
    *,
    against: Combatant | None = None,
    kind: str | None = None,
    magic: bool = False,
) -> Ruling:
    """Make a saving throw under the saver's rules, record it, and return the ruling."""
    check = ruleset_of(decision.state.rules).save(one, category, terms, magic)
    fired = fire(decision, "check", one, against, check="save", category=category, kind=kind, magic=magic)
    if (ruling := settled_by_a_rule(fired.changes)) is None:
        check = changed_check(check, "save", fired.changes)
        ask = Ask("save", one.id, one.name, check.dice, one.sheet.own_dice, judged=True, against=category)
        ruling = check.judge(decision.ask(ask))
    decision.emit(SaveRolled(one.id, category, ruling))
    fired.finish()
    return ruling
