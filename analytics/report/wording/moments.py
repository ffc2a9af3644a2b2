"""Puts one moment of a story into words."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from analytics.report.english import a, as_sentence, odds, pick, so_many
from analytics.report.facts.shapes import Fight, MomentKind, StoryMoment
from analytics.report.names import introduced, noun, referred_to
from ledger.model.combatant import PARTY, Combatant
from ledger.model.redacted import SOMETHING
from ledger.model.words import without_style

_NAMELESS = ("", "attack", "weapon", "unarmed")
_STATES = ("asleep", "held", "blind", "deaf", "prone", "helpless", "bound", "caught", "stuck")


class _Parts(NamedTuple):
    """A moment, with the phrases that its clause is built from."""

    moment: StoryMoment
    who: str
    whom: str
    means: str
    """What did it, such as "Brom's sword". Failing that it is "Brom", or the GM's label, or empty."""

    def pick(self, *ways: str) -> str:
        return pick(self.moment.action, *ways)

    def by_number(self, one: str, many: str) -> str:
        return one if len(self.moment.targets) == 1 else many

    @property
    def was(self) -> str:
        return f"{self.whom} {self.by_number('was', 'were')}"

    @property
    def label(self) -> str:
        """Return the GM's label in brackets, since it may be any part of speech. It is empty if there is none."""
        is_label = self.moment.what and self.moment.cause in ("", "hurt", "ruling")
        return f" ({self.moment.what})" if is_label else ""


def sentence(moment: StoryMoment, fight: Fight | None = None) -> str:
    return as_sentence(clause(moment, fight))


def clause(moment: StoryMoment, fight: Fight | None = None, after: StoryMoment | None = None) -> str:
    """Tell a moment with no capital or full stop. `after` is the moment that was told just before."""
    earlier = (each for each in fight.moments if each.step < moment.step) if fight else ()
    gone = [one for each in earlier if each.kind in ("kill", "knockout", "rout", "turning") for one in each.targets]

    just_named = [one for one in (after.who, *after.targets[:2]) if one] if after and len(after.targets) == 1 else []

    def name(group: Sequence[Combatant]) -> str:
        words = referred_to(group, fight.on_stage.values(), gone) if fight else introduced(group)
        alike = [one.id for one in just_named if len(group) == 1 and words == a(noun(one).word)]
        return f"{'the same' if group[0].id in alike else 'another'} {noun(group[0]).word}" if alike else words

    who = name([moment.who]) if moment.who else ""
    return _CLAUSES[moment.kind](_Parts(moment, who, name(moment.targets), _means(moment, who)))


def _means(moment: StoryMoment, who: str) -> str:
    what = "poison" if moment.cause == "poison" else without_style(moment.what)
    if what in _NAMELESS or moment.cause in ("", "hurt", "ruling"):
        return who
    if moment.cause == "spell" and what in ("sleep", "light", "darkness", "web", "confusion"):
        what += " spell"
    if moment.who is SOMETHING:
        return what if moment.cause == "poison" else who
    return f"{who}'s {what}" if who else what


def _death(parts: _Parts) -> str:
    moment, who, whom, means = parts
    if moment.cause == "bleeding":
        return f"{whom} bled to death from a wound that {who} had opened" if who else f"{whom} bled to death"
    if moment.cause == "turning":
        return f"{who} destroyed {whom} by turning" if who else f"turning destroyed {whom}"
    if not means:
        return f"{whom} died{parts.label}"
    if moment.cause in ("poison", "condition"):
        return f"{whom} died of {means}"
    if moment.kind == "death":
        return parts.pick(f"{means} killed {whom}", f"{parts.was} killed by {means}") + parts.label
    return parts.pick(f"{means} felled {whom}", f"{whom} fell to {means}", f"{means} finished {whom}") + parts.label


def _knockout(parts: _Parts) -> str:
    _, who, whom, means = parts
    return parts.pick(f"{who} knocked {whom} out cold", f"{means} laid {whom} out senseless")


def _collapse(parts: _Parts) -> str:
    moment, _, whom, means = parts
    rises = all(one.sheet.regeneration and not one.hp for one in moment.targets)
    fell = f"{means} struck {whom} down" if means else f"{whom} collapsed"
    return fell + parts.label + (", but not for good" if rises else "")


