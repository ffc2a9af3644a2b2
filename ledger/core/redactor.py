"""Answers what players could see of one action. Each event's `for_players` asks it."""

from collections.abc import Iterable

from ledger.core.event_index import EventIndex
from ledger.core.knowledge import Knowledge, known_change
from ledger.core.plain_arms import plain_item, plain_name
from ledger.core.rolls import rolls_of
from ledger.core.transition import GameTransition
from ledger.model.attack import AttackDetails
from ledger.model.combatant import Combatant, Item
from ledger.model.ids import Id
from ledger.model.redacted import SOMETHING, only
from ledger.model.rulings import Modifier, Ruling
from ledger.model.standing import RULE_KEY, Change, Condition
from ledger.model.things import as_seen, in_use, is_disguised

_PLAIN_DICE = ("1d6", "2d6", "1d20", "1d1000")
"""These dice are the same for everyone. Any others would give away their roller's figures."""
_OWN_TERMS = """strength dexterity magic gm range cover bow_bonus style rapiers weight two_hands breaking_weapon
    break_weight disarming_weapon training brawn_minimum heavy_armor heavy_shield attack_kind""".split()  # noqa: SIM905
"""These modifiers give away neither the target's figures (as the axe's bonus would) nor a secret condition."""
_OF_ARMS = frozenset(("to hit", "ac"))


