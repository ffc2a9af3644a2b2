"""`check`: a roll at or under an ability score, a hireling's loyalty, or a chance from the table of checks."""

from collections.abc import Iterator, Mapping, Sequence
from typing import get_args

from ledger.core import knowledge
from ledger.core.changes import summed_terms
from ledger.core.checks import Check, settled_by_a_rule
from ledger.core.command import GameCommand
from ledger.core.decision import Decision
from ledger.core.dice_supply import Ask
from ledger.core.event import GameEvent, changes_nothing
from ledger.core.games import ruleset_of
from ledger.core.narrator import Narrator
from ledger.core.phrases import sums
from ledger.core.presets import adventuring_of
from ledger.core.redactor import Redactor
from ledger.core.said import Said
from ledger.core.transition import GameTransition
from ledger.declaring import completions
from ledger.declaring.commands import Listed, play
from ledger.declaring.options import dice_option, mod_option, names_argument, rule_options
from ledger.declaring.parameters import FormField, argument
from ledger.dice.formula import D20, TWO_D6, Dice
from ledger.game.acting import spend_round
from ledger.game.harm import Routed
from ledger.kernel.events import Event
from ledger.kernel.refusal import Refusal
from ledger.model.adventuring import AbilityName, CheckRow
from ledger.model.combatant import Combatant
from ledger.model.ids import Id
from ledger.model.redacted import only
from ledger.model.rulings import Modifier, Ruling, modifiers, total_of
from ledger.model.state import State
from ledger.model.words import listed
from ledger.readers.words.finder import Finder
from ledger.readers.words.matching import pick
from ledger.standing.checks import changed_check
from ledger.standing.firing import fire
from ledger.text.quoting import quoted

LOYALTY = "loyalty"
_ABILITIES: tuple[str, ...] = get_args(AbilityName)
_LOWEST_SCORE = 3


class Checked(GameEvent, frozen=True, tag="Checked"):
    """Someone made a check."""

    who: Id
    what: str
    ruling: Ruling
    noticed: bool = False
    """It failed so badly that they were caught at it."""

    warehouse_table = "checks"
    apply = changes_nothing

    def for_players(self, redactor: Redactor) -> Event | None:
        if not redactor.sees(self.who):
            return None
        state = redactor.step.after
        known, true = (
            adventuring_of(rules).checks for rules in (knowledge.rulebook(state) or state.rules, state.rules)
        )
        if known.get(self.what) != true.get(self.what):
            # The chance was changed in secret, so they see only the die and the outcome.
            return only(self, "who what noticed", ruling=redactor.outcome(self.ruling))
        return only(self, "who what noticed", ruling=redactor.test(self.ruling, self.who))

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        ruling, working = self.ruling, ""
        if roll := narrator.rolls.get(ruling.roll or ""):
            needs = "" if ruling.needs is None or ruling.total is None else f", needs {ruling.needs} or less"
            working = f" ({sums.judged(roll, ruling, with_number=False)}{needs})"
        verdict = "yes" if ruling.passed else "no, and CAUGHT at it" if self.noticed else "no"
        yield Said(
            f"{narrator.name(self.who)}, {self.what}: {verdict}{working}", "notable" if self.noticed else "plain"
        )


class MakeCheck(GameCommand, frozen=True, tag="check"):
    """Make one check for each one named who can try it. What follows from it is left to the GM."""

    who: tuple[Id, ...]
    what: str
    mod: int = 0

    rolls = ("check",)
    has_a_line_for_each = True

    def decide(self, decision: Decision) -> None:
        group = decision.living(self.who, "Check the name with `status`.")
        _refuse_a_score_that_the_game_lacks(decision.state, self.what)
        if self.what in _ABILITIES:
            for one in group:
                _check_ability(decision, one, self.what, self.mod)
        elif self.what == LOYALTY:
            for one in _with_loyalty(group):
                _check_loyalty(decision, one, self.mod)
        else:
            _check_by_the_table(decision, group, self.what, self.mod)

    def is_secret(self, state: State) -> bool:
        checks = adventuring_of(state.rules).checks
        group = [state.on_stage[who] for who in self.who if who in state.on_stage and not state.on_stage[who].dead]
        return self.what in checks and any(checks[_check_for(checks, self.what, one)].secret for one in group)

    def summary(self, step: GameTransition) -> dict[str, object]:
        checks = [event for event in step.version.events if isinstance(event, Checked)]
        return {
            "passed": any(each.ruling.passed for each in checks),
            "checks": [{"name": step.after.on_stage[each.who].name, "passed": each.ruling.passed} for each in checks],
        }


@play(
    "check",
    "check sly locks 16",
    "check party listen",
    "check mira dex --mod -4",
    "check wat loyalty",
    listed=Listed("Exploring", "Try a door, skill or score", "check brom doors 4"),
    position=15,
    up_front="mod",
    faces_after="words",
)
@names_argument
@argument(
    "words", nargs=-1, required=True, metavar="WHAT [FACES]", fields=[FormField("what")], complete=completions.check
)
@dice_option
@rule_options
@mod_option("--mod", "Added to the number to roll under, so +4 is easier.")
def parse_check(find: Finder, names: str, words: tuple[str, ...], mod: int) -> MakeCheck:
    """Roll for each one named: an ability, doors, listen, search, a thief's skill or loyalty.

    Players are not shown those that the books roll in secret, such as listening and searching.
    """
    spellings = [(word, ability) for ability in _ABILITIES for word in (ability, ability[:3])] + [(LOYALTY, LOYALTY)]
    for name, row in adventuring_of(find.state.rules).checks.items():
        spellings += [(word, name) for word in (name, *row.aliases)]
    if not words:
        raise Refusal("Say what the check is for.", f"For example: check {quoted(names)} dex")
    return MakeCheck(find.many(names), pick(" ".join(words), spellings, "check"), mod)


