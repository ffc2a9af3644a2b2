"""The rules that might have applied to an action, and why they did not."""

from collections.abc import Iterator

from ledger.history.fold import Step
from ledger.model import events as e
from ledger.model.rulebook import Rulebook
from ledger.rules.games import ruleset_of
from ledger.views.phrases import reasons, rule_texts
from ledger.views.sentences.blows import why_not
from ledger.views.sentences.narrator import Narrator
from ledger.views.text.lines import Line


def not_applied(step: Step) -> Iterator[Line]:
    """Yield a line for each rule that did not apply, with the reason."""
    narrator = Narrator(step)
    for event in narrator:
        if isinstance(event, e.PassedOver):
            yield Line(f"No {rule_texts.label(event.rule)}: {why_not(narrator, event)}.", depth=1)
        elif isinstance(event, e.Spared):
            why = reasons.why_not(event.because, narrator.one(event.by), narrator.one(event.who))
            yield Line(f"No {event.what}: {why}.", depth=1)
        elif isinstance(event, e.Attacked) and event.weapon:
            yield from _never_in_play(step.before.rules, event)


def _never_in_play(rules: Rulebook, attack: e.Attacked) -> Iterator[Line]:
    """Tell of the rules that left no event, because they were off or nothing called for them."""
    ruleset = ruleset_of(rules)
    for rule in ruleset.rules_switched_off(attack):
        yield Line(f"No {rule_texts.label(rule)}: that rule was off.", depth=1)
    if not ruleset.outcomes:
        return
    if not attack.ruling.passed:
        yield Line("No damage, disarm or break: they all follow a hit.", depth=1)
    elif attack.weapon not in rules.weapons:
        yield Line("No weapon special: claws, fists and improvised things have none.", depth=1)
