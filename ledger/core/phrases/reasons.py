"""Says why a rule or an effect did not apply to someone."""

from ledger.core import wards
from ledger.core.phrases import rule_texts
from ledger.model.combatant import Combatant
from ledger.model.words import listed


def why_not(because: str, who: Combatant, target: Combatant) -> str:
    """Return the sentence for the reason with that key.

    An effect may spare, or be limited to, any trait or class, so a key with no sentence of its own gets a general one.
    """
    facts = {"who": who.name, "target": target.name, "who_rank": _rank(who), "target_rank": _rank(target)}
    facts["wards"] = listed(wards.harmed_only_by(target.sheet), "or")
    otherwise = "it touches only the kind {kind}" if because.startswith("not_") else "it spares the kind {kind}"
    return rule_texts.reason(because, otherwise).format_map(facts | {"kind": because.removeprefix("not_")})


def _rank(one: Combatant) -> str:
    return f"is level {one.rank}" if one.sheet.class_name else f"has {one.rank} HD"
