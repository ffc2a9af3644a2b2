"""Makes up standing rules, by choosing at random from the lists that the Rules page offers."""

from collections import UserDict

from ledger.app.screen.rule_builder import rows
from ledger.app.screen.rule_builder.choices import Choices
from ledger.kernel.refusal import Refusal
from ledger.readers.rules import sections
from ledger.readers.rules.parts import WrittenPart, read_part
from ledger.standing.step_words import MOMENTS

TYPED = {
    "n": ["0", "1", "2", "3", "1d4", "level", "20"],
    "number": ["2", "6"],
    "dice": ["1d4", "2d6", "1d20"],
    "totals": ["1"],
    "name": ["luck", "<b>grit"],
    "thing": ["oil"],
    "own circumstance": ["charging"],
    "own words": ["nothing"],
}
_LEADS = ["always"] * 6 + ["if", "on a failed save"]


class _AnyChoice(UserDict):
    """Answers each field of the builder at random. A field's name ends with its kind."""

    def __init__(self, random, choices):
        super().__init__()
        self.random, self.choices = random, choices

    def get(self, name, usual=None):
        kind = name.rpartition("/")[2].lstrip("0123456789")
        weighted = TYPED | {"lead": _LEADS, "or": ["(or…)"] * 3 + ["or"]}
        return self.random.choice(weighted.get(kind) or [each.label for each in self.choices.of(kind)])


def any_rule(random, names):
    """Return a rule's pieces. They are each well formed, but may not go together."""
    when = random.choice(list(MOMENTS))
    choices = Choices(names, when)

    def clauses(form, count):
        return "; ".join(rows.filled(form, "", _AnyChoice(random, choices), choices).text for _ in range(count))

    facts, steps = clauses(rows.FACT, random.choice([0, 0, 1, 1, 2])), clauses(rows.STEP, random.choice([1, 1, 2, 3]))
    limit = random.choice(["", "", "", "2 a round", "1 a fight", "1 a day", "3 a session"])
    return WrittenPart(
        when, steps, facts, when != "use" and random.random() < 0.15, limit, "trick" if when == "use" else ""
    )


def random_rule(random, state):
    """Return a rule that the campaign would accept, on one line."""
    names = sections.names_for(state.rules, state.book)
    while True:
        written = any_rule(random, names)
        try:
            read_part(written, "made up", names)
        except Refusal:
            continue
        return str(written)
