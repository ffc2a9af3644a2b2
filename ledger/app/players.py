"""Carries out the players' lines. Each is read against what they know, and answered with no more than that."""

import dataclasses

from msgspec.structs import replace

from ledger.app.context import Context
from ledger.app.dispatch import carry_out
from ledger.app.disputable import NotDisputable
from ledger.app.result import Result
from ledger.app.use_cases import play
from ledger.core.dice_supply import DiceSupply
from ledger.declaring.requests import Play
from ledger.dice.tool import fresh_seed, seeded
from ledger.game.deciding import decide
from ledger.game.roll import Roll
from ledger.grammar.index import ENTRIES
from ledger.grammar.parsing import Parsed
from ledger.kernel.events import Remarks
from ledger.kernel.faults import StoreFault
from ledger.kernel.refusal import Refusal
from ledger.model.combatant import PARTY
from ledger.model.state import State
from ledger.model.words import listed


def carry_out_for_players(context: Context, parsed: Parsed) -> Result:
    """Carry out a line as the players. Raise Refusal if it is only for the GM."""
    request = parsed.request
    if getattr(request, "output", None) or getattr(request, "gm", False):
        raise Refusal("That line is for the GM.", "Leave out -o and --gm.")
    if hasattr(request, "players"):
        return carry_out(context, dataclasses.replace(request, players=True))
    if parsed.name == "report":
        return carry_out(context, request)
    if not parsed.declaration.by_players:
        theirs = [name for name, entry in ENTRIES.items() if entry.by_players]
        raise Refusal("That line is for the GM.", f"Players may look, and record {listed(theirs)}.")
    check_no_gm_options(request.remarks, parsed.seed)
    with context.writing() as context:
        return _act(context, request)


def check_no_gm_options(remarks: Remarks, seed: int | None) -> None:
    """Refuse a player's line that has remarks or a seed."""
    if remarks != Remarks() or seed is not None:
        raise Refusal("--label, --reason, --re, --secret, --force and --seed are for the GM.", "Leave them out.")


def _act(context: Context, request: Play) -> Result:
    seen = context.view(players=True).now()
    resolved = request.resolve(seen)
    if isinstance(resolved.command, Roll):
        resolved = resolved._replace(command=replace(resolved.command, audience="players"))
    party = {key for one in seen.everyone if one.side == PARTY for key in (one.id, one.sheet.player)}
    doers = resolved.command.doers(seen)
    if doers is None or not party.union([None]).issuperset(doers):
        raise Refusal("Players act only for the party.", "Name one of the party, or ask the GM.")
    if resolved.command.is_secret(context.campaign.state()):
        raise _refusal_as_seen(request, seen)
    try:
        step = context.campaign.act(dataclasses.replace(request, read=lambda find: resolved), context.rolling).step
    except (StoreFault, NotDisputable):
        raise
    except Refusal:
        raise _refusal_as_seen(request, seen) from None
    return play.outcome(context.view(players=True).step(step.version.action))._replace(saved=True)


def _refusal_as_seen(request: Play, seen: State) -> Refusal:
    """Return the refusal that the rules give on what the players know, since the true one may name a secret."""
    command, typed, _ = request.resolve(seen)
    if not seen.pending or {*seen.pending.attack.attackers, *seen.pending.attack.targets} <= seen.on_stage.keys():
        try:
            decide(seen, command, DiceSupply("", typed, tool=seeded(fresh_seed(), "")), 0)
        except Refusal as refusal:
            return refusal
    return Refusal("That cannot be done just now.", "Ask the GM.")
