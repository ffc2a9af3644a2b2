"""`flee`: the party runs together, with the foes' free blows, evasion and pursuit."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, TypeAlias

from msgspec.structs import replace

from ledger.core import turns
from ledger.core.checks import Check
from ledger.core.command import GameCommand
from ledger.core.decision import Decision
from ledger.core.dice_supply import WHOLE_ACTION
from ledger.core.event import GameEvent, changes_nothing, hidden, public
from ledger.core.narrator import Narrator
from ledger.core.phrases import sums
from ledger.core.said import Said
from ledger.core.sides import enemies_of
from ledger.core.transition import GameTransition
from ledger.declaring import completions
from ledger.declaring.commands import Listed, play
from ledger.declaring.options import rule_options, takes_faces
from ledger.declaring.parameters import option
from ledger.dice.formula import D6, Dice
from ledger.game.acting import spend_round
from ledger.game.attack.attack import Attack
from ledger.game.combatants.stage import Left
from ledger.game.fights import FightEnded, close_fight, fire_fight_end_rules
from ledger.game.spare_lights import leave_behind
from ledger.game.speed import SPEED, USUAL_SPEED, party_speed, speed_option
from ledger.game.travel import find_terrain, terrain_in
from ledger.kernel.refusal import Refusal
from ledger.model.adventuring import Adventuring, Terrain
from ledger.model.combatant import PARTY, Combatant
from ledger.model.ids import Id
from ledger.model.rulings import Modifier, Ruling, modifiers, total_of
from ledger.model.state import State
from ledger.model.words import listed
from ledger.readers.words.finder import Finder
from ledger.text.quoting import quoted

Outcome: TypeAlias = Literal["escaped", "pursued", "caught"]
Escape: TypeAlias = Literal["evasion", "bait", "pursuit"]

ESCAPE_WORDS: dict[Escape, tuple[str, str, str]] = {
    "evasion": ("Evasion", "they slip away", "they are followed"),
    "bait": ("Bait", "the pursuers stop for it", "the pursuers run past it"),
    "pursuit": ("Pursuit", "the pursuers catch up", "the pursuers do not catch up"),
}
"""For each roll: its name, and the words for its passing and failing."""
_OUTCOMES: dict[Outcome, str] = {
    "escaped": "The party flees, and gets away",
    "pursued": "The party flees, and is PURSUED",
    "caught": "The party flees, and is CAUGHT",
}
_D100 = Dice(1, 100)


class EscapeTried(GameEvent, frozen=True, tag="EscapeTried"):
    """The GM made one of the rolls that settle a flight."""

    by: Escape
    ruling: Ruling

    apply = changes_nothing
    for_players = hidden

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        title, passed, failed = ESCAPE_WORDS[self.by]
        roll, ruling = narrator.rolls[self.ruling.roll or ""], self.ruling
        working = f"{sums.added_up(roll, (), ruling.total)}, on {ruling.needs} or less"
        yield Said(f"{title}: {passed if ruling.passed else failed} ({working})")


class Fled(GameEvent, frozen=True, tag="Fled"):
    """The party ran."""

    outcome: Outcome

    apply = changes_nothing
    for_players = public("outcome")

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        yield Said(_OUTCOMES[self.outcome], "good" if self.outcome == "escaped" else "notable")


class Flee(GameCommand, frozen=True, tag="flee"):
    """Take the party away from its foes. Unless it is caught, they leave the stage and any fight ends."""

    foes_speed: int
    speed: int | None = None
    strikers: tuple[Id, ...] | None = None
    """Those who get free blows. With None, all the foes do if a fight is going on."""
    carried: tuple[Id, ...] = ()
    terrain: str | None = None
    """None stands for a dungeon."""
    bait: bool = False

    rolls = (*Attack.rolls, "evasion", "bait", "pursuit")
    reads_the_book = True

    def decide(self, decision: Decision) -> None:
        if not _runners(decision.state):
            raise Refusal("None of the party is able to run.", "`status` shows how they stand.")
        if not (pursuers := _pursuers(decision.state)):
            raise Refusal("No foe is up to flee from.", "To close a fight, use: fight end")
        self._take_free_blows(decision, pursuers)
        if not _runners(decision.state):
            decision.note("None of the party is left to run.")
            return
        pursuers = _pursuers(decision.state)
        outcome = self._outcome(decision, pursuers)
        decision.emit(Fled(outcome))
        if outcome == "caught":
            for one in _runners(decision.state):
                spend_round(decision, one.id)
        else:
            self._get_clear(decision, pursuers)
        if outcome == "pursued":
            how = "Tomorrow they may try again" if self.terrain else "The chase ends once they are out of sight"
            decision.note(f"{how}. If the pursuers come up with them: enter {quoted(pursuers[0].side)}")

    def _take_free_blows(self, decision: Decision, pursuers: Sequence[Combatant]) -> None:
        state, strikers = decision.state, self.strikers
        if strikers is None:
            able = (one for one in pursuers if turns.can_act(state, one) and one.side not in state.surprised)
            free = (one.id for one in able if not one.blows_stopped)
            strikers = tuple(free) if state.fight.open else ()
        if strikers:
            remarks, notes = decision.remarks, list(decision.notes)
            decision.remarks = replace(remarks, given=(*remarks.given, "retreating"))
            Attack(strikers, tuple(one.id for one in _runners(state))).decide(decision)
            # The notes are dropped, since free blows are meant to be out of turn.
            decision.remarks, decision.notes, decision.part = remarks, notes, WHOLE_ACTION

    def _outcome(self, decision: Decision, pursuers: Sequence[Combatant]) -> Outcome:
        state, tables = decision.state, decision.adventuring()
        speed = self.speed or party_speed(state)
        has_a_head_start = PARTY not in state.surprised and all(one.side in state.surprised for one in pursuers)
        if has_a_head_start or not pursuers:
            return "escaped"
        if self.terrain is None and speed > self.foes_speed:
            return "escaped"
        if self.terrain is not None and PARTY not in state.surprised:
            terrain, fleeing = terrain_in(tables, self.terrain), len(_runners(state))
            chance = _chance_of_evading(tables, terrain, fleeing, len(pursuers), speed / self.foes_speed)
            if _passes(decision, "evasion", _D100, chance):
                return "escaped"
        if self.bait and _passes(decision, "bait", D6, (Modifier("bait", tables.bait_chance),)):
            return "escaped"
        if self.terrain is not None and self.foes_speed > speed:
            is_caught = _passes(decision, "pursuit", _D100, (Modifier("caught", tables.caught_percent),))
            return "caught" if is_caught else "pursued"
        return "pursued"

    def _get_clear(self, decision: Decision, pursuers: Sequence[Combatant]) -> None:
        """Send off the foes, and those of the party who can neither run nor are carried. End any fight."""
        state = decision.state
        going = {*self.carried, *(one.id for one in _runners(state))}
        left = [one for one in state.on_stage.values() if one.side == PARTY and one.id not in going]
        if state.fight.open:
            fire_fight_end_rules(decision)
        for one in pursuers:
            decision.emit(Left(one.id, "absent", together=True))
        if state.fight.open:
            close_fight(decision)
        for one in left:
            if one.id in decision.state.on_stage:
                decision.emit(Left(one.id, "absent"))
        leave_behind(decision)
        if left:
            decision.note(
                f"Left behind: {listed([one.name for one in left], most=5)}. To bring them after all, use `enter`."
            )

    def summary(self, step: GameTransition) -> dict[str, object]:
        return {"outcome": next((each.outcome for each in step.version.events if isinstance(each, Fled)), None)}

    def tell(self, narrator: Narrator, event: GameEvent) -> Iterable[Said]:
        # FightEnded tells who left, after its heading.
        return () if isinstance(event, Left) and narrator.all_of(FightEnded) else event.tell(narrator)


@play(
    "flee",
    "flee --blows o1-2 --carry wat",
    "flee --blows none --bait",
    "flee --terrain forest",
    listed=Listed("Fighting", "Take the party out of a fight", "flee"),
    position=105,
    up_front="blows carry terrain bait",
)
@takes_faces
@option("--blows", metavar="NAMES|none", complete=completions.names, help="The foes who are near enough to strike.")
@option("--carry", metavar="NAMES", complete=completions.names, help="The fallen who are not left behind.")
@option("--terrain", metavar="NAME", complete=completions.terrain, help="Outdoors, where evasion is rolled.")
@option("--bait", is_flag=True, help="They drop food or treasure that these foes want.")
@speed_option
@option("--foes-speed", type=SPEED, metavar="MV", help="The foes' movement rate, in place of the book's.")
@rule_options
def parse_flee(
    find: Finder,
    blows: str | None,
    carry: str | None,
    terrain: str | None,
    bait: bool,
    speed: int | None,
    foes_speed: int | None,
) -> Flee:
    """Run away together. In a fight the foes strike first. Then the party gets away, is pursued, or is caught."""
    return Flee(
        foes_speed or _speed_of_the_pursuers(find),
        speed,
        None if blows is None else _strikers(find, blows),
        find.many(carry) if carry else (),
        find_terrain(find, terrain) if terrain else None,
        bait,
    )


def _strikers(find: Finder, names: str) -> tuple[Id, ...]:
    return () if names.lower() == "none" else find.many(names)


def _runners(state: State) -> list[Combatant]:
    """Return those of the party who can run, as the routed can."""
    party = (one for one in state.on_stage.values() if one.side == PARTY)
    return [one for one in party if one.fighting or turns.is_fleeing(one)]


def _pursuers(state: State) -> list[Combatant]:
    member = next((one for one in state.on_stage.values() if one.side == PARTY), None)
    return [one for one in enemies_of(state, member) if not one.charmed] if member else []


def _speed_of_the_pursuers(find: Finder) -> int:
    """Return the movement rate of the fastest of them, by the book."""
    from ledger.readers.book.speeds import speed_of

    kinds = {one.sheet.kind or one.name for one in _pursuers(find.state)}
    speeds = {kind: speed_of(find.state, kind) for kind in sorted(kinds)}
    if unknown := [kind for kind, speed in speeds.items() if speed is None]:
        find.notes.append(
            f"The book has no speed for {listed(unknown, most=5)}, so it is {USUAL_SPEED}. If not, give --foes-speed."
        )
    return max([1, *(USUAL_SPEED if speed is None else speed for speed in speeds.values())])


def _chance_of_evading(
    tables: Adventuring, terrain: Terrain, fleeing: int, pursuers: int, times_as_fast: float
) -> tuple[Modifier, ...]:
    """Return the terms that add up to the percentage chance of getting away outdoors."""
    met = [row for row in tables.evasion if row.fleeing <= fleeing and row.pursuers <= pursuers]
    edge = 1 if times_as_fast >= 2 else -1 if times_as_fast <= 1 / 2 else 0
    terms = (
        Modifier("evasion", (met[-1] if met else tables.evasion[0]).chance),
        *modifiers(evasion_speed=edge * tables.twice_as_fast, evasion_cover=terrain.cover),
    )
    return terms + modifiers(evasion_least=max(0, tables.least_evasion - total_of(terms)))


def _passes(decision: Decision, escape: Escape, dice: Dice, chance: tuple[Modifier, ...]) -> bool:
    ruling = Check(dice, (), chance, under=True).judge(decision.roll(escape, None, dice, judged=True))
    decision.emit(EscapeTried(escape, ruling))
    return ruling.passed
