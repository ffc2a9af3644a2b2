"""`fight start` and `fight end`."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from ledger.core.command import GameCommand
from ledger.core.decision import Decision
from ledger.core.event import GameEvent, public
from ledger.core.narrator import Narrator
from ledger.core.redactor import Redactor
from ledger.core.said import Said
from ledger.core.sides import is_charmed_foe, is_defeated, is_worth_xp
from ledger.core.state_changes import with_spoils
from ledger.declaring.commands import Listed, play
from ledger.declaring.options import dice_option, rule_options
from ledger.declaring.parameters import argument
from ledger.game.combatants.joining import WrittenOut
from ledger.game.combatants.stage import Left
from ledger.game.sessions import heading_for, read_title
from ledger.kernel.events import Event
from ledger.kernel.refusal import Refusal
from ledger.model.combatant import PARTY
from ledger.model.ids import Id
from ledger.model.redacted import has_figures, only
from ledger.model.state import Chapter, Round, State
from ledger.readers.words.finder import Finder
from ledger.standing.firing import fire
from ledger.text.lines import roster


class FightBegan(GameEvent, frozen=True, tag="FightBegan"):
    """A fight began."""

    title: str
    secret: bool

    for_players = public("title")

    def apply(self, state: State) -> State:
        sides = dict.fromkeys(one.side for one in state.on_stage.values())
        return replace(
            state,
            fight=Chapter(state.fight.number + 1, True, self.title, self.secret),
            round=Round(),
            clashes=frozenset(),
            borne={side: state.losses(side) for side in sides},
            borne_alone={},
            wanderers=None,
        )

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        yield heading_for("Fight", narrator.after.fight)


class FightEnded(GameEvent, frozen=True, tag="FightEnded"):
    """The fight ended, with these foes defeated."""

    defeated: tuple[Id, ...]
    xp: int

    def apply(self, state: State) -> State:
        state = change_all(with_spoils(state, self.defeated), reach_lost=False, reach_lost_to=(), points=0, defense=0)
        away = {
            who: replace(one, reach_lost=False, reach_lost_to=()) if one.reach_lost or one.reach_lost_to else one
            for who, one in state.offstage.items()
        }
        return replace(state, surprised=(), offstage=away, fight=replace(state.fight, open=False), round=Round())

    def for_players(self, redactor: Redactor) -> Event | None:
        defeated = [one for who in self.defeated if redactor.sees(who) and (one := redactor.step.find(who))]
        return only(self, defeated=tuple(one.id for one in defeated), xp=sum(one.sheet.xp for one in defeated))

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        yield Said(f"Fight {narrator.after.fight.number} ends", "heading")
        if defeated := [narrator.one(who) for who in self.defeated]:
            worth = f", worth {self.xp:,} XP" if self.xp else ""
            yield Said(f"Defeated: {roster(one.name for one in defeated)}{worth}")
            worthless = roster(one.name for one in defeated if has_figures(one) and not one.sheet.xp)
            if self.xp and worthless:
                yield Said(f"That counts no XP for {worthless}.", "quiet")
        for each in narrator.all_of(Left):
            yield from narrator.about(each.who, ": off stage")


class StartFight(GameCommand, frozen=True, tag="fight start"):
    """Open a fight, with a title if one is given."""

    title: str = ""

    def decide(self, decision: Decision) -> None:
        if decision.state.fight.open:
            raise Refusal(f"Fight {decision.state.fight.number} is still going on.", "Close it first with: fight end")
        decision.emit(FightBegan(self.title, decision.remarks.secret))


class EndFight(GameCommand, frozen=True, tag="fight end"):
    """Close the fight. Defeated foes count towards the next award, the living leave, and the dead are written out."""

    def decide(self, decision: Decision) -> None:
        if not decision.state.fight.open:
            raise Refusal("No fight is going on.", "To clear the stage, use: leave foes")
        fire_fight_end_rules(decision)
        close_fight(decision)

    def tell(self, narrator: Narrator, event: GameEvent) -> Iterable[Said]:
        # FightEnded tells who left, after its heading.
        return () if isinstance(event, Left) else event.tell(narrator)


@play(
    "fight start",
    'fight start "Orc den"',
    listed=Listed("Fighting", "Start or end a fight", 'fight start "Orc den"'),
    position=10,
)
@argument("title", nargs=-1)
def parse_fight_start(find: Finder, title: tuple[str, ...]) -> StartFight:
    """Open a fight, to give it a title. `round` and `attack` open one by themselves."""
    return StartFight(read_title(title))


@play("fight end", "fight end", position=11)
@dice_option
@rule_options
def parse_fight_end(find: Finder) -> EndFight:
    """Close the fight and total its XP. All but the party leave the stage; wounds and lost weapons last."""
    return EndFight()


def open_fight(decision: Decision) -> None:
    """Begin a fight, unless one is already going on."""
    if not decision.state.fight.open:
        decision.emit(FightBegan("", False))


def fire_fight_end_rules(decision: Decision) -> None:
    """Fire the rules for the end of a fight, for each of the living on stage."""
    for who in decision.state.on_stage:
        if not (one := decision.who(who)).dead:
            fire(decision, "fight end", one)


def close_fight(decision: Decision) -> None:
    """Count the defeated, send the living foes off stage, and write out the dead ones."""
    state = decision.state
    others = [one for one in state.on_stage.values() if one.side != PARTY or is_charmed_foe(one)]
    gone = [one for one in state.offstage.values() if one.side != PARTY and one.left_fight == state.fight.number]
    uncounted = (one for one in (*others, *gone) if one.xp_counted_in in (None, state.fight.number))
    foes = (one for one in uncounted if is_worth_xp(one, state.clashes))
    defeated = sorted(filter(is_defeated, foes), key=lambda one: one.joined)
    for one in others:
        if not (one.dead or one.charmed):
            decision.emit(Left(one.id, "fled" if one.standing == "routed" else "absent"))
    decision.emit(FightEnded(tuple(one.id for one in defeated), sum(one.sheet.xp for one in defeated)))
    for one in (*others, *gone):
        if one.dead:
            decision.emit(WrittenOut(one.id))


def change_all(state: State, **fields: Any) -> State:
    """Return the state with these fields set on everyone on stage."""
    return replace(state, on_stage={who: replace(one, **fields) for who, one in state.on_stage.items()})
