"""Finds the words in a row of a wandering table that may name a monster, with its number."""

import re

from ledger.dice.notation import ROLL_PATTERN
from ledger.model.book import RowMention
from ledger.model.words import singular
from ledger.readers.words.counts import COUNT, in_digits, leading_count

_COUNT = rf"{ROLL_PATTERN}|[0-9]+"
_COUNT_FIRST = re.compile(rf"(?i)(?P<count>{_COUNT}) ?(?:[x×] | )(?P<name>.+)")
_COUNT_LAST = re.compile(
    rf"(?i)(?P<name>.+?)(?: ?\((?:na:? ?|[x×] ?)?|[:,] | [x×] ?| (?={ROLL_PATTERN}$))"
    rf"(?P<count>{_COUNT})(?:\)(?: ?\(\D.*\))?)?"
)
_WORDS_LAST = re.compile(rf"(?i)(?:(?<=\()|(?<=[:,] ))({COUNT})(?: to ({COUNT}))?(?=\)|\.|$)")
_HIT_DICE = re.compile(rf"(?i) \(?(?:{_COUNT}) ?HD\)?")
_BETWEEN_PARTS = re.compile(rf"(?i)[,:](?! ?(?:{_COUNT})(?:$|[,.]))|\. |\((?!(?:{_COUNT})\))| (?:and|with|led by) ")
_INVERTED = re.compile(r"([^\W\d][^,]*), ([^\W\d][^,]*)")
_FAMILIES = {
    "cat": "(?:mountain )?lion|panther|(?:sab(?:re|er).tooth(?:ed)? )?tiger",
    "lizard": "draco|gecko|horned chameleon|tuatara",
    "lycanthrope": r"were\w+|devil swine",
    "snake": r"\w+ (?:viper|cobra|python|rattler)",
    "spider": "black widow|tarantella",
}
"""An index files these under a word that is no part of their names, as in "Snake, Pit Viper"."""


def of_whole(text: str) -> RowMention | None:
    """Return the words as one name, and the number before or after it: "1d4 ghouls", "Beetle, Tiger (1d4)"."""
    plain = _with_last_count_in_digits(_HIT_DICE.sub("", text)).strip(" .")
    if found := _COUNT_FIRST.fullmatch(plain) or _COUNT_LAST.fullmatch(plain):
        count, name = found["count"], found["name"]
    else:
        in_words, name = leading_count(plain)
        count = None if in_words == "1" else in_words  # A lone ogre is not numbered.
    name = re.sub(r"(?i)^(?:an?|the) ", "", name)
    if (inverted := _INVERTED.fullmatch(name.lower())) and re.fullmatch(_FAMILIES.get(inverted[1], ""), inverted[2]):
        name = inverted[2]
    return RowMention(text, name, count) if name else None


def of_parts(text: str) -> tuple[RowMention, ...]:
    """Return what each part of a longer row may name."""
    text = _with_last_count_in_digits(text)
    sentences = text.split(". ")
    found = [mention for sentence in sentences for mention in _in_sentence(sentence) if mention]
    return tuple(mention for mention in found if mention.text != text or mention != of_whole(text))


def _with_last_count_in_digits(text: str) -> str:
    """Return "Orcs (a dozen)" as "Orcs (12)", and "Orcs: two to five" as "Orcs: 2-5"."""
    return _WORDS_LAST.sub(lambda found: "-".join(in_digits(each) for each in found.groups() if each), text)


def _in_sentence(sentence: str) -> list[RowMention | None]:
    whole = of_whole(sentence)
    inverted = _INVERTED.fullmatch(sentence.partition(" (")[0])
    if not (whole and inverted) or inverted[2] != singular(inverted[2]) or re.match(r"(?i)(?:an?|and) ", inverted[2]):
        return [of_whole(part.strip()) for part in _BETWEEN_PARTS.split(sentence)]
    # "Shark, Tiger" is one name, and no tiger. But "ghoul, hungry" is a ghoul.
    return [RowMention(sentence, inverted[1], whole.count)] if inverted[2].islower() else [whole]
