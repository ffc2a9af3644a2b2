"""Reads the label of a GM's own mark, which may name a state such as sleep."""

from msgspec.structs import replace

from ledger.model.book import EffectFigures
from ledger.model.standing import Condition
from ledger.model.words import normalize
from ledger.readers.effects.effect_phrases import STATES
from ledger.readers.words.name_matching import words_of

_ALSO_CALLED = {
    "asleep": ("sleep", "sleeping", "slept", "unconscious", "helpless"),
    "paralysed": ("paralyzed", "paralysis"),
    "petrified": ("petrification",),
    "blinded": ("blind",),
}
_BY_WORD = {normalize(word): does for name, does in STATES.items() for word in (name, *_ALSO_CALLED.get(name, ()))}
# No spell does this, so it is a state for marks alone.
_BY_WORD |= dict.fromkeys(("surrendered", "yielded"), EffectFigures(cannot_act=True))
_STARTS_OF_HELPLESS = ("paraly", "petrif")
_STARTS_OF_HEALING = ("regen", "heal")


def in_the_state_named(mark: Condition) -> Condition:
    """Return the mark with the state that its label names, as a spell's mark of that name would have it."""
    if (does := _BY_WORD.get(normalize(mark.label))) is None:
        return mark
    # The kind says who is immune to a spell. A mark is the GM's word, and spares nobody.
    return replace(mark, **{name: value for name, value in does.stated().items() if name != "kind"})


def sounds_helpless(label: str) -> bool:
    """Return True if a word of the label is one for being helpless, as in "fast asleep"."""
    return any(
        word.startswith(_STARTS_OF_HELPLESS) or (word in _BY_WORD and _BY_WORD[word].helpless)
        for word in words_of(label)
    )


def sounds_healing(label: str) -> bool:
    """Return True if a word of the label is one for healing, as in "troll regeneration"."""
    return any(word.startswith(_STARTS_OF_HEALING) for word in words_of(label))
