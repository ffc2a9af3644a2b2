"""Finds the circumstance, or the rule that may be used, that a typed word means."""

from collections.abc import Iterable

from msgspec.structs import replace

from ledger.kernel.events import Remarks
from ledger.kernel.refusal import Refusal
from ledger.model.state import State
from ledger.readers.words.matching import pick_word
from ledger.standing.bearing import all_borne, circumstances


def known_circumstances(state: State) -> list[str]:
    """Return the circumstances that a rule asks about, and any others that are still set."""
    held = (name for one in state.on_stage.values() for name in one.circumstances)
    return [*dict.fromkeys((*circumstances(state), *state.circumstances, *held))]


def rules_to_choose(state: State) -> list[str]:
    """Return the names of the rules in force that leave a choice."""
    return [*dict.fromkeys(each.name for each in all_borne(state) if each.rule.may)]


def circumstance_named(state: State, text: str) -> str:
    """Return the circumstance that the text names or abbreviates, or refuse."""
    if not (known := known_circumstances(state)):
        raise Refusal(
            f'No rule in force asks about "{text}", or any other circumstance.', "`rules show` lists the rules."
        )
    return pick_word(text, known, "circumstance")


def choice_named(state: State, text: str) -> str:
    """Return the rule with a choice that the text names or abbreviates, or refuse."""
    if not (known := rules_to_choose(state)):
        raise Refusal(
            f'No rule in force leaves a choice, so "{text}" cannot be chosen.', "`rules show` lists the rules."
        )
    return pick_word(text, known, "rule to choose")


def with_names_in_full(state: State, remarks: Remarks) -> Remarks:
    """Return the remarks with each word of --if and --may as the rules spell it."""
    if not (remarks.given or remarks.chosen):
        return remarks
    given = (circumstance_named(state, text) for text in _split_at_commas(remarks.given))
    chosen = (choice_named(state, text) for text in _split_at_commas(remarks.chosen))
    return replace(remarks, given=tuple(dict.fromkeys(given)), chosen=tuple(dict.fromkeys(chosen)))


def _split_at_commas(texts: Iterable[str]) -> list[str]:
    return [part.strip() for text in texts for part in text.split(",") if part.strip()]
