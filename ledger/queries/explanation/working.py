"""How each ruling and each sum came about, with the rule behind every figure."""

from collections.abc import Iterator

from ledger.core.games import ruleset_of
from ledger.core.narrator import Narrator
from ledger.core.overruling import Overruled
from ledger.core.phrases import effects, rule_texts, sums
from ledger.core.rolls import Rolled
from ledger.core.transition import GameTransition
from ledger.game.attack.attempts import BreakageTested, ManeuverTried, SpecialTried
from ledger.game.attack.blows import Attacked
from ledger.game.checks import Checked
from ledger.game.effects.conditions import Marked
from ledger.game.effects.drain import Drained
from ledger.game.experience import Awarded, Shared
from ledger.game.exploring import WanderingChecked
from ledger.game.fleeing import ESCAPE_WORDS, EscapeTried, Fled
from ledger.game.harm import Damaged, Died
from ledger.game.level import LevelGained
from ledger.game.morale import MoraleChecked
from ledger.game.powers import PowerUsed
from ledger.game.reaction import Reacted
from ledger.game.regeneration import Regenerated
from ledger.game.rest import Rested
from ledger.game.saves import PowerTried, SaveRolled
from ledger.game.spells.cast import Cast, SpellCast
from ledger.game.surprise import SurpriseChecked
from ledger.game.travel import DayTravelled, LostChecked
from ledger.game.turning import TurningTried
from ledger.model.rulings import CERTAIN, Modifier, Ruling
from ledger.model.standing import RULE_KEY, Change
from ledger.standing import wording
from ledger.standing.events import RuleChecked, RuleTried, part_of
from ledger.standing.shapes import shape_of
from ledger.standing.wording import author_of
from ledger.text.lines import Line, percent, signed

_RULES: dict[type, str] = {
    SaveRolled: "save",
    MoraleChecked: "morale",
    BreakageTested: "breakage",
    TurningTried: "turning",
}


def working(step: GameTransition) -> Iterator[Line]:
    """Yield the lines that work through each ruling in an action."""
    narrator = Narrator(step)
    for event in narrator:
        match event:
            case Attacked():
                title = f"{narrator.name(event.who)}'s attack on {narrator.name(event.target)}"
                yield from _ruling(narrator, title, event.ruling, ("a hit", "a miss"))
            case ManeuverTried():
                title = f"{narrator.name(event.who)}'s attempt to {event.maneuver}"
                yield from _ruling(narrator, title, event.ruling, ("it succeeds", "it fails"))
            case SaveRolled():
                title = f"{narrator.name(event.who)}'s save against {event.category}"
                yield from _ruling(narrator, title, event.ruling, ("saved", "failed"))
            case MoraleChecked():
                title = f"{narrator.name(event.who)}'s morale"
                yield from _ruling(narrator, title, event.ruling, ("it holds", "it breaks"), under=True)
            case BreakageTested():
                hardness = f", against hardness {event.hardness}" if event.hardness else ""
                title = f"Breakage of the {event.weapon} ({event.length_in} in, {event.weight_lb} lb{hardness})"
                yield from _ruling(narrator, title, event.ruling, ("it breaks", "it holds"), under=True)
            case Damaged() if event.roll or event.changes or (event.modifiers and event.cause == "attack"):
                yield from _damage(narrator, event)
            case SpecialTried() if event.succeeded or event.chance is not None:
                yield from _special(narrator, event)
            case RuleTried():
                yield from _rule_tried(narrator, event)
            case RuleChecked():
                title = f"{narrator.name(event.who)}'s check for {event.rule}"
                yield from _ruling(narrator, title, event.ruling, ("it passes", "it fails"), event.under)
            case PowerTried():
                yield from _power(narrator, event)
            case Drained(levels=levels) if levels:
                yield Line(f"Drain: {_cited(narrator, 'drain')}", depth=1)
            case Regenerated(amount=amount) if amount and event is narrator.index.about(Regenerated, event.who)[0]:
                power = narrator.one(event.who).sheet.regeneration
                yield Line(f"{narrator.name(event.who)} {effects.regeneration(power) if power else 'heals'}.", depth=1)
                yield Line(_cited(narrator, "regeneration"), depth=2)
            case Died(cause="poison"):
                yield Line(f"Poison: {_cited(narrator, 'poison')}", depth=1)
            case SpellCast():
                yield from _spell(narrator, event)
            case Rolled(purpose="hd"):
                yield Line(f"Hit dice: {_cited(narrator, 'quota')}", depth=1)
            case TurningTried() if event.ruling.chance is not None:
                title = f"Turning {narrator.name(event.target)}"
                if event.ruling.roll:
                    yield from _ruling(narrator, title, event.ruling, ("it can be turned", "it stands"))
                else:
                    yield Line(f"{title} takes no roll. {_cited(narrator, 'turning')}", depth=1)
            case WanderingChecked():
                yield from _ruling(narrator, "Wandering monsters", event.ruling, ("they come", "none come"), under=True)
            case Checked():
                title = f"{narrator.name(event.who)}'s check for {event.what}"
                yield from _ruling(narrator, title, event.ruling, ("it passes", "it fails"), under=True)
            case DayTravelled() if event is narrator.all_of(DayTravelled)[0]:
                yield Line(f"Travel: {_cited(narrator, 'travel')}", depth=1)
            case LostChecked():
                yield from _ruling(narrator, "Losing the way", event.ruling, ("lost", "on course"), under=True)
            case EscapeTried():
                title, *outcomes = ESCAPE_WORDS[event.by]
                yield from _ruling(narrator, title, event.ruling, (outcomes[0], outcomes[1]), under=True)
            case Fled():
                yield Line(f"Flight: {_cited(narrator, 'flight')}", depth=1)
            case SurpriseChecked():
                verdicts = ("surprised", "not surprised")
                yield from _ruling(narrator, f"Surprise for the {event.side}", event.ruling, verdicts, under=True)
            case Reacted():
                yield Line(f"Reaction: {_cited(narrator, 'reaction')}", depth=1)
                yield from _terms(narrator, event.modifiers)
            case Rested():
                yield Line(f"Rest: {_cited(narrator, 'rest')}", depth=1)
            case Marked(condition=mark) if mark.light and not narrator.all_of(SpellCast):
                yield Line(f"Light: {_cited(narrator, 'light')}", depth=1)
            case Awarded():
                yield Line(f"Experience: {_cited(narrator, 'award')}", depth=1)
            case Shared(modifiers=terms) if terms:
                yield Line(f"{narrator.name(event.who)}'s share of {event.share:,}:", depth=1)
                yield from _terms(narrator, terms)
            case LevelGained():
                yield Line(f"Level: {_cited(narrator, 'level')}", depth=1)
                yield from _terms(narrator, event.modifiers)
            case Overruled():
                yield Line(f"The GM overruled this: {_cited(narrator, event.rule)}", depth=1)


