"""Keeps a waiting line about the same people when someone is renamed."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from ledger.app.seats.stored import Proposal
from ledger.core.command import GameCommand
from ledger.grammar.parsing import parse_line
from ledger.kernel.refusal import Refusal
from ledger.model.ids import Id
from ledger.model.state import State
from ledger.readers.words.names import name_for, on_stage
from ledger.readers.words.splitting import line_of, words


def names_in(state: State) -> dict[Id, str]:
    return {who: one.name for who, one in state.on_stage.items()}


def follow_renames(proposal: Proposal, now: State) -> None:
    """Rewrite the proposal's line with today's names, so that it still makes sense once it is in the log."""
    old_names = {who: name for who, name in proposal.names.items() if who in now.on_stage}
    if old_names.items() <= names_in(now).items():
        return
    then, typed = _with_names(now, old_names), [*_with_values_apart(words(proposal.line))]
    respelt = [_respelt(typed, at, then, now) for at in range(len(typed))]
    if respelt != typed:
        proposal.line = line_of(respelt)
    proposal.names |= names_in(now)


def _with_values_apart(typed: list[str]) -> Iterator[str]:
    """Yield the words, with `--by=brom` as `--by` and `brom`."""
    for word in typed:
        yield from word.split("=", 1) if word.startswith("--") else [word]


def _with_names(state: State, names: dict[Id, str]) -> State:
    """Return the state with only those people on stage, under those names."""
    people = (state.on_stage[who] for who in names)
    renamed = {one.id: replace(one, sheet=replace(one.sheet, name=names[one.id])) for one in people}
    return replace(state, on_stage=renamed)


def _respelt(typed: list[str], at: int, then: State, now: State) -> str:
    """Return one word of the line, changed only if it named people whom it no longer does."""
    meant = _named_by(typed[at], then)
    if not meant or meant == _named_by(typed[at], now):
        return typed[at]
    # "sleep" may be the spell, and not the Sleeper. It is a name if the name in full gives the same command.
    in_full = [*typed[:at], ",".join(then.on_stage[who].name for who in meant), *typed[at + 1 :]]
    command = _command(typed, then)
    if command is None or command != _command(in_full, then):
        return typed[at]
    return name_for(now, [now.on_stage[who] for who in meant])


def _named_by(word: str, state: State) -> tuple[Id, ...]:
    with suppress(Refusal):
        return on_stage(state).many(word)
    return ()


def _command(typed: list[str], state: State) -> GameCommand | None:
    with suppress(Refusal):
        command: GameCommand = parse_line(line_of(typed)).request.resolve(state).command
        return command
    return None
