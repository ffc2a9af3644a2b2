"""The closed lists of names that a rule may use: classes, weapons, marks, circumstances and the rest."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from difflib import get_close_matches
from functools import cached_property
from typing import get_args

from ledger.core.games import ruleset_of
from ledger.core.phrases.rules_in_force import settings_of
from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.model.book import Entry, Section
from ledger.model.combatant import Trait
from ledger.model.effects import LARGE
from ledger.model.rulebook import Rulebook, WeaponTrait
from ledger.model.standing import Whom
from ledger.model.state import State
from ledger.model.words import normalize, singular
from ledger.readers.catalogue.entries import entries, without_bracket
from ledger.readers.catalogue.spell_lists import USUAL_LISTS, names_on_a_list
from ledger.readers.effects.effect_phrases import SAVES, STATES
from ledger.readers.effects.phrases import KINDS, word_for
from ledger.readers.rules.text import LABEL, QUOTE, Quotes, bare
from ledger.readers.settings.shapes import choices_of_settings
from ledger.readers.words.matching import Aliased, same_word, spellings_of
from ledger.standing.asking import FAMILY, TRAIT
from ledger.standing.words import ABILITIES, CIRCUMSTANCES

Meanings = Mapping[str, tuple[str, ...]]
"""What each way to write a name is stored as."""

GROUPS: dict[str, Whom] = {
    **dict.fromkeys(("friends", "allies", "each friend", "each ally", "all friends", "all allies"), "friends"),
    **dict.fromkeys(("foes", "enemies", "each foe", "each enemy", "all foes", "all enemies"), "foes"),
    **dict.fromkeys(("random friend", "random ally"), "random friend"),
    **dict.fromkeys(("random foe", "random enemy"), "random foe"),
    "random creature": "random creature",
}
_USUAL_MARKS = (*STATES, "poisoned", "burning", "diseased", "afraid", "dying", "delayed", "turned", "torch", "lantern")
_FAMILIES = {"axe": "axe", "blade": "sword", "blunt": "blunt", "pole": "pole", "pole weapon": "pole"}
_TOO_BROAD = {"animal", "monster", "man", "human"}
"""Last words of names that mean more than the monsters which happen to be called so."""
_SET_BY_A_RULE = re.compile(rf"(?:gains?|loses?) [^;]*?({QUOTE})|({QUOTE}) becomes|marked ({LABEL})")


def _as_themselves(names: Iterable[str]) -> dict[str, tuple[str, ...]]:
    return {name: (name,) for name in names}


def labels_set_by(texts: Iterable[str]) -> list[str]:
    """Return the marks and counts that those rules' steps put on anyone."""
    found = []
    for text in texts:
        quotes = Quotes()
        labels = ("".join(groups) for groups in _SET_BY_A_RULE.findall(quotes.plain(text[: limits.RULE_LENGTH])))
        found += [quotes.name(label) or label for label in labels]
    return found


