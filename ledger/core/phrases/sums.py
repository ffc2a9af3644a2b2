"""Writes out rolls with their working. Square brackets mark the tool's dice, and round ones a die that was dropped."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from ledger.core.phrases import rule_texts
from ledger.dice.formula import Dice, Formula, Product, Sum, Twice, read_die
from ledger.dice.notation import parse
from ledger.model.rulings import Face, Modifier, Ruling
from ledger.model.standing import Change
from ledger.text.lines import signed

if TYPE_CHECKING:
    from ledger.core.rolls import Rolled


def face(one: Face) -> str:
    shown = f"[{one.value}]" if one.source == "tool" else str(one.value)
    return shown if one.kept else f"({shown})"


def shown(roll: Rolled) -> str:
    """Return a roll's faces as a sum, with any constant that is part of its dice."""
    if not roll.faces:
        return "" if roll.total is None else str(roll.total)
    if len(roll.faces) == 1 and roll.total == roll.faces[0].value:
        return face(roll.faces[0])
    faces = list(reversed(roll.faces))
    once, twice, _ = roll.dice.partition(" twice")
    return _worked(Twice(parse(once)) if twice else parse(once), faces)


def _worked(formula: Formula, faces: list[Face]) -> str:
    """Write out a formula with faces in place of its dice, taking each from the end of `faces`."""
    match formula:
        case int():
            return str(formula)
        case Dice():
            drawn, left = [], formula.count
            while left and faces:
                value, (first, *_) = read_die(formula.sides, lambda sides: faces.pop())
                drawn.append(replace(first, value=value))
                if not (formula.explodes and value == formula.sides):
                    left -= 1
            return " ".join(
                ["+".join(face(each) for each in drawn if each.kept), *(face(each) for each in drawn if not each.kept)]
            ).strip()
        case Twice():
            throws = [(not faces or faces[-1].kept, _worked(formula.formula, faces)) for _ in range(2)]
            return " ".join(text for _, text in sorted(throws, key=lambda each: not each[0]))
        case Sum():
            terms = (("+" if sign > 0 else "−") + _part(term, faces, sign < 0) for sign, term in formula.terms)
            return "".join(terms).removeprefix("+")
        case Product():
            return "×".join(_part(factor, faces, True) for factor in formula.factors)


def _part(formula: Formula, faces: list[Face], bracket: bool) -> str:
    text = _worked(formula, faces)
    return f"({text})" if bracket and ("+" in text or "−" in text) else text


def terms(modifiers: tuple[Modifier, ...]) -> str:
    return " ".join(f"{signed(each.amount)} {rule_texts.label(each.rule)}" for each in modifiers)


def change(one: Change) -> str:
    """Return what a rule did to an amount, with the rule's name: "×2 mighty"."""
    if one.how in ("at least", "at most"):
        return f"but {one.how} {one.amount} by {rule_texts.label(one.rule)}"
    sign = {"set": "set to ", "add": "+", "subtract": "−", "multiply": "×", "divide": "÷"}.get(one.how, f"{one.how} ")
    amount = f"{sign}{one.dice if one.dice and not one.roll else one.amount}".replace("+-", "−")
    return f"{amount} {rule_texts.label(one.rule)}"


def added_up(roll: Rolled, modifiers: tuple[Modifier, ...], total: int | None) -> str:
    """Return a roll with its modifiers and total: "15+1 STR = 16"."""
    if roll.announced:
        return "announced" if total is None else f"{total} announced"
    working = shown(roll) + terms(modifiers)
    return working if total is None or working.strip("[]") == str(total) else f"{working} = {total}"


def judged(roll: Rolled, ruling: Ruling, with_number: bool) -> str:
    """Return a roll's sum and, if `with_number`, the number needed: "15+1 STR = 16, needs 14"."""
    text = added_up(roll, ruling.modifiers, ruling.total)
    if ruling.natural:
        text += f", a natural {roll.total}"
    return f"{text}, needs {ruling.needs}" if with_number and ruling.total is not None else text


def without_a_roll(ruling: Ruling) -> str:
    """Return the words for a ruling that took no roll, with the standing rule that settled it, if one did."""
    return "no roll is needed" + "".join(f", by {rule_texts.label(term.rule)}" for term in ruling.basis[:1])


def initiative(rolls: Sequence[tuple[str, str]]) -> str:
    """Return each roller's initiative, worded so that it cannot be taken for a head count."""
    (first, rolled), *others = rolls
    return ", ".join([f"initiative: {first} rolled {rolled}", *(f"{name} {total}" for name, total in others)])