def _cited(narrator: Narrator, key: str) -> str:
    """Return a rule's sentence, with its author."""
    if key.startswith(RULE_KEY):
        named = narrator.after.rules.standing.get(key.removeprefix(RULE_KEY))
        return f"A house rule. ({author_of(named)})" if named else "An ability of their own."
    text = rule_texts.rule(key, narrator.after.rules)
    return f"{text.sentence} ({text.author})"


def _terms(narrator: Narrator, terms: tuple[Modifier, ...], first_unsigned: bool = False) -> Iterator[Line]:
    """Yield a line for each modifier, with the rule that gives it."""
    for at, term in enumerate(terms):
        amount = str(term.amount) if first_unsigned and not at else signed(term.amount)
        yield Line(f"{amount:>3} {rule_texts.label(term.rule)}: {_cited(narrator, term.rule)}", depth=2)


def _ruling(
    narrator: Narrator, title: str, ruling: Ruling, verdicts: tuple[str, str], under: bool = False
) -> Iterator[Line]:
    """Work through one check.

    `verdicts` are the words for passing and failing, and `under` means that low rolls pass.
    """
    verdict, chance = verdicts[0] if ruling.passed else verdicts[1], ruling.chance
    if ruling.roll is None:
        why = "the score leaves nothing to chance" if under else "a helpless or immobile target is hit without a roll"
        why = f"{rule_texts.label(ruling.basis[0].rule)} says so" if ruling.basis else why
        yield Line(f"{title}: {verdict}." if chance is None else f"{title}: {verdict}, since {why}.", depth=1)
        return
    roll = narrator.rolls.get(ruling.roll)
    yield Line(f"{title}:", depth=1)
    if roll and roll.faces:
        yield Line(f"{sums.shown(roll):>3} on the {'dice' if len(roll.faces) > 1 else 'die'}", depth=2)
    if roll is None or chance is None:
        yield from _terms(narrator, ruling.modifiers)
        if rule := _rule_of(narrator):
            yield Line(_cited(narrator, rule), depth=2)
        yield Line(f"The other figures are the GM's secret: {verdict}.", depth=2)
        return
    if roll.faces:
        yield from _terms(narrator, ruling.modifiers)
    if ruling.total is not None:
        against = f"{ruling.needs} or less" if under else str(ruling.needs)
        in_all = "in all, as announced" if roll.announced else "in all"
        yield Line(f"{ruling.total:>3} {in_all}. It needs {against}, made of:", depth=2)
        if ruling.opposed_by:
            yield Line(f"{sums.shown(narrator.rolls[ruling.opposed_by]):>3} on the defender's dice", depth=2)
        yield from _terms(narrator, ruling.basis, first_unsigned=not ruling.opposed_by)
    natural = f"A natural {roll.total} settles it, whatever the sum. " if ruling.natural else ""
    announced = " as announced" if ruling.total is None else ""
    yield Line(f"{natural}The chance was {percent(chance / CERTAIN)}: {verdict}{announced}.", "notable", 2)


