"""`round`: beginning a round, and rolling its initiative."""

from collections.abc import Iterator

from msgspec.structs import replace

from ledger.core import knowledge
from ledger.core.command import GameCommand
from ledger.core.decision import Decision
from ledger.core.dice_supply import RULE_ROLLS, Typed
from ledger.core.event import GameEvent, not_told
from ledger.core.games import ruleset_of
from ledger.core.narrator import Narrator
from ledger.core.phrases import sheets, sums
from ledger.core.redactor import Redactor
from ledger.core.said import Said
from ledger.declaring import completions
from ledger.declaring.commands import Listed, play
from ledger.declaring.options import rule_options, takes_faces
from ledger.declaring.parameters import option
from ledger.game.fights import change_all, open_fight
from ledger.game.passing_time import sets_the_order, tick
from ledger.kernel.events import Event
from ledger.kernel.refusal import Refusal
from ledger.model.attack import AttackDetails
from ledger.model.combatant import Combatant
from ledger.model.ids import Id
from ledger.model.redacted import only
from ledger.model.rulings import Modifier
from ledger.model.standing import Change
from ledger.model.state import Round, State
from ledger.readers.words import names
from ledger.readers.words.finder import Finder
from ledger.readers.words.matching import pick_word
from ledger.readers.words.name_matching import by_start
from ledger.standing.bearing import bears_any
from ledger.standing.firing import fire
from ledger.text.lines import roster


class RoundBegan(GameEvent, frozen=True, tag="RoundBegan"):
    """A round began. The surprised sit it out."""

    surprised: tuple[Id, ...]

    warehouse_table = "time"

    def apply(self, state: State) -> State:
        if any(one.points or one.defense for one in state.on_stage.values()):
            state = change_all(state, points=0, defense=0)
        begun = Round(state.round.number + 1, sitting_out=frozenset(self.surprised))
        return replace(state, round=begun, clock=state.clock + 1, surprised=())

    def for_players(self, redactor: Redactor) -> Event | None:
        return only(self, surprised=tuple(filter(redactor.sees, self.surprised)))

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        rolls = [
            (narrator.roller(each.roller) or "", _initiative_sum(narrator, each))
            for each in narrator.all_of(InitiativeRolled)
        ]
        heading = f"Round {narrator.after.round.number}"
        if not rolls:
            yield Said(f"{heading}: nobody can act", "heading")
        elif ruleset_of(narrator.after.rules).has_action_points():
            yield Said(f"{heading}, Action Points: {', '.join(map(' '.join, rolls))}", "heading")
        else:
            yield Said(f"{heading}, {sums.initiative(rolls)}", "heading")
        for who in self.surprised:
            if narrator.one(who).fighting:
                yield from narrator.about(who, ": surprised")


class InitiativeRolled(GameEvent, frozen=True, tag="InitiativeRolled"):
    """A side or a combatant rolled its initiative."""

    roller: str
    """This is the name of a side, or a combatant's id."""
    roll: str
    modifiers: tuple[Modifier, ...]
    total: int

    tell = not_told

    def apply(self, state: State) -> State:
        rolls = (*state.round.initiative, (self.roller, self.total))
        return replace(state, round=replace(state.round, initiative=rolls))

    def for_players(self, redactor: Redactor) -> Event | None:
        on_stage = redactor.step.after.on_stage
        if self.roller in on_stage:
            rollers = [on_stage[self.roller]]
        else:
            rollers = [one for one in on_stage.values() if one.side == self.roller]
        if not any(redactor.sees(one.id) and one.standing == "up" for one in rollers):
            return None
        shown = redactor.show_if_plain(self.roll, self.roller)
        if redactor.knows(self.roller) and redactor.shows_all(self.modifiers):
            return only(self, "roller roll modifiers total")
        return only(self, "roller roll", modifiers=(), total=redactor.rolls[self.roll].total if shown else self.total)


