"""Reads the words of a stat block that gave no number: traits, defences, powers, reminders and mere remarks."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Literal, get_args

from msgspec.structs import replace

from ledger.dice.notation import tidy
from ledger.model import limits
from ledger.model.book import (
    MonsterRemark,
    PowerTopic,
    RegenerationFigures,
    SpecialFigures,
    UnruledSpecial,
)
from ledger.model.effects import Power
from ledger.readers.effects import phrases
from ledger.readers.effects.effects import read_power
from ledger.readers.effects.phrases import ELEMENTS, TOPICS, SpecialPhrase, number, split_list, word_for
from ledger.readers.effects.powers import power_figures
from ledger.readers.stat_lines.stat_block import KeptText
from ledger.readers.words.brackets import with_brackets_hidden

_BREAK = r"[,;]|(?<!\bvs)(?<!\bv)(?<!\bft)\.(?= |$)"
_MOST_PIECES_IN_A_PHRASE = 10
_DENIAL = (
    r"(?i)\b(?:immun\w+|resist\w*|unaffected|unharmed|no|not|never|without|cures?|detects?|half|against|vs|from)\b"
)
_PROVISO = (
    r"(?i)(?:but|unless|except|if|when|while|until|or|for|in|on|at|after|which|not|non|save|onset|lasts?|causing"
    r"|victims?|once|twice|only(?! (?:be|hit|harmed)))\b|[-+]?\d"
)
_BELONGINGS = r"(?i)equipment|gear|spells|languages"
_WORTH_A_REMINDER = "|".join([*TOPICS.values(), "immun", r"^[a-z ]{3,30}: "])
"""Matches words that are about a power, or have a heading of their own, wherever they stand."""
_HEADED = r"([^:,;]{1,30}): (.+)"
_DEFENCES = ("traits", "immune", "harmed", "regeneration")


def read_specials(kept: Iterable[KeptText]) -> tuple[SpecialFigures, tuple[MonsterRemark, ...]]:
    """Sort the words into the specials, whether understood or not, and the remarks that have no bearing on play."""
    found: list[SpecialPhrase] = []
    unruled: list[UnruledSpecial] = []
    own_powers: list[Power] = []
    remarks: list[MonsterRemark] = []
    for each in kept:
        label = each.label
        for text, listing in _parts(each):
            for said in _read(text, listing):
                if isinstance(said, SpecialPhrase):
                    found.append(said)
                elif not listing and (power := _own_power(said)):
                    own_powers.append(power)
                elif each.kind == "special" or (not listing and re.search(_WORTH_A_REMINDER, said.lower())):
                    unruled.append(_unruled(said))
                    if said.lower().startswith("undead:"):
                        found.append(SpecialPhrase("traits", {"undead": ""}))
                else:
                    remarks.append(MonsterRemark(each.kind, f"{label}{said}"))
                    label = ""
    return replace(_special_figures(found), own_powers=tuple(own_powers), unruled=tuple(unruled)), tuple(remarks)


def _own_power(text: str) -> Power | None:
    """Read a power that has a name and says what it does, as a spell would: "song: save against spells or charmed"."""
    headed = re.fullmatch(_HEADED, text)
    return read_power(headed[2], headed[1].lower()) if headed else None


def _special_figures(found: list[SpecialPhrase]) -> SpecialFigures:
    by_topic: dict[str, dict[str, str]] = {}
    for phrase in found:
        by_topic.setdefault(phrase.topic, {}).update(phrase.words)
    immune: dict[str, Literal["always", "unless magic"]] = {
        kind: "unless magic" if ordinary else "always" for kind, ordinary in by_topic.get("immune", {}).items()
    }
    return SpecialFigures(
        traits=tuple(by_topic.get("traits", ())),
        harmed_only_by=tuple(by_topic.get("harmed", ())),
        immune=immune,
        regeneration=_regeneration(by_topic["regeneration"]) if "regeneration" in by_topic else None,
        powers=tuple(power_figures(phrase) for phrase in found if phrase.topic not in _DEFENCES),
    )


def _regeneration(words: Mapping[str, str]) -> RegenerationFigures:
    stated: dict[str, Any] = {name: number(words[name]) for name in ("hp", "delay") if name in words}
    if "stopped" in words:
        stated["stopped_by"] = tuple(filter(None, (word_for(each, ELEMENTS) for each in split_list(words["stopped"]))))
    if "rises" in words:
        stated["rises_after"] = tidy(words["rises"])
    return RegenerationFigures(**stated)


def _unruled(text: str) -> UnruledSpecial:
    """Make a reminder of words that were not understood. It is named by its heading, if it has one."""
    headed, lower = re.fullmatch(_HEADED, text), text.lower()
    return UnruledSpecial(
        text,
        Power(headed[1].lower(), None, headed[2]) if headed else Power(text[: limits.NAME], None, text),
        about=tuple(topic for topic in get_args(PowerTopic) if _speaks_of_having(topic, lower)),
        drains_no_levels=bool(re.search("blood|strength", lower)),
        regenerates=lower.startswith("regen"),
    )


def _speaks_of_having(topic: str, text: str) -> bool:
    """Return True if the text mentions the power, other than as something that the monster resists."""
    mentioned = re.search(rf"\b(?:{TOPICS[topic]})\b", text)
    resisted = re.search(rf"(?:immun|resist|unaffected)\w* .*(?:{TOPICS[topic]})", text)
    return bool(mentioned and not resisted)


def _parts(kept: KeptText) -> list[tuple[str, bool]]:
    """Return each part of the text, with True if it is a mere listing.

    A listing gives no powers: a vial of poison among the treasure is none, and nor is a word of the monster's name.
    """
    if kept.kind not in ("name", "treasure") and not re.match(_BELONGINGS, kept.label):
        return [(kept.text, False)]
    first, *rest = re.split(r"[;.] ", kept.text, maxsplit=1)
    return [(first, True), *((text, False) for text in rest)]


def _read(text: str, listing: bool) -> Iterator[SpecialPhrase | str]:
    """Yield the phrases in the text, trying the longest first, and what is left of each clause as text."""
    breaks = [found.start() for found in re.finditer(_BREAK, with_brackets_hidden(text))]
    starts, ends = [0, *(at + 1 for at in breaks)], [*breaks, len(text)]
    at, clause, unread = 0, 0, None
    while at < len(starts):
        before = text[clause : starts[at]]
        phrase, last = None, at
        for stop in reversed(range(at, min(at + _MOST_PIECES_IN_A_PHRASE, len(starts)))):
            if phrase := phrases.read(text[starts[at] : ends[stop]]):
                last = stop
                break
        goes_on = text[ends[last] : ends[last] + 1] == ","
        if phrase and _is_qualified(phrase, text[ends[last] :]):
            phrase, goes_on = None, True
        if phrase and phrase.topic not in _DEFENCES and (listing or re.search(_DENIAL, before)):
            phrase = None
        if phrase is None and unread is None:
            # The rest of a list of immunities makes no sense without its start.
            unread = clause if re.search(_DENIAL, before) else starts[at]
        if unread is not None and (phrase or not goes_on):
            yield from filter(None, [text[unread : starts[at] if phrase else ends[last]].strip(" ,")])
            unread = None
        if phrase:
            yield phrase
        at, clause = last + 1, clause if goes_on else ends[last] + 1


def _is_qualified(phrase: SpecialPhrase, after: str) -> bool:
    """Return True if words that are not understood qualify the phrase, as in "poison, but only on a 20"."""
    then = re.split(_BREAK, after[1:])[0].strip()
    adjoins = after.startswith(",") or (not phrase.words and then.lower().startswith(("save", "but", "victim")))
    return adjoins and bool(re.match(_PROVISO, then)) and not phrases.read(then)