def _hold(parts: _Parts) -> str:
    moment, who, whom, means = parts
    state = moment.condition
    if state == "asleep":
        return f"{means} put {whom} to sleep" if means else f"{whom} fell asleep"
    if not (state in _STATES or state.endswith(("ed", "en"))):
        return f"{means} caught {whom} ({state})" if means else f"{parts.was} put out of the fight ({state})"
    # Not "the ghoul's paralysis paralysed".
    doer = who if moment.what[:4] == state[:4] and who else means
    if not doer:
        return f"{parts.was} {state}"
    return f"{doer} {state} {whom}" if state.endswith("ed") else f"{doer} left {whom} {state}"


def _rout(parts: _Parts) -> str:
    if parts.means:
        return f"{parts.means} put {parts.whom} to flight"
    return f"{parts.whom} {parts.pick('broke and ran', 'lost heart and fled', 'turned tail')}"


def _turning(parts: _Parts) -> str:
    return f"{parts.who} turned {parts.whom}"


def _spell(parts: _Parts) -> str:
    moment, who, whom, _ = parts
    spell, alone = moment.what, [one.id for one in moment.targets] == [moment.who and moment.who.id]
    if moment.cause == "lost":
        return f"{who}'s {spell} was lost in the casting"
    if moment.cause == "in vain":
        return f"{who} cast {spell}, to no effect"
    if moment.cause == "damage":
        return f"{who}'s {spell} dealt {moment.amount:,} damage to {whom}"
    healed = f", healing {moment.amount:,} hp" if moment.amount else ""
    target = f" on {whom}" if whom and not alone else ""
    return f"{who} cast {spell}{target}{healed}"


def _save(parts: _Parts) -> str:
    moment, _, whom, means = parts
    against = means if moment.what and moment.cause else moment.condition
    chance = f", with {odds(moment.chance)}" if moment.chance and moment.chance < 0.4 else ""
    return f"{whom} saved against {against}{parts.label}{chance}"


def _near(parts: _Parts) -> str:
    moment, _, whom, means = parts
    left = "a single hit point" if moment.amount == 1 else so_many(moment.amount, "hit point")
    if not means or moment.cause == "bleeding":
        return f"{whom} was down to {left}{parts.label}"
    return parts.pick(f"{means} left {whom} with {left}", f"{means} brought {whom} down to {left}") + parts.label


def _blow(parts: _Parts) -> str:
    return f"{parts.who} hit {parts.whom} for {parts.moment.amount:,} damage"


def _disarm(parts: _Parts) -> str:
    moment, who, whom, _ = parts
    return parts.pick(f"{who} sent {whom}'s {moment.what} flying", f"{who} struck the {moment.what} from {whom}'s hand")


def _break(parts: _Parts) -> str:
    moment, who, whom, _ = parts
    return f"{who} {parts.pick('broke', 'cut through')} {whom}'s {moment.what}"


def _breakage(parts: _Parts) -> str:
    return f"{parts.whom}'s {parts.moment.what} broke against {parts.who}"


def _drain(parts: _Parts) -> str:
    moment, who, whom, _ = parts
    levels = a("level") if moment.amount < 2 else so_many(moment.amount, "level")
    return f"{who} drained {whom} of {levels}" if who else f"{whom} lost {levels}"


def _turncoat(parts: _Parts) -> str:
    ours = parts.moment.targets[0].side == PARTY
    return f"{parts.whom} {'came over to' if ours else 'turned against'} the party"


_CLAUSES: dict[MomentKind, Callable[[_Parts], str]] = {
    "death": _death,
    "kill": _death,
    "knockout": _knockout,
    "collapse": _collapse,
    "hold": _hold,
    "rout": _rout,
    "turning": _turning,
    "spell": _spell,
    "save": _save,
    "near": _near,
    "blow": _blow,
    "disarm": _disarm,
    "break": _break,
    "breakage": _breakage,
    "drain": _drain,
    "level": lambda parts: f"{parts.whom} reached level {parts.moment.amount}",
    "revival": lambda parts: f"{parts.whom} came back from the dead",
    "capture": lambda parts: f"{parts.was} taken prisoner",
    "turncoat": _turncoat,
}