class Redactor:
    """Knows whom and what players could see during one action, and keeps track of the rolls that they are shown."""

    def __init__(self, knowledge: Knowledge, step: GameTransition) -> None:
        self.knowledge = knowledge
        self.step = step
        self.events = EventIndex(step.version.events)
        self.rolls = {roll.id: roll for roll in rolls_of(step.version)}
        self.shown_rolls: set[str] = set()
        """A roll is public only if something public shows it."""
        self.shows_durations = False
        """True if the rolls for how long something lasts are public. No event names those by id."""
        self.unseen: set[Id] = set()
        """Those who have been shown as "something"."""
        self._shown_rules: set[str] = set()
        self._counts: dict[Id, dict[str, int]] = {}
        self._seen: dict[Id | None, bool] = {}

    def sees(self, *group: Id | None) -> bool:
        """Return True if players can see all of them."""
        return all(map(self._sees, group))

    def _sees(self, who: Id | None) -> bool:
        if who not in self._seen:
            state = self.step.after if self.step.after.find(who) else self.step.before
            one = state.find(who)
            self._seen[who] = one is not None and self.knowledge.sees(one, state, self.step.version.order_key)
        return self._seen[who]

    def knows(self, *group: Id | None) -> bool:
        """Return True if players know the figures of all of them, both before and after the action."""
        sheets = (state.find(who) for who in group for state in (self.step.before, self.step.after))
        return self.sees(*group) and all(self.knowledge.knows_figures(one) for one in sheets if one)

    def knows_hp(self, who: Id) -> bool:
        """Return True if players know someone's hit points, as they do a foe's if the GM shows those."""
        return self.knows(who) or (self.sees(who) and self.step.after.secrets.foe_health == "figures")

    def can_add_up(self, *group: Id, of: str = "to hit|ac") -> bool:
        """Return True if players may see a sum that involves these combatants.

        They may not if it holds a foe's figure, or if a secret mark changes one of the figures named in `of`, or
        if an unidentified thing might.
        """
        marks = (mark for who in group for mark in self.marks(who))
        figures = of.split("|")
        if any(item.worn or not _OF_ARMS.isdisjoint(figures) for who in group for item in self.unidentified(who)):
            return False
        return self.knows(*group) and not any(mark.secret and mark.changes(*figures) for mark in marks)

    def unidentified(self, who: Id | None) -> list[Item]:
        """Return what someone wields or wears, before the action or after it, that players do not know the truth of."""
        return [item for item in self._in_use(who) if is_disguised(item)]

    def _in_use(self, who: Id | None) -> list[Item]:
        """Return what someone wields or wears, before the action or after it. What they strike with comes first."""
        ones = (state.find(who) for state in (self.step.before, self.step.after))
        items = [item for one in ones if one for item in in_use(one)]
        # A stowed weapon that is struck with is in hand neither before the action nor after it.
        waiting = self.step.before.pending
        attack = waiting.attack if waiting else self.step.command
        if isinstance(attack, AttackDetails) and attack.using and who in attack.attackers:
            return [attack.using, *items]
        return items

    def hides_ability(self, who: Id, name: str) -> bool:
        """Return True if the ability is that of a thing which is unidentified."""
        magic = (item.magic for item in self.unidentified(who) if item.magic)
        return any(ability.name == name for each in magic for ability in each.abilities)

    def hides_weapon(self, who: Id | None, name: str | None = None) -> bool:
        """Return True if they have an unidentified weapon in hand, which has the name if one is given."""
        weapons = self.step.before.rules.weapons
        return any(item.name in weapons and name in (None, item.name) for item in self.unidentified(who))

    def show_rule(self, key: str, is_shown: bool) -> None:
        """Say whether players may see the rule with that key at work, in the events that follow."""
        if is_shown:
            self._shown_rules.add(key)
        else:
            self._shown_rules.discard(key)

    def shows_rule(self, key: str) -> bool:
        """Return False for the key of a named rule that players have not just been shown."""
        return not key.startswith(RULE_KEY) or key in self._shown_rules

    def shows_all(self, terms: Iterable[Modifier | Change]) -> bool:
        return all(self.shows_rule(term.rule) for term in terms)

    def marks(self, who: Id) -> list[Condition]:
        """Return someone's conditions before the action, including the secret ones."""
        one = self.step.before.find(who)
        return one.marks if one else []

    def is_openly_marked(self, who: Id, label: str | None) -> bool:
        """Return True if they had a condition with that label before the action, and it was not secret."""
        return any(mark.label == label and not mark.secret for mark in self.marks(who))

    def before(self, who: Id) -> Combatant | None:
        """Return a combatant as players knew them before the action, or None if they were unseen."""
        one, step = self.step.before.find(who), self.step
        return (
            self.knowledge.combatant(one, step.before.secrets)
            if one and self.knowledge.sees(one, step.before, step.version.order_key)
            else None
        )

    def after(self, who: Id) -> Combatant | None:
        """Return a combatant as players know them after the action, or None if they are unseen."""
        one = self.step.find(who)
        return self.knowledge.combatant(one, self.step.after.secrets) if one and self.sees(who) else None

    def id(self, who: Id | None) -> Id | None:
        """Return the id if players can see that combatant, and otherwise the id of SOMETHING."""
        if who is None or self.sees(who):
            return who
        self.unseen.add(who)
        return SOMETHING.id

    def weapon(self, who: Id, item: Item) -> Item:
        """Return a weapon as it looks in the hands of its bearer."""
        if self.knows(who):
            return only(as_seen(item), "name plus silver counts magic")
        return plain_item(item) if self.sees(who) else Item("weapon")

    def weapon_name(self, who: Id | None, name: str | None) -> str | None:
        """Return what players would call someone's weapon or attack, or None if its bearer is unseen."""
        if name is None or not self.sees(who):
            return None
        if not self.knows(who):
            return plain_name(name)
        item = next((each for each in self._in_use(who) if each.name == name), None)
        seen = as_seen(item) if item and is_disguised(item) else None
        return seen.magic.name if seen and seen.magic else name

    def count(self, who: Id, item: str, change: int) -> int:
        """Add a change to the players' own count of something, and return as much of it as they can account for."""
        if who not in self._counts:
            one = self.before(who)
            self._counts[who] = dict(one.items) if one else {}
        counts = self._counts[who]
        change = known_change(counts, item, change)
        counts[item] = counts.get(item, 0) + change
        return change

    def show(self, roll: str | None) -> str | None:
        """Make the roll with that id public, and return the id."""
        if roll:
            self.shown_rolls.add(roll)
        return roll

    def show_if_plain(self, roll: str | None, roller: Id) -> bool:
        """Make a roll public unless its dice would give away its roller's figures.

        Return True if it was made public.
        """
        return bool(roll and (self.rolls[roll].dice in _PLAIN_DICE or self.knows(roller)) and self.show(roll))

    def outcome(self, ruling: Ruling) -> Ruling:
        """Return a ruling with none of its working, and make its own roll public."""
        return only(ruling, "passed", roll=self.show(ruling.roll), modifiers=(), basis=())

    def whole(self, ruling: Ruling) -> Ruling:
        """Return a ruling with all its working, and make its rolls public. A hidden rule leaves only its outcome."""
        if not self.shows_all((*ruling.modifiers, *ruling.basis)):
            return self.outcome(ruling)
        self.show(ruling.roll)
        self.show(ruling.opposed_by)
        return only(ruling, "roll modifiers total needs basis passed chance natural opposed_by")

    def contest(self, ruling: Ruling, who: Id, target: Id) -> Ruling:
        """Return what players may see of a roll against another's figures, such as an attack."""
        if self.can_add_up(who, target) and self.shows_all((*ruling.modifiers, *ruling.basis)):
            return self.whole(ruling)
        self.show_if_plain(ruling.roll, who)
        plain = (term for term in ruling.modifiers if term.rule in _OWN_TERMS or term.rule in self._shown_rules)
        if self.hides_weapon(who):
            plain = (term for term in plain if term.rule != "magic")
        own = plain if self.knows(who) and self.sees(target) else ()
        return only(ruling, "roll passed", modifiers=tuple(own), basis=())

    def test(self, ruling: Ruling, who: Id) -> Ruling:
        """Return what players may see of a roll against the roller's own figure, such as a save."""
        if self.can_add_up(who, of="save|morale|ability"):
            return self.whole(ruling)
        self.show_if_plain(ruling.roll, who)
        gm = tuple(term for term in ruling.modifiers if term.rule == "gm" or term.rule in self._shown_rules)
        adds_up = gm == ruling.modifiers and not self.unidentified(who)
        return only(ruling, "roll passed", modifiers=gm, basis=(), total=ruling.total if adds_up else None)
