"""The grammar's commands, and a random line for any of them, made from its declared parameters."""

import click

from ledger.grammar.index import ENTRIES
from ledger.grammar.root import command_named
from ledger.grammar.syntax import phrases
from tests.random_play.values import value_for

# These choose the campaign, the form of the output and the dice. The game settles all three.
_SETTLED = ("campaign", "json", "seed")

_GOES_WITH = {"--even": "--meet", "--as-played": "--fight", "--half": "--save"}
"""Options that are refused without another."""
_NEEDS = {"uphold": ["--reason"]}
"""Remarks without which a command is refused."""


def _commands():
    for name in ENTRIES:
        command = command_named(name)
        if isinstance(command, click.Group):
            yield from ((f"{name} {second}", syntax) for second, syntax in command.commands.items())
        else:
            yield name, command


COMMANDS = dict(_commands())
"""Each command's click syntax, by its whole name: "attack", "rules set"."""


def name_of(syntax):
    return next(name for name, each in COMMANDS.items() if each is syntax)


def records(command):
    """Return True if the command makes an action. Only such a command can be given a --reason."""
    return "--reason" in options_of(command)


def options_of(command):
    """Return the command's options by their long names."""
    params = COMMANDS[command].params
    return {_flag(each): each for each in params if isinstance(each, click.Option) and each.name not in _SETTLED}


def options_in(command, words):
    """Return the long names of the options among the words that follow the command."""
    syntax = COMMANDS[command]
    return [_flag(each.option) for each in phrases(syntax, words, syntax.declaration.prose) if each.option]


def random_words(game, command, options=None):
    """Return the words of a random line. Unless the options are named, it has up to two."""
    declared = options_of(command)
    if options is None:
        options = game.some(list(declared), game.pick([0, 0, 1, 1, 2]))
    options = [*options, *(_GOES_WITH[flag] for flag in options if flag in _GOES_WITH), *_NEEDS.get(command, [])]
    words = command.split()
    for param in COMMANDS[command].params:
        if isinstance(param, click.Argument) and (param.required or game.chance(0.8)):
            words += value_for(game, command, param)
    for flag, option in declared.items():
        if flag in options or option.required:
            words += [flag] if option.is_flag else [flag, *value_for(game, command, option)]
    return words


def _flag(option):
    return max(option.opts, key=len)