class OrderSet(GameEvent, frozen=True, tag="OrderSet"):
    """The round's order of play was set. Those in one step act together."""

    steps: tuple[tuple[Id, ...], ...]

    def apply(self, state: State) -> State:
        return replace(state, round=replace(state.round, order=self.steps, hurt=frozenset(), failed_a_save=frozenset()))

    def for_players(self, redactor: Redactor) -> Event | None:
        step = redactor.step
        if not isinstance(step.version.declared.command, NextRound):
            return None
        seen = {who: one for who, one in step.after.on_stage.items() if redactor.sees(who)}
        return only(self, steps=knowledge.round_(step.after, seen).order)

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        if isinstance(narrator.command, AttackDetails):
            return
        if self.steps:
            order = "; then ".join(roster(map(narrator.name, step)) for step in self.steps)
            yield Said(f"Order: {order}")
        for others, wielders in sheets.pole_wielders(narrator.after).items():
            yield Said(f"{roster(map(narrator.name, wielders))}: pole weapon first against {roster(others)}", "quiet")


class NextRound(GameCommand, frozen=True, tag="round"):
    """Begin the next round and roll its initiative, opening a fight if none is going on."""

    surprised: tuple[Id, ...] = ()

    rolls = ("initiative", "damage", "hp")

    def decide(self, decision: Decision) -> None:
        open_fight(decision)
        begin_round(decision, self)
        roll_initiative(decision)

    def roll_named(self, key: str, state: State) -> Typed | None:
        """Return the initiative of the side, group or combatant that the key names."""
        if key.lower() in ("damage", "initiative", "hp", "save", "duration", *RULE_ROLLS):
            return None
        rollers = _initiative_rollers(key, state)
        if len(rollers) == 1:
            return Typed(None, "initiative", rollers[0])
        return Typed(None, "initiative", None, frozenset(rollers))


@play(
    "round",
    "round",
    "round -d party=5 -d foes=2",
    "round --surprised foes",
    listed=Listed("Fighting", "Roll for the next round", "round 5 2"),
    position=30,
)
@takes_faces
@rule_options
@option("--surprised", metavar="NAMES", complete=completions.names, help="They sit this round out.")
def parse_round(find: Finder, surprised: str | None) -> NextRound:
    """Start the next round: bleeding, timers, initiative, and the order of play.

    Bare faces go to the sides, or under individual initiative the combatants, in the order added.
    There a group or a side may share one die, as in -d orcs=5, and each adds their own DEX.
    """
    return NextRound(find.many(surprised) if surprised else ())


def begin_round(decision: Decision, command: NextRound) -> None:
    """Begin a round, with the surprised sitting it out, and let wounds, conditions and timers run."""
    caught = (one.id for one in decision.state.on_stage.values() if one.side in decision.state.surprised)
    surprised = (
        *(decision.who(who).id for who in command.surprised),
        *(who for who in caught if who not in command.surprised),
    )
    decision.emit(RoundBegan(surprised))
    tick(decision)


def roll_initiative(decision: Decision) -> None:
    """Roll initiative for everyone who can act this round."""
    changes: dict[Id, tuple[Change, ...]] = {}
    for one in _able(decision.state):
        if bears_any(decision.state, decision.remarks.given, one):
            changes[one.id] = fire(decision, "round", one, only=sets_the_order).changes
    ruleset_of(decision.state.rules).roll_initiative(decision, _able(decision.state), changes)


def _able(state: State) -> list[Combatant]:
    return [one for one in state.on_stage.values() if one.fighting and one.id not in state.round.sitting_out]


def _initiative_sum(narrator: Narrator, event: InitiativeRolled) -> str:
    """Return the sum that gave an initiative, or only its total if the roll is hidden."""
    roll = narrator.rolls.get(event.roll)
    return sums.added_up(roll, event.modifiers, event.total) if roll else str(event.total)


def _initiative_rollers(key: str, state: State) -> list[str]:
    """Return the ids of the combatants that the key names or, under side initiative, their one side."""
    on_stage = state.on_stage.values()
    by_side = ruleset_of(state.rules).rolls_initiative_by_side()
    sides = {one.side: one.side for one in on_stage if by_side}
    rollers = {one.name: one.side if by_side else one.id for one in on_stage} | sides
    if by_start(key, sides) or len(by_start(key, rollers)) == 1:
        return [rollers[pick_word(key, sides if by_start(key, sides) else rollers, "roller of initiative")]]
    found = list(dict.fromkeys(rollers[state.on_stage[who].name] for who in names.on_stage(state).many(key)))
    if by_side and len(found) > 1:
        raise Refusal(f'"{key}" are on more than one side, and each side rolls its own die.', "Give a -d for each.")
    return found
