"""`react`: how monsters take to the party."""

from collections.abc import Iterator
from typing import Literal, TypeAlias, get_args

from ledger.core.changes import summed_terms
from ledger.core.command import GameCommand
from ledger.core.decision import Decision, amount_of
from ledger.core.event import GameEvent, changes_nothing, hidden
from ledger.core.narrator import Narrator
from ledger.core.phrases import sums
from ledger.core.said import Said
from ledger.core.transition import GameTransition
from ledger.declaring import completions
from ledger.declaring.commands import Listed, play
from ledger.declaring.options import dice_option, mod_option, rule_options
from ledger.declaring.parameters import argument, option
from ledger.dice.formula import TWO_D6
from ledger.model.ids import Id
from ledger.model.rulings import Modifier, modifiers, total_of
from ledger.model.tables import by_score
from ledger.readers.words.finder import Finder
from ledger.standing.firing import NOTHING, fire
from ledger.text.lines import roster

Reaction: TypeAlias = Literal["attacks", "hostile", "uncertain", "indifferent", "friendly"]


class Reacted(GameEvent, frozen=True, tag="Reacted"):
    """Monsters' reaction was rolled."""

    group: tuple[Id, ...]
    by: Id | None
    roll: str
    modifiers: tuple[Modifier, ...]
    total: int
    reaction: Reaction

    apply = changes_nothing
    for_players = hidden

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        who = f" of {roster(map(narrator.name, self.group))}" if self.group else ""
        to = f" to {narrator.name(self.by)}" if self.by else ""
        working = sums.added_up(narrator.rolls[self.roll], self.modifiers, self.total)
        yield Said(f"Reaction{who}{to}: {self.reaction.upper()} ({working})", "notable")


class React(GameCommand, frozen=True, tag="react"):
    """Roll 2d6 for how monsters take to the party, adding the charisma bonus of whoever speaks."""

    who: tuple[Id, ...]
    by: Id | None = None
    mod: int = 0

    rolls = ("reaction",)

    def decide(self, decision: Decision) -> None:
        group = decision.living(self.who) if self.who else []
        tables = decision.tables()
        charisma = by_score(tables.charisma, decision.who(self.by).sheet.charisma) if self.by else 0
        fired = NOTHING
        if self.by:
            fired = fire(decision, "check", decision.who(self.by), next(iter(group), None), check="reaction")
        roll = decision.roll("reaction", None, TWO_D6)
        terms = modifiers(charisma=charisma, gm=self.mod) + summed_terms("reaction", 0, fired.changes)
        terms = () if roll.announced else terms
        total = amount_of(roll) + total_of(terms)
        reaction = get_args(Reaction)[sum(total >= start for start in tables.reactions)]
        decision.emit(Reacted(tuple(one.id for one in group), self.by, roll.id, terms, total, reaction))
        fired.finish()

    def summary(self, step: GameTransition) -> dict[str, object]:
        return {"reaction": next((event.reaction for event in step.version.events if isinstance(event, Reacted)), None)}


@play(
    "react",
    "react",
    "react orcs --by brom 4 4",
    listed=Listed("Exploring", "Roll a reaction", "react orcs --by sly"),
    position=30,
    up_front="by",
    faces_after="names",
)
@argument("names", nargs=-1, metavar="[NAMES] [FACES]", complete=completions.names)
@dice_option
@rule_options
@option("--by", metavar="NAME", complete=completions.name, help="Who speaks. Their CHA counts.")
@mod_option("--mod", "Added to the roll.")
def parse_react(find: Finder, names: tuple[str, ...], by: str | None, mod: int) -> React:
    """Roll 2d6 for how monsters take to the party. Players do not see it."""
    return React(find.many(",".join(names)) if names else (), find.maybe(by), mod)