class Names:
    """Looks up the name in a form's slot. `own_labels` are the marks and counts that the rules themselves put."""

    def __init__(
        self,
        rules: Rulebook,
        book: Sequence[Entry] = (),
        circumstances: Iterable[str] = (),
        own_labels: Iterable[str] = (),
    ) -> None:
        self.rules, self._book = rules, book
        self._circumstances, self._own = [*CIRCUMSTANCES, *circumstances], [*dict.fromkeys(own_labels)]
        self._folded: dict[str, dict[str, tuple[str, ...]]] = {}

    def find(self, slot: str, text: str, quoted: str | None = None) -> tuple[str, ...] | None:
        """Return what the text in a slot is stored as, or None if it is no name of that kind."""
        if quoted is not None:
            return self._own_name(slot, quoted)
        if slot in ("kind", "save"):
            word = word_for(text, KINDS if slot == "kind" else SAVES)
            return (word,) if word else None
        if slot == "thing":
            return (singular(text),) if re.fullmatch(r"[^\W\d][\w-]*", text) else None
        if slot not in self._folded:
            self._folded[slot] = {normalize(bare(name.lower())): names for name, names in self.of(slot).items()}
        return self._folded[slot].get(normalize(text)) or self._folded[slot].get(normalize(singular(text)))

    def of(self, slot: str) -> Meanings:
        """Return the names that a slot takes without quotes."""
        lists: dict[str, Callable[[], Meanings]] = {
            "ability": lambda: {name: (field,) for name, field in ABILITIES.items()},
            "class": lambda: self._rows(getattr(self.rules, "classes", {})),
            "sort": lambda: self._monsters | _as_themselves((*get_args(Trait), LARGE)),
            "mark": lambda: _as_themselves((*self._in_the_book("spells"), *_USUAL_MARKS, *self._own)),
            "own count": lambda: _as_themselves(self._own),
            "circumstance": lambda: _as_themselves(self._circumstances),
            "gear": lambda: self._rows({**self.rules.armor, **self.rules.offhand, **self.rules.weapons}),
            "weapon": lambda: self._weapons,
            "list": lambda: _as_themselves(USUAL_LISTS),
            "spell": lambda: _as_themselves(self._in_the_book("spells")),
            "kind": lambda: _as_themselves(KINDS),
            "save": lambda: _as_themselves(SAVES),
            "number setting": lambda: _as_themselves(
                name for name, value in settings_of(self.rules).items() if type(value) is int
            ),
            "setting value": lambda: self._setting_values,
            "held": lambda: _as_themselves(("weapon", "shield")),
            "enchanted": lambda: _as_themselves(("weapon", "shield", "armour")),
            "worn": lambda: _as_themselves(("weapon", "shield", "helmet", "armour")) | {"helm": ("helmet",)},
            "range": lambda: _as_themselves(("melee", "missile")),
            "someone": lambda: (
                {name: (whom,) for name, whom in GROUPS.items()}
                | {"self": ("self",), "themselves": ("self",), "target": ("other",), "attacker": ("other",)}
            ),
        }
        return lists[slot]() if slot in lists else {}

    def spells_of(self, list_name: str, level: int) -> tuple[str, ...]:
        """Return the book's spells of one level of a list."""
        return names_on_a_list(State(rulebook=self.rules, book=tuple(self._book)), list_name, level)

    def _own_name(self, slot: str, name: str) -> tuple[str, ...] | None:
        """Return a quoted name. It may be anything, but not one letter off a name that the rules put."""
        limits.at_most(
            limits.NOTE if slot == "words" else limits.NAME, len(name), "characters in a name", "Shorten it."
        )
        if slot in ("words", "thing"):
            return (name,)
        if slot == "weapon" and name.lower() in self.rules.weapons:
            return (name.lower(),)
        if slot in ("gear", "weapon", "spell", "circumstance", "sort") and (
            known := self.find(slot, bare(name.lower()))
        ):
            return known
        if slot in ("count", "own count", "mark") and (own := same_word(name, self._own)):
            return (own,)
        if slot in ("count", "mark") and (close := get_close_matches(name.lower(), self._own, 1, 0.8)):
            raise Refusal(f'No rule puts "{name}" on anyone.', f'Did you mean "{close[0]}"?')
        if slot in ("count", "mark"):
            return (name,)
        return (name.lower(),) if slot in ("gear", "weapon") else None

    def _in_the_book(self, section: Section) -> list[str]:
        return [*entries(self._book, section)]

    @staticmethod
    def _rows(table: Mapping[str, Aliased]) -> dict[str, tuple[str, ...]]:
        return {spelling: (name,) for spelling, name in spellings_of(table)}

    @cached_property
    def _monsters(self) -> dict[str, tuple[str, ...]]:
        """Return each monster by its name, and each sort by its last word: a dragon is any of the dragons."""
        found: dict[str, tuple[str, ...]] = {}
        for name in self._in_the_book("monsters"):
            for spelling in dict.fromkeys((without_bracket(name), without_bracket(name).split()[-1])):
                found[spelling] = (*found.get(spelling, ()), name)
        return {word: names for word, names in found.items() if word not in _TOO_BROAD}

    @cached_property
    def _weapons(self) -> dict[str, tuple[str, ...]]:
        """Return each weapon, family and trait. A sword is any weapon whose name ends so, and a bow likewise."""
        found = self._rows(self.rules.weapons)
        for ending in {name.split()[-1] for name in self.rules.weapons}:
            found[ending] = tuple(name for name in self.rules.weapons if name.endswith(ending))
        if ruleset_of(self.rules).melee_weapons():
            found |= {word: (FAMILY + family,) for word, family in _FAMILIES.items()}
            found |= {
                trait: (TRAIT + trait,)
                for trait in get_args(WeaponTrait)
                if trait not in found and trait not in ("slow", "silver")
            }
        return found

    @cached_property
    def _setting_values(self) -> dict[str, tuple[str, ...]]:
        pairs = [(name, value) for name, values in choices_of_settings().items() for value in values]
        return {f"{name}{link}{value}": (f"{name}={value}",) for name, value in pairs for link in (" is ", "=")}
