"""Counts the XP and treasure that the party gained."""

import re
from collections import Counter

from analytics.report.facts.shapes import Gains
from ledger.core.presets import tables_of
from ledger.core.transition import GameTransition
from ledger.game.combatants.joining import Joined
from ledger.game.experience import Awarded
from ledger.game.give import Give
from ledger.game.money.purses import PurseChanged
from ledger.game.supplies import Counted
from ledger.game.tallies import Tallied, Tally
from ledger.model.combatant import GP, PARTY, XP
from ledger.model.ids import Id
from ledger.model.rulebook import Rulebook
from ledger.model.state import State
from ledger.model.things import items_of
from ledger.model.words import normalize, singular
from ledger.readers.words.matching import spellings_of

_MONEY = """gp, pp, ep, sp, cp, coin, gold, platinum, electrum, silver, copper, gold piece, platinum piece,
    electrum piece, silver piece, copper piece, shilling, ducat, florin, gem, gemstone, jewel, jewellery, jewelry,
    treasure, loot"""
_EQUIPMENT = """backpack, bedroll, blanket, candle, chalk, crowbar, dart, food, garlic, grappling hook, hammer,
    holy symbol, holy water, iron spike, lantern, large sack, mallet, mirror, oil, pole, quarrel, quiver, ration, rope,
    sack, silver arrow, small sack, spike, stake, thieves' tool, tinderbox, torch, water, waterskin, wine, wolfsbane"""
MONEY, EQUIPMENT = (frozenset(map(normalize, names.split(","))) for names in (_MONEY, _EQUIPMENT))
"""Whole names. What can be had in any market is no treasure, and all else that the party is given is."""
_MEASURE = re.compile(
    r"^[\d\s]*(?:['’′]|(?:ft|feet|foot|m|metres?|meters?|yards?|coils?|flasks?|pints?|days?|weeks?)\b)[\s.'-]*(?:of )?",
    re.IGNORECASE,
)
"""This matches a measure before the name of a piece of equipment: 10' pole, feet of rope, flask of oil."""


def is_equipment(name: str, rules: Rulebook) -> bool:
    """Return True if the name is that of ordinary gear, which is not counted as treasure."""
    name = _MEASURE.sub("", name)
    in_the_rules = (spelling for spelling, _ in spellings_of(rules.armor, rules.offhand, rules.weapons))
    ammunition = tables_of(rules).kinds_of_ammunition
    ordinary = EQUIPMENT.union(map(normalize, (*in_the_rules, *ammunition)))
    return not ordinary.isdisjoint(normalize(each).removesuffix("armor") for each in (name, singular(name)))


class GainsCounter:
    """Adds up what the party gained in one session, a step at a time."""

    def __init__(self) -> None:
        self.gains = Gains()
        self._newcomers: set[Id] = set()
        """Those who have joined during the session, since its last play. What they are given is what they came with."""

    def count(self, step: GameTransition) -> None:
        events = step.version.events
        if not (step.before.session.open and (step.command.phase == "set-up" or isinstance(step.command, Tally))):
            self._newcomers.clear()
        self._newcomers |= {event.who for event in events if isinstance(event, Joined)}
        party = {one.id for one in step.involved() if one.side == PARTY}
        # Shopping between sessions is no loot, and nor is a newcomer's kit.
        is_loot = step.in_session and not (party and party <= self._newcomers)
        money = Counter[str]()
        for event in events:
            if isinstance(event, Awarded):
                # All of it, since the coins that cannot be shared out were found too.
                money[GP] += event.gp
            elif isinstance(event, PurseChanged) and event.why == "payment" and is_loot:
                # A toll or a ransom is part of the story. Shopping, wages and lodging are not.
                if event.who is None or event.who in party:
                    (money.subtract if event.paid else money.update)(event.amount)
            elif isinstance(event, Tallied) and event.who in party:
                if event.word == XP:
                    self.gains.xp[event.who] += event.amount if event.why in ("tally", "award") else 0
                elif event.why != "award" and is_loot:
                    money[event.word] += event.amount
        for word, amount in money.items():
            self._add(word, amount, step.after.rules)
        if isinstance(step.version.declared.command, Give) and is_loot:
            things = Counter[str]()
            for event in events:
                if isinstance(event, Counted) and event.who in party:
                    things[event.item] += event.change
            finds = {item: count for item, count in things.items() if not is_equipment(item, step.after.rules)}
            self.gains.finds += +Counter(finds) + (_special_items(step.after) - _special_items(step.before))

    def _add(self, word: str, amount: int, rules: Rulebook) -> None:
        if amount and normalize(singular(word)) in MONEY:
            (self.gains.treasure if amount > 0 else self.gains.spent)[word] += abs(amount)
        elif amount and not is_equipment(word, rules):
            self.gains.other[word] += amount


def _special_items(state: State) -> Counter[str]:
    had = (item for one in state.on_stage.values() if one.side == PARTY for item in items_of(one))
    return Counter(str(item) for item in had if item.plus or not is_equipment(str(item), state.rules))
