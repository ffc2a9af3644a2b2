"""The usual things that a mark does, such as +1 to hit, each as the standing rule that does it."""

from collections.abc import Callable
from typing import Any

from ledger.model.facts import Is, Roll
from ledger.model.standing import Adjust, Deed, Moment, Rule, Step
from ledger.text.lines import signed

_MELEE, _MISSILE, _ARMED = Is("melee"), Is("missile"), Is("with a weapon")


def _rule(when: Moment, step: Step, text: str, *facts: Is) -> Rule:
    return Rule(when, facts, (step,), text=text)


def _bonus(when: Moment, figure: str, words: str, *facts: Is) -> Callable[[int], Rule]:
    return lambda amount: _rule(when, Adjust(figure, "add", amount), words.format(signed(amount)), *facts)


def _ac(better: int) -> Rule:
    return _rule("attacked", Adjust("ac", "add", better), f"AC {abs(better)} {'better' if better > 0 else 'worse'}")


def _ac_at_worst(words: str, against: Is) -> Callable[[int], Rule]:
    return lambda ac: _rule("attacked", Adjust("ac", "at worst", ac), words.format(ac), against)


def _each_round(dice: str, element: str | None) -> Rule:
    return _rule("round", Deed("hurt", "self", Roll(dice), element or ""), f"{dice} {element or 'damage'} a round")


def _heals_each_round(dice: str) -> Rule:
    return _rule("round", Deed("heal", "self", Roll(dice)), f"heals {dice} a round")


def _extra_damage(dice: str) -> Rule:
    return _rule("after hit", Deed("hurt", "other", Roll(dice)), f"{dice} more damage with a weapon", _ARMED)


def _attacks_times(times: int) -> Rule:
    return _rule("attack", Adjust("blows", "multiply", times), f"{times} × the attacks")


DIES_OF_POISON = _rule("mark ends", Deed("die", name="poison"), "then dies")
DIES = _rule("mark ends", Deed("die"), "then dies")
_MAGIC = _rule("attack", Adjust("magic", "set", 1), "weapon counts as magic")


def rules_for(element: str | None = None, **figures: Any) -> tuple[Rule, ...]:
    """Return the rules that give a mark those figures. `element` is that of its damage each round."""
    builders: dict[str, Callable[[Any], Rule]] = {
        "mod": _bonus("attack", "to hit", "{} to hit"),
        "ac_mod": _ac,
        "each_round": lambda dice: _each_round(dice, element),
        "fatal": lambda _: DIES_OF_POISON,
        "heals_each_round": _heals_each_round,
        "damage_mod": _bonus("hit", "damage", "{} damage"),
        "morale_mod": _bonus("check", "morale", "{} morale"),
        "save_mod": _bonus("check", "save", "{} to saves"),
        "foes_mod": _bonus("attacked", "to hit", "foes {} to hit"),
        "ac_at_worst": _ac_at_worst("AC {} at worst", _MELEE),
        "missile_ac_at_worst": _ac_at_worst("AC {} against missiles", _MISSILE),
        "extra_damage": _extra_damage,
        "counts_as_magic": lambda _: _MAGIC,
        "attacks_times": _attacks_times,
    }
    return tuple(build(figures[name]) for name, build in builders.items() if _says_something(name, figures.get(name)))


FIGURES = (
    *("mod", "ac_mod", "each_round", "element", "fatal", "heals_each_round", "damage_mod", "morale_mod", "save_mod"),
    *("foes_mod", "ac_at_worst", "missile_ac_at_worst", "extra_damage", "counts_as_magic", "attacks_times"),
)
"""The names that `rules_for` takes."""


def _says_something(name: str, figure: object) -> bool:
    """Return False for a figure that is absent or changes nothing. An AC of 0 is a figure like any other."""
    if name.endswith("at_worst"):
        return figure is not None
    return bool(figure) and (name, figure) != ("attacks_times", 1)
