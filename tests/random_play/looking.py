"""Asks for every query and report, for both audiences and for every action."""

from ledger.declaring.options import action_number
from tests.random_play import grammar, values
from tests.random_play.quick_figures import RUNS
from tests.support.sizes import sized

_LOOKS = [
    name for name, syntax in grammar.COMMANDS.items() if not (grammar.records(name) or syntax.declaration.stands_alone)
]
_COSTLY = ("duel", "simulate", "balance", "calibrate", "try")
_MOST_ACTIONS = {"audit": 5, "replay": 20}
"""Each of these goes through all the actions before the one asked for, so a few of them cover the rest."""
_TRIES = 6


def look_at_everything(game):
    look_at_each_action(game)
    for one in game.sample(game.state.everyone, 3):
        for audience in audiences("status"):
            game.do("status", one.name, *audience)
    for session in game.sample(range(1, game.state.session.number + 1), 1):
        for audience in audiences("report"):
            game.do("report", "--session", session, *audience)
    for fight in game.sample(range(1, game.state.fight.number + 1), 1):
        for audience in audiences("replay"):
            game.do("replay", "--fight", fight, *audience)
    for command in _LOOKS:
        if command not in _COSTLY:
            look_with_each_option(game, command)
    look_at_the_costly(game)


def audiences(command):
    """Return the words that ask for each audience that the command has."""
    return [[], *([flag] for flag in ("--players", "--gm") if flag in grammar.options_of(command))]


def look_at_each_action(game):
    actions = range(1, game.app.head().action + 1)
    explain(game, actions)
    for command in _LOOKS:
        for param in grammar.COMMANDS[command].params:
            if getattr(param.type, "func", None) is action_number and command != "explain":
                flag = [each for each in param.opts if each.startswith("--")]
                for action in game.some(actions, sized(2, _MOST_ACTIONS.get(command, len(actions)))):
                    for audience in audiences(command):
                        game.do(*command.split(), *flag, action, *audience)


def explain(game, actions):
    """Explain the actions. At the small size, skip those whose kinds of event have been explained for their command."""
    for action in actions:
        version = game.app.campaign.log.version((action, 1))
        kinds = {(type(version.declared.command), type(each)) for each in (version.declared, *version.events)}
        if sized(not kinds <= game.coverage.explained, True):
            game.coverage.explained |= kinds
            game.must("explain", action)
            game.do("explain", action, "--players")


def look_with_each_option(game, command, always=()):
    """Run a query with each option. At the small size, use only those that the series lacks, or else one."""
    options = list(grammar.options_of(command))
    lacking = [option for option in options if ("option", option) not in game.coverage.played]
    for option in sized(lacking or game.some([None, *options], 1), [None, *options]):
        for audience in audiences(command):
            for _ in range(_TRIES):
                if game.do(*grammar.random_words(game, command, [option]), *audience, *always):
                    break


def look_at_the_costly(game):
    """Run the commands that solve or simulate fights."""
    game.do("simulate", *RUNS)
    game.do("try", "bold", "--rule", "when hit, if uphill: +1 damage", "--circumstance", "uphill=Above", *RUNS)
    if not game.is_d20:
        return
    # A duel takes longer the more hit points it has to go through.
    for name in values.DUELLISTS:
        game.must("add", name, "--hp", 2, "--wield", "mace")
    game.do("rules", "add", "cleave")
    for command in _COSTLY:
        look_with_each_option(game, command, always=RUNS if command in ("simulate", "try") else [])
