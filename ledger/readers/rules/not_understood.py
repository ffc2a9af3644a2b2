"""Words the refusal of a clause that is not understood, with the nearest word or phrase that is."""

import re
from difflib import get_close_matches
from typing import Literal

from ledger.readers.rules.names import Names
from ledger.readers.rules.text import Quotes, bare, usual_form
from ledger.readers.words.mistakes import RuleMistake
from ledger.standing.step_words import CHANGES, DEEDS, TESTS
from ledger.standing.words import WORDS

_GRAMMAR = """
    if else otherwise then and or not no is are has have does do target foe enemy other attacker defender self bearer
    they own it each at least most above below over under more less than greater fewer equals shows up to but half of
    twice per times x fail fails pass passes makes save saves saving throw against check chance for until roll marked
    one next in when may once round rounds minute minutes turn turns hour hours day days fight session ends ended only
    deal deals secretly while both live begins spares one-handed helpless cannot act losing gives light nothing
"""
_SLOTS = (
    "ability",
    "class",
    "sort",
    "mark",
    "circumstance",
    "gear",
    "weapon",
    "kind",
    "save",
    "someone",
    "setting value",
    "worn",
)
_SEE = "`rules words` lists them all."


def not_understood(clause: str, key: Literal["if", "then"], names: Names, quotes: Quotes) -> RuleMistake:
    """Return the refusal of a clause: of its first unknown word or, if each is known, of the whole."""
    facts = [word.forms for word in WORDS.values()] + [word.forms for word in TESTS.values()]
    steps = [word.forms for word in CHANGES] + [word.forms for word in DEEDS]
    own = facts if key == "if" else steps
    written, known = quotes.restored(clause), _words_in([*facts, *steps], names)
    for word in re.findall(r"(?<![\w-])(?![0-9]*d[0-9])[^\W\d][\w-]*", bare(clause)):
        if word not in known and word.removesuffix("s") not in known:
            close = get_close_matches(word[:50], sorted(_words_in(own, names)), n=1, cutoff=0.7)
            close = close or get_close_matches(word[:50], sorted(known), n=1)
            own_name = "Put a new mark in quotes, and a new circumstance under [circumstances] or after --circumstance."
            hint = f'Did you mean "{close[0]}"? {own_name}' if close else f"{own_name} {_SEE}"
            return RuleMistake(word, f'There is no word "{word}" in "{written[:120]}".', hint)
    phrases = [re.sub(r"\{\+?(.*?)\}", lambda slot: slot[0].strip("{}").upper(), usual_form(forms)) for forms in own]
    close = get_close_matches(written[:100], phrases, n=1, cutoff=0.4)
    what = "no fact" if key == "if" else "nothing that a rule can do"
    return RuleMistake(
        written.split()[0] if written else "",
        f'"{written[:120]}" is {what}.',
        f'The nearest is "{close[0]}". {_SEE}' if close else _SEE,
    )


def _words_in(forms: list[str], names: Names) -> set[str]:
    plain = " ".join(re.sub(r"\{.*?\}", " ", each) for each in forms)
    verbs = re.findall(r"(\w+)\[/(\w+)\]", plain)
    listed = " ".join(name for slot in _SLOTS for name in names.of(slot))
    return {
        *re.findall(r"[^\W\d][\w-]+", f"{plain} {listed} {_GRAMMAR}".lower()),
        *(stem + ending for stem, ending in verbs),
        "x",
    }
