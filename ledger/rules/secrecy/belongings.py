"""What the players believe that someone has, once any of it has been changed in secret."""

from collections import Counter

from msgspec.structs import replace

from ledger.model import events as e
from ledger.model.combatant import Combatant, Hands, Item
from ledger.model.record import Version
from ledger.model.state import Belongings, Secrets, State
from ledger.model.value import Id

_CHANGES = (e.Tallied, e.Counted, e.Prepared, e.Wielded, e.PickedUp, e.WeaponDropped, e.WeaponBroke)


def track(secrets: Secrets, before: State, after: State, version: Version) -> Secrets:
    """Return the secrets with an open action's changes added to the players' records, and a secret one's left out."""
    secret = version.declared.remarks.secret
    if not (secret or secrets.belongings):
        return secrets
    changed: dict[Id, Belongings] = {}
    for event in version.events:
        if isinstance(event, _CHANGES) and (secret or event.who in secrets.belongings):
            if (one := before.find(event.who)) is None:
                continue
            known = changed.get(one.id) or known_of(one, secrets)
            changed[one.id] = _in_secret(known, event) if secret else _in_the_open(known, event)
    if not changed:
        return secrets
    for who, known in changed.items():
        old, new = before.find(who), after.find(who)
        if old and new and old.hands != new.hands:
            changed[who] = replace(known, carried=_carried(known.carried, old.hands, new.hands, secret))
    return replace(secrets, belongings=secrets.belongings | changed)


def known_of(one: Combatant, secrets: Secrets) -> Belongings:
    """Return someone's belongings as the players have them."""
    return secrets.belongings.get(one.id) or Belongings(one.tallies, one.items, one.hands.carried)


def known_change(counts: dict[str, int], word: str, change: int) -> int:
    """Return as much of a change as the players can account for: nobody spends what they are not known to have."""
    return max(change, -max(0, counts.get(word, 0)))


def _in_secret(known: Belongings, event: e.Event) -> Belongings:
    return replace(known, spells_known=False) if isinstance(event, e.Prepared) else known


def _in_the_open(known: Belongings, event: e.Event) -> Belongings:
    match event:
        case e.Prepared():
            return replace(known, spells_known=True)
        case e.Counted(item=item, change=change):
            return replace(known, items=_plus(known.items, item, known_change(known.items, item, change)))
        case e.Tallied(word=word, amount=amount, why=why):
            # A plain tally may be a debt, so only the others stop at nothing.
            change = amount if why == "tally" else known_change(known.tallies, word, amount)
            return replace(known, tallies=_plus(known.tallies, word, change))
    return known


def _plus(counts: dict[str, int], word: str, change: int) -> dict[str, int]:
    return {**counts, word: counts.get(word, 0) + change} if change else counts


def _carried(known: tuple[Item, ...], old: Hands, new: Hands, secret: bool) -> tuple[Item, ...]:
    """Return the spare weapons that players know of. What goes into a hand or comes out of one is always seen."""
    stowed, taken_out = Counter(new.carried) - Counter(old.carried), Counter(old.carried) - Counter(new.carried)
    if secret:
        held, holds = (Counter(filter(None, (hands.main, hands.offhand))) for hands in (old, new))
        stowed, taken_out = stowed & (held - holds), taken_out & (holds - held)
    return tuple((Counter(known) - taken_out + stowed).elements())
