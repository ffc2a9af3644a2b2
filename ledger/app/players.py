"""Carries out the players' lines. Each is read against what they know, and answered with no more than that."""

import dataclasses
from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from ledger.app.context import Context
from ledger.app.dispatch import carry_out
from ledger.app.result import Result
from ledger.app.use_cases import play
from ledger.dice.cup import Cup
from ledger.dice.tool import fresh_seed, seeded
from ledger.language.grammar.parsing import Parsed
from ledger.language.requests import Play
from ledger.model.combatant import PARTY
from ledger.model.commands import Roll
from ledger.model.events import Remarks
from ledger.model.refusal import Refusal
from ledger.model.state import State
from ledger.model.words import listed
from ledger.rules.decide import decide
from ledger.store.faults import StoreFault

_DOERS: dict[str, Callable[[Any, State], Sequence[str | None]]] = {
    "attack": lambda command, state: command.attackers,
    "then": lambda command, state: state.pending.attack.attackers if state.pending else (),
    "stance": lambda command, state: [command.who],
    "drop": lambda command, state: [command.who],
    "pickup": lambda command, state: [command.who],
    "bandage": lambda command, state: [command.by or command.who],
    "save": lambda command, state: command.who,
    "roll": lambda command, state: [command.by],
}
"""The commands that players may record, each with a function that finds who is acting."""


def carry_out_for_players(context: Context, parsed: Parsed) -> Result:
    """Carry out a line as the players. Raise Refusal if it is only for the GM."""
    request = parsed.request
    if getattr(request, "output", None) or getattr(request, "gm", False):
        raise Refusal("That line is for the GM.", "Leave out -o and --gm.")
    if hasattr(request, "players"):
        return carry_out(context, dataclasses.replace(request, players=True))
    if parsed.name == "report":
        return carry_out(context, request)
    if parsed.name not in _DOERS:
        raise Refusal("That line is for the GM.", f"Players may look, and record {listed(list(_DOERS))}.")
    if request.remarks != Remarks() or parsed.seed is not None:
        raise Refusal("--label, --reason, --re, --secret, --force and --seed are for the GM.", "Leave them out.")
    with context.writing() as context:
        return _act(context, request, _DOERS[parsed.name])


def _act(context: Context, request: Play, doers: Callable[[Any, State], Sequence[str | None]]) -> Result:
    seen = context.view(players=True).now()
    resolved = request.resolve(seen)
    if isinstance(resolved.command, Roll):
        resolved = resolved._replace(command=replace(resolved.command, audience="players"))
    party = {key for one in seen.cast.values() if one.side == PARTY for key in (one.id, one.sheet.player)}
    if not party.union([None]).issuperset(doers(resolved.command, seen)):
        raise Refusal("Players act only for the party.", "Name one of the party, or ask the GM.")
    if context.campaign.state().secrets.waiting_hit and doers is _DOERS["then"]:
        raise _refusal_as_seen(request, seen)
    try:
        step = context.campaign.act(dataclasses.replace(request, read=lambda find: resolved), context.rolling).step
    except StoreFault:
        raise
    except Refusal:
        raise _refusal_as_seen(request, seen) from None
    return play.outcome(context.view(players=True).step(step.version.action))._replace(saved=True)


def _refusal_as_seen(request: Play, seen: State) -> Refusal:
    """Return the refusal that the rules give on what the players know, since the true one may name a secret."""
    command, typed, _ = request.resolve(seen)
    if not seen.pending or {*seen.pending.attack.attackers, *seen.pending.attack.targets} <= seen.cast.keys():
        try:
            decide(seen, command, Cup("", typed, tool=seeded(fresh_seed(), "")), 0)
        except Refusal as refusal:
            return refusal
    return Refusal("That cannot be done just now.", "Ask the GM.")