def _refuse_a_score_that_the_game_lacks(state: State, what: str) -> None:
    row = adventuring_of(state.rules).checks.get(what)
    ability = row.ability if row else what
    if ability in _ABILITIES and "check" in ruleset_of(state.rules).commands_lacking():
        raise Refusal(f"These rules have no {ability} score to check.", "Use `roll` for the game's own dice.")


def _roll(decision: Decision, one: Combatant, check: Check, by_the_gm: bool = False) -> Ruling:
    own = one.sheet.own_dice and not by_the_gm
    return check.judge(decision.ask(Ask("check", one.id, one.name, check.dice, own, judged=True)))


def _check_ability(decision: Decision, one: Combatant, ability: str, mod: int) -> None:
    fired = fire(decision, "check", one, check="ability")
    basis = (Modifier("ability_check", getattr(one.sheet, ability)), *modifiers(gm=mod))
    check = changed_check(Check(D20, (), basis, naturals=True, under=True), "ability", fired.changes)
    decision.emit(Checked(one.id, ability, _roll(decision, one, check)))
    fired.finish()


def _with_loyalty(group: Sequence[Combatant]) -> list[Combatant]:
    """Return those who have a score to check their loyalty against, or refuse if none has."""
    if scored := [one for one in group if one.sheet.morale is not None]:
        return scored
    cause = f"No morale score for {listed([one.name for one in group], most=5)}, to check loyalty against."
    raise Refusal(cause, f"Give one with: set {quoted(group[0].name)} morale=7")


def _check_loyalty(decision: Decision, one: Combatant, mod: int) -> None:
    """Check loyalty, under the rules for morale. One who fails in a fight is routed."""
    fired, score = fire(decision, "check", one, check="morale"), one.sheet.morale or 0
    if (ruling := settled_by_a_rule(fired.changes)) is None:
        basis = (Modifier("loyalty", score), *summed_terms("morale", score, fired.changes), *modifiers(gm=mod))
        ruling = _roll(decision, one, Check(TWO_D6, (), basis, under=True))
    decision.emit(Checked(one.id, LOYALTY, ruling))
    if not ruling.passed and not decision.state.fight.open:
        decision.note(f"{one.name} flees, or quits if the adventure is over: leave {quoted(one.name)}")
    elif not ruling.passed and one.fighting:
        decision.emit(Routed(one.id))
    fired.finish()


def _check_by_the_table(decision: Decision, group: Sequence[Combatant], what: str, mod: int) -> None:
    checks = decision.adventuring().checks
    if (row := checks.get(what)) is None:
        raise Refusal(f'The rules have no check for "{what}".', "`rules export --all` shows those that there are.")
    able = [one for one in group if _chance(checks[_check_for(checks, what, one)], one)[0]]
    if not able:
        cause = f"{listed([one.name for one in group], most=5)} can make no check for {what}."
        whose = f"It is for a {listed(list(row.classes), 'or')} of a high enough level. " if row.classes else ""
        raise Refusal(cause, f"{whose}You may allow an ability check: check {quoted(group[0].name)} dex")
    for one in able:
        spend_round(decision, one.id)
        made = _check_for(checks, what, one)
        row = checks[made]
        chance, sides = _chance(row, one)
        basis = (Modifier("check", chance), *modifiers(gm=mod))
        if row.most:
            basis += modifiers(check_most=min(0, row.most - total_of(basis)))
        ruling = _roll(decision, one, Check(Dice(1, sides), (), basis, under=True), by_the_gm=row.secret)
        noticed = bool(row.noticed_past and ruling.total and ruling.total > row.noticed_past * total_of(basis))
        decision.emit(Checked(one.id, made, ruling, noticed))


def _check_for(checks: Mapping[str, CheckRow], what: str, one: Combatant) -> str:
    """Return the check that someone makes: the one asked for or, if they cannot try it, any that stands in for it."""
    row = checks[what]
    return row.otherwise if row.otherwise in checks and not _chance(row, one)[0] else what


def _chance(row: CheckRow, one: Combatant) -> tuple[int, int]:
    """Return someone's chance at a check, and the sides of the die. The chance is 0 if they cannot try."""
    if skill := row.classes.get(one.sheet.class_name or ""):
        return _nearest(skill.chances, one.sheet.level - 1), skill.sides or row.sides
    if row.ability != "none" and row.by_score:
        return _nearest(row.by_score, getattr(one.sheet, row.ability) - _LOWEST_SCORE), row.sides
    return row.chance, row.sides


def _nearest(chances: Sequence[int], at: int) -> int:
    """Return the chance at that place, or the first or last for a place beyond them."""
    return chances[max(0, min(at, len(chances) - 1))]