def _rule_of(narrator: Narrator) -> str | None:
    """Return the key of the rule for the current roll. Players may know a rule though its figures are secret."""
    rules, event = narrator.after.rules, narrator.events[narrator.at]
    if isinstance(event, Attacked):
        return ruleset_of(rules).attack_rule()
    return event.maneuver if isinstance(event, ManeuverTried) else _RULES.get(type(event))


def _damage(narrator: Narrator, event: Damaged) -> Iterator[Line]:
    yield Line(f"Damage to {narrator.name(event.who)}:", depth=1)
    if roll := narrator.rolls.get(event.roll or ""):
        yield Line(f"{sums.shown(roll):>3} {'as announced' if roll.announced else f'on {roll.dice}'}", depth=2)
    yield from _terms(narrator, event.modifiers)
    extra = [each for each in event.changes if each.dice and each.figure == "damage"]
    yield from _changes(narrator, extra)
    if event.times != 1:
        yield Line(f"{f'×{event.times}':>3} by the GM's ruling", depth=2)
    yield from _changes(narrator, [each for each in event.changes if each.figure == "damage" and each not in extra])
    if event.soaked:
        yield from _terms(narrator, (Modifier("olde_armor", -event.soaked),))
    yield from _changes(narrator, [each for each in event.changes if each.figure != "damage"])
    yield Line(f"{event.amount:>3} in all", "notable", 2)


def _changes(narrator: Narrator, changes: list[Change]) -> Iterator[Line]:
    for change in changes:
        dice = f" on {change.dice}" if change.dice else ""
        yield Line(f" {sums.change(change)}{dice}: {_cited(narrator, change.rule)}", depth=2)


def _rule_tried(narrator: Narrator, event: RuleTried) -> Iterator[Line]:
    named = event.source(narrator.before)
    if not (named and (rule := part_of(named, event.part))):
        return
    yield Line(f"{event.rule}, for {narrator.name(event.who)}: {wording.sentence(rule)} ({author_of(named)})", depth=1)
    why_not = " or ".join(wording.fact_of(rule, fact, denied=True) for fact in shape_of(rule).chancy)
    outcome = {
        "fired": "it applied",
        "failed": f"it did not apply, since {why_not or 'the blow did no damage'}",
        "declined": "it was not chosen",
        "unknown": "it could not be checked, since the roll was announced without its face",
    }[event.outcome]
    is_chancy = event.chance is not None and event.chance < CERTAIN
    chance = f"The chance was {percent((event.chance or 0) / CERTAIN)}: " if is_chancy else "This time "
    yield Line(f"{chance}{outcome}.", "notable", 2)


def _special(narrator: Narrator, event: SpecialTried) -> Iterator[Line]:
    saved = isinstance(narrator.events[narrator.at - 1], SaveRolled)
    outcome = "it came off" if event.succeeded else "the save was made" if saved else "the top face did not come up"
    chance = "This time " if event.chance is None else f"The chance was {percent(event.chance / CERTAIN)}: "
    yield Line(f"{rule_texts.label(event.special).capitalize()}: {_cited(narrator, event.special)}", depth=1)
    yield Line(f"{chance}{outcome}.", "notable", 2)


def _spell(narrator: Narrator, event: SpellCast) -> Iterator[Line]:
    if not narrator.has_figures(event.who):
        yield Line(f"The figures of {narrator.name(event.who)}'s {event.spell} are the GM's secret.", depth=1)
        return
    command = narrator.command
    does = effects.spell(command.spell) if isinstance(command, Cast) else ""
    title = f"{event.spell}, a spell of level {event.spell_level}, cast at level {event.caster_level}"
    yield Line(f"{title}: {does}." if does else f"{title}.", depth=1)
    if event.paid_with == "slot":
        yield Line(_cited(narrator, "slots"), depth=2)


def _power(narrator: Narrator, event: PowerTried) -> Iterator[Line]:
    user = narrator.one(event.who)
    power = next((each for each in effects.powers_of(user.sheet) if each.name == event.power), None)
    if not narrator.all_of(SpellCast):
        yield Line(f"{user.name}'s {effects.power(power) if power else event.power}.", depth=1)
    if not narrator.all_of(PowerUsed) and narrator.all_of(Attacked):
        yield Line(_cited(narrator, "on_hit"), depth=2)
    chance = "" if event.chance is None else f", and the chance of that was {percent(event.chance / CERTAIN)}"
    name = narrator.name(event.target)
    yield Line(f"It took full effect on {name}{chance}." if event.succeeded else f"{name} saved.", "notable", 2)
