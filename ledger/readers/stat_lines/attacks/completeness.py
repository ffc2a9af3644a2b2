"""Checks that pairing attacks with damage, which moves and merges words, has lost none of them."""

import re
from collections.abc import Iterable

from ledger.dice.notation import tidy
from ledger.kernel.refusal import Refusal
from ledger.readers.stat_lines.attacks import words
from ledger.readers.stat_lines.attacks.entries import HINT
from ledger.readers.stat_lines.passages import TextSpan
from ledger.readers.stat_lines.stat_block import Routine
from ledger.readers.words.counts import NUMBERS

_GRAMMAR = words.stems(
    "and plus each apiece all per round rnd for doing dealing does damage dam dmg hit hps points pts weapon type melee "
    f"attacks special none nil {' '.join(NUMBERS)}"
)


def check_nothing_lost(passage: TextSpan, routines: Iterable[Routine]) -> None:
    """Mark each word that ended up in no attack as unread, so that it is kept. Refuse dice that ended up in none."""
    told = " ".join(
        " ".join([each.part, each.name, each.damage or "", *each.riders]) for routine in routines for each in routine
    )
    known = _GRAMMAR | words.stems(told)
    for found in re.finditer(rf"({words.DICE})|(?!d\d|x)[^\W\d]+", passage.text, re.IGNORECASE):
        piece, said = passage.part(*found.span()), found[0].lower()
        if not found[1] and not words.stems(said) <= known:
            piece.mark(False)
        elif found[1] and not piece.unread() and said not in told and tidy(said).partition("+")[0] not in told:
            raise Refusal(f'Cannot tell which attack the {found[0]} of "{passage}" is for.', HINT)
