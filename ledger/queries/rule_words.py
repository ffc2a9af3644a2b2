"""The whole vocabulary of standing rules, as one table."""

import re
from collections.abc import Iterator

from ledger.model.standing import Moment
from ledger.readers.rules.text import usual_form
from ledger.standing.step_words import CHANGES, DEEDS, MOMENTS, TESTS, ChangeWord, DeedWord
from ledger.standing.words import BLOW, FIGURES, FLAGS
from ledger.text.tables import Table

_PLACEHOLDERS = {
    "n": "N",
    "+n": "+N",
    "number": "M",
    "span": "N rounds",
    "count": "'NAME'",
    "own count": "'NAME'",
    "words": "'WORDS'",
    "number setting": "NAME",
    "setting value": "NAME is VALUE",
    "range": "melee/missile",
    "held": "weapon/shield",
    "enchanted": "weapon/shield/armour",
    "worn": "weapon/shield/helmet/armour",
}
_IN_ENGLISH = {
    "who": "they",
    "whose": "their",
    "whom": "them",
    "n": "N",
    "+n": "+N",
    "out_of": "M",
    "number": "M",
    "span": "N rounds",
}
_OTHER_STEPS = [
    (
        "marked LABEL, … for N rounds",
        "a mark",
        "With any of: +N to hit, +N damage, AC N better, +N to saves, DICE damage a round, helpless, cannot attack,"
        " losing turns. In place of `for`: until the fight ends, until hurt, until next attack,"
        " until the round begins, until FACT, while both live.",
    ),
    (
        "marked LABEL (when …: …)",
        "a mark with a rule of its own",
        "At `round`, its target is whoever it is by. Words in quotes may come first, to be shown for it.",
    ),
    ("secretly marked LABEL", "a mark that players are not shown", ""),
    (
        "stunned for N rounds",
        "they lose their turns",
        "Likewise asleep, held, paralysed, blinded, entangled, charmed, petrified.",
    ),
    (
        "save against SAVE or …",
        "a save, and what a failure brings",
        "Anything that a spell or a monster's power can say will do as a step.",
    ),
    ("if FACT: …; else: …", "a choice of steps", ""),
    ("roll DICE; 1-3: …; 4-6: …", "a roll on a table", "A total past either end counts as that end."),
    ("each foe: …", "the same for each", "Likewise each friend, a random foe, a random friend, a random creature."),
]


def vocabulary() -> Table:
    return Table(["in", "write", "meaning", "only when"], [[*row] for row in _rows()])


def as_typed(forms: str) -> str:
    """Return a word's usual form, with capitals where a name or an amount goes."""
    return re.sub(r"\{(.+?)\}", lambda slot: _PLACEHOLDERS.get(slot[1], slot[1].upper()), usual_form(forms))


def _rows() -> Iterator[tuple[str, str, str, str]]:
    for moment, english in MOMENTS.items():
        yield "when", moment, f"The bearer {english}.", ""
    for kind, words in (("if", FLAGS), ("a figure", FIGURES)):
        yield from (
            (kind, as_typed(word.forms), _meaning(word.english, word.note, word.forms), _moments(word.moments))
            for word in words.values()
        )
    yield from (
        ("if, rolled", as_typed(test.forms), _meaning(test.english, test.note, test.forms), _moments(test.moments))
        for test in TESTS.values()
    )
    steps: list[ChangeWord | DeedWord] = [*CHANGES, *DEEDS]
    for step in steps:
        yield "then", as_typed(step.forms), _meaning(step.english, step.note, step.forms), _moments(step.moments)
    yield from (("then", form, _meaning(english, note), "") for form, english, note in _OTHER_STEPS)


def _meaning(english: str, note: str, forms: str = "") -> str:
    """Return the words that it is read back in, with the same capitals as its form has."""
    name = next((each for each in re.findall(r"\{(.+?)\}", usual_form(forms)) if each not in _IN_ENGLISH), "")
    slots = _IN_ENGLISH | dict.fromkeys(("name", "names", "a names"), f"{as_typed(f'{{{name}}}') if name else ''} ")
    text = re.sub(r"\{(.+?)\}", lambda slot: slots.get(slot[1], ""), re.sub(r"\[\w*/(\w*)\]", r"\1", english))
    text = " ".join(text.split()).replace(' "', '"')
    return f"{text[0].upper()}{text[1:]}. {note}".strip()


def _moments(moments: tuple[Moment, ...]) -> str:
    others = [each for each in MOMENTS if each not in moments]
    if moments == BLOW:
        return "any of a blow"
    return f"not {', '.join(others)}" if len(others) < 3 else ", ".join(moments)
