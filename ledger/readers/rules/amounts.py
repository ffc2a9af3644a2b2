"""Reads the amounts in a rule, and fills the slots of a form."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple, cast, get_args

from ledger.dice.formula import dice_in
from ledger.dice.notation import parse
from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.model.facts import Amount, Arithmetic, ArithmeticSign, Figure, Roll, Who
from ledger.model.standing import Moment, Unit, has_dice
from ledger.readers.rules.names import Names
from ledger.readers.rules.text import Quotes, Unread, fitting, inside_brackets, outside_brackets
from ledger.standing.situation import AS_ATTACKER, AS_TARGET
from ledger.standing.words import FIGURES, Word

_MOST_DICE, _MOST_SIDES, _MOST_SIGNS = 20, 1_000, 12
_SUBJECT = re.compile(r"(target|foe|enemy|other|attacker|defender|self|bearer|they|own|it)\b:? (.+)")
_SIGNS = (r" (up to|but at least) ", r"(?<=[^-+*/ ]) ?([-+]) ?", r" ?([*/]) ?| (x|times|per) ")
"""From the loosest to the tightest."""
_PREFIXES: dict[str, tuple[ArithmeticSign, int]] = {
    "half of ": ("/", 2),
    "half ": ("/", 2),
    "twice ": ("*", 2),
    "-": ("*", -1),
}


class Slots(NamedTuple):
    """What the slots of one form held."""

    amount: Amount | None = None
    names: tuple[str, ...] = ()
    unit: Unit | None = None
    number: int = 0
    is_negative: bool = False


class AmountReader:
    """Reads the pieces of one rule, for its moment."""

    def __init__(self, names: Names, quotes: Quotes, when: Moment) -> None:
        self.names, self.quotes, self.when = names, quotes, when

    def subject(self, text: str) -> tuple[Who | None, str]:
        """Return whom the text is about, if it says, with the rest of it."""
        if not (found := _SUBJECT.fullmatch(text)):
            return None, text
        is_bearer = {"attacker": self.when in AS_ATTACKER, "defender": self.when in AS_TARGET}.get(found[1])
        return "self" if is_bearer or found[1] in ("self", "bearer", "they", "own", "it") else "other", found[2]

    def filled(self, forms: str, text: str) -> Iterator[Slots]:
        """Yield the slots of each of the forms that fits the text, and whose every slot can be read."""
        for slots in fitting(forms, text):
            with suppress(Unread):
                found = Slots()
                for kind, words in slots:
                    found = self._with_slot(found, kind, words.strip())
                yield found

    def words(self, vocabulary: Mapping[str, Word], text: str) -> Iterator[tuple[str, Who, tuple[str, ...]]]:
        """Yield each word that the text can be, with whom it is about and its names."""
        who, rest = self.subject(text)
        for key, word in vocabulary.items():
            for slots in self.filled(word.forms, rest if word.is_personal or who == "self" else text):
                yield key, (who or "self") if word.is_personal else "self", slots.names

    def amount(self, text: str) -> Amount:
        """Return the amount, or raise Unread."""
        text = text.strip()
        limits.at_most(
            _MOST_SIGNS,
            len(re.findall(r"[-+*/(]|\b(?:x|times|per|half|twice|to|least)\b", text)),
            "signs in one amount",
            "Simplify it.",
        )
        if (inner := inside_brackets(text)) is not None:
            return self.amount(inner)
        if re.fullmatch(r"[-+]? ?[0-9]+", text):
            number = int(text.replace(" ", "")[:12])
            limits.at_most(limits.RULE_NUMBER, abs(number), "in one number", "Use a smaller one.")
            return number
        if re.fullmatch(r"[0-9]*d[0-9%][-+*x0-9d%!khl ]*", text):
            with suppress(Unread):
                return self.dice(text)
        for signs in _SIGNS:
            if found := [*outside_brackets(text, signs)][-1:]:
                sign = next(filter(None, found[0].groups()))
                left, right = self.amount(text[: found[0].start()]), self.amount(text[found[0].end() :])
                if (
                    sign == "per"
                    and isinstance(left, Roll)
                    and re.fullmatch("[0-9]+d[0-9]+", left.dice)
                    and left.per is None
                ):
                    if has_dice(right):
                        raise Unread
                    return Roll(left.dice, right)
                return Arithmetic(left, cast(ArithmeticSign, "*" if sign in ("x", "times", "per") else sign), right)
        for prefix, (sign, number) in _PREFIXES.items():
            if text.startswith(prefix):
                return Arithmetic(self.amount(text.removeprefix(prefix)), sign, number)
        for key, who, names in self.words(FIGURES, text):
            return Figure(key, who, names)
        raise Unread

    def dice(self, text: str) -> Roll:
        """Return the dice, or raise Unread."""
        if not re.match(r"[0-9]*d[0-9%]", text):
            raise Unread
        try:
            formula = parse(text)
        except Refusal:
            if re.fullmatch(r"[0-9]*d[0-9]+!?", text):
                raise
            raise Unread from None
        dice = dice_in(formula)
        if sum(each.count for each in dice) > _MOST_DICE or any(each.sides > _MOST_SIDES for each in dice):
            raise Refusal(f"{text} is too large.", f"A rule's dice are at most {_MOST_DICE}, of {_MOST_SIDES:,} sides.")
        return Roll(str(formula))

    def span(self, text: str) -> tuple[Amount, Unit]:
        """Return the length and the unit of a time such as "2 rounds", or raise Unread."""
        length, _, unit = text.rpartition(" ")
        if (unit := f"{unit.removesuffix('s')}s") not in get_args(Unit):
            raise Unread
        return 1 if length in ("", "one", "next") else self.amount(length), cast(Unit, unit)

    def _with_slot(self, slots: Slots, kind: str, text: str) -> Slots:
        match kind:
            case "n":
                return slots._replace(amount=self.amount(text))
            case "+n":
                return slots._replace(amount=self.amount(text[1:]), is_negative=text[0] == "-")
            case "dice":
                return slots._replace(amount=self.dice(text))
            case "number":
                return slots._replace(number=int(text))
            case "span":
                amount, unit = self.span(text)
                return slots._replace(amount=amount, unit=unit)
        if (names := self.names.find(kind, text, self.quotes.name(text))) is None:
            raise Unread
        return slots._replace(names=names)
