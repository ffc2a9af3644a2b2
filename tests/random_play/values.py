"""What a GM might type for each parameter of each command.

A parameter is looked up in VALUES as "command name", and then as "name". One that is not there gets a value from its
type or its completions. If it has neither, the test fails and asks for an entry.
"""

import inspect

import click

from ledger.core import presets
from ledger.declaring.options import action_number, adjustment, sessions
from ledger.game.disputes import waiting
from ledger.game.happenings import HAPPENINGS
from tests.support.random_rules import random_rule

AWKWARD_NAMES = [
    "Old Tom",
    "D'Arcy",
    'Jack "the Knife"',
    "Anne “Red” Bonny",
    "<b>Grax</b> & Co",
    "Æthel-Þryth",
    "Guard No. 2",
    "*Sir* [x]_y|z",
    "小明",
    "50% {off} #1",
]
DUELLISTS = ["Wee Jock", "Tam o' Shanter"]
PROSE = ["the door is barred", 'she said "run" -- twice', "<script>alert(1)</script> & *more*", "it's 5' by 10'"]
STAT_LINES = [
    "AC 6, HD 1, Att 1 x weapon (1d6), ML 8",
    "AC 5, HD 2*, Att 2 x claw (1d3), 1 x bite (1d6 + poison)",
]
D20_SETTINGS = ["disarm=off", "disarm=on", "break=on", "weight=heavier", "breakage=off", "pickup=distance"]
OLDE_SETTINGS = ["base.bypass=5"]


def one_of(*choices):
    return lambda game: game.pick(choices)


def number(least, most):
    return lambda game: str(game.random.randint(least, most))


def nothing(game):
    return []


def someone(game):
    return game.pick([one.name for one in game.state.on_stage.values()] or ["nobody"])


def someone_bleeding(game):
    return next((one.name for one in game.state.on_stage.values() if one.wounds), someone(game))


def someone_holy(game):
    clerics = [one.name for one in game.state.on_stage.values() if one.fighting and one.sheet.class_name == "cleric"]
    return game.pick([*clerics, someone(game)])


def anyone(game):
    return game.pick([one.name for one in game.state.everyone] or ["nobody"])


def group(game):
    sides = [one.side for one in game.state.on_stage.values()]
    return game.pick([someone(game), someone(game), f"{someone(game)},{someone(game)}", *game.some(sides, 1)])


def someone_with_goods(game):
    return game.pick([one.name for one in game.state.on_stage.values() if one.items.get("torch")] or [someone(game)])


def purse(game):
    return game.pick([group(game), "party", "fund"])


def new_name(game):
    taken = {one.name for one in game.state.everyone}
    return game.pick([name for name in AWKWARD_NAMES if name not in taken] or AWKWARD_NAMES)


def action(game):
    """Pick a recent action, as most disputes do."""
    last = game.app.head().action
    return str(game.random.randint(max(1, last - 12), last))


def disputed(game):
    return game.pick([str(each.ruling) for each in waiting(game.state)] or [action(game)])


def weapon(game):
    return game.pick(list(game.state.rules.weapons)) + game.pick(["", "", " +1"])


def setting(game):
    return game.pick(D20_SETTINGS if game.is_d20 else OLDE_SETTINGS)


def change_to_a_sheet(game):
    fixed = ["hp=+2", "max_hp=30", "secret=on", "secret=off", "side=party", "side=the <others>", "morale=6", "hp=0"]
    return game.pick([*fixed, f"name={new_name(game)}", f"carry={weapon(game)}"])


def own_entry(game):
    return game.pick([each.name for each in game.state.book if each.section == "monsters"] or ["bog hag"])


def new_file(*suffixes):
    return lambda game: f"written {len(game.script)}.{game.pick(suffixes)}"


prose = one_of(*PROSE)
monster = one_of("orc", "giant rat", "bog hag", "Type 2 demon", "the 'old' one", '"mad" monk')
dice = one_of("1", "3", "1d4", "1d6+1", "2-8")

VALUES = {
    # Who
    "name": someone,
    "names": group,
    "attackers": group,
    "targets": group,
    "attacker": someone,
    "target": someone,
    "first": one_of(DUELLISTS[0]),
    "second": one_of(DUELLISTS[1]),
    "who": anyone,
    "bandage name": someone_bleeding,
    "status name": anyone,
    "enter names": anyone,
    # Sheets
    "add name": new_name,
    "meet name": monster,
    "plan name": monster,
    "as_": new_name,
    "stat_line": lambda game: game.some(STAT_LINES, game.pick([0, 1])),
    "fields": change_to_a_sheet,
    "count": one_of("2", "1d3"),
    "side": one_of("party", "foes", "the <others>"),
    "played_by": one_of("Ada Mae", "O'Neil"),
    "add dice": one_of("tool", "table"),
    "meet dice": one_of("tool"),
    "plan dice": one_of("tool"),
    "level": number(1, 9),
    "hd": one_of("1/2", "2", "4+1"),
    "hp": one_of("4", "2d6"),
    "max_hp": number(20, 30),
    **dict.fromkeys(["str_", "dex", "int_", "wis", "con", "cha", "brawn", "finesse", "nerve"], number(3, 18)),
    "save_mod": number(-2, 2),
    "earned": number(0, 9000),
    "ac": number(0, 9),
    "aac": number(10, 19),
    "thac0": number(10, 19),
    "save_as": one_of("F2", "C3"),
    "morale": number(2, 12),
    "xp": number(5, 3000),
    "gp": number(5, 3000),
    "coins": one_of("333 sp", "2 pp, 7 cp"),
    "employer": someone,
    "wage": one_of("1", "5 sp"),
    "share": one_of("none", "half", "30%"),
    "price": one_of("3", "2 gp 5 cp", "1 ep"),
    "pay names": purse,
    "pay to": purse,
    "pay words": one_of(["3", "sp"], ["1", "pp"], "2", "wages"),
    "buy words": one_of(["4", "torches"], "arrows", "dagger", "rope"),
    "sell names": someone_with_goods,
    "sell words": one_of("torch", "dagger"),
    "weapon": weapon,
    "wield": weapon,
    "grip": one_of("one", "two"),
    "training": one_of("axe=1"),
    # Play
    "faces": lambda game: game.some(["1", "2", "4", "_"], game.pick([0, 0, 1])),
    "called": one_of("1", "3", "_"),
    "amount": dice,
    "damage": dice,
    "each_round": dice,
    "each_round_heal": dice,
    "expression": one_of("d20", "2d6×10", "4d6kh3", "1d8!"),
    "distance": one_of("short", "long", "20"),
    "kind": one_of("rushed", "normal", "aimed", "all-out"),
    "turn name": someone_holy,
    "prepare name": someone_holy,
    "mark condition": one_of("asleep", "poisoned", "on <fire>", 'the "evil" eye'),
    "lasts": one_of("1 round", "2d4 turns"),
    "time": one_of(["2", "rounds"], ["1", "turn"], ["3", "hours"]),
    "turns": number(1, 4),
    "check words": one_of("dex", "open doors", "listen", "search", "loyalty", "locks", "pockets", "spring trap"),
    "hour": one_of("14:30", "9pm", "dawn"),
    "length": one_of(["2", "days"], "1"),
    "blows": lambda game: game.pick(["none", "foes"]),
    "flee carry": someone,
    "rest words": one_of("night", ["2", "days"]),
    "give words": one_of(
        ["3", "torches"], ["2", "arrows"], "sword +1", "witch's brew", 'a "lucky" <coin>', "plate -1", "wand of fear"
    ),
    "give seems": one_of("old <b> thing"),
    "give charges": number(0, 3),
    "wear item": one_of("ring", "plate"),
    "identify item": one_of("sword", "plate", "old <b> thing"),
    "cast words": lambda game: [game.pick(["sleep", "bless", "light", "Zed's <b>zap"]), group(game)],
    "use words": one_of("witch's brew", "potion of healing", "breath"),
    "spells": one_of("none", "sleep", "cure light wounds", "Zed's <b>zap"),
    "word": one_of("xp", "gp", "kills <b>"),
    "tally amount": number(1, 300),
    # Words
    **dict.fromkeys(["text", "label", "reason", "note"], prose),
    "title": one_of(*AWKWARD_NAMES[:5]),
    "date": one_of("2026-03-07", "2026-04-11"),
    "log kind": one_of(*HAPPENINGS),
    "grep": one_of("orc", '"', "<b>"),
    **dict.fromkeys(["book edit name", "book drop name"], own_entry),
    "book edit text": one_of(*STAT_LINES),
    "like": one_of("none", "ghoul"),
    "book show words": one_of("spells", "items", "giant", "bog hag", "web"),
    # Corrections
    "which": nothing,
    "dispute by": anyone,
    "uphold action": disputed,
    "amend words": nothing,
    "amend dice": one_of("hit=1", "hit=20", "damage=1"),
    # Rules and figures
    "changes": setting,
    "parts": lambda game: random_rule(game.random, game.state),
    "rules add by": one_of(*AWKWARD_NAMES),
    "about": prose,
    "circumstances": one_of("uphill=On <higher> ground", "in the 'mud'=Stuck"),
    "mark count": number(1, 3),
    "fight": lambda game: str(game.random.randint(1, max(1, game.state.fight.number))),
    "per": one_of("session", "fight", "combatant,weapon", "player", "side", "rules"),
    "query": one_of("FROM attacks", "FROM damage", "FROM dice"),
    "view": one_of("attacks", "dice"),
    "simulate meet": one_of("troll --count 2", "'hill giant'"),
    "simulate tactics": one_of("party=disarm", "party=best"),
    "duel tactics": one_of(f"{DUELLISTS[0]}=damage"),
    "try words": one_of("exploding-damage", "binding-wounds"),
    "without": one_of("cleave"),
    "sweep": one_of("weight=lighter,heavier"),
    "receipt": lambda game: str(game.app.view().receipt()),
    # Files
    "encoding": one_of("utf-8"),
    "add roster": one_of("roster.csv"),
    "run file": one_of("script.txt"),
    "book load file": one_of("book.toml"),
    "rules load file": lambda game: game.pick(["rules.toml", game.preset, game.pick(presets.names())]),
    "backup file": new_file("affray"),
    "output": new_file("html"),
    "report output": new_file("html", "md"),
    "export output": new_file("csv", "parquet", "jsonl"),
    "book export output": new_file("toml"),
    "rules export output": new_file("toml"),
}

_BY_CONVERTER = {
    action_number: action,
    adjustment: number(-3, 3),
    sessions: lambda game: game.pick(["1", "1-2", str(max(1, game.state.session.number))]),
}


def value_for(game, command, param):
    """Return a value for the parameter, as a list of words."""
    choose = VALUES.get(f"{command} {param.name}") or VALUES.get(param.name) or _from_declaration(command, param)
    value = choose(game)
    return [value] if isinstance(value, str) else list(value)


def _from_declaration(command, param):
    kind = param.type
    if isinstance(kind, click.Choice):
        return one_of(*kind.choices)
    if isinstance(kind, click.IntRange):
        return number(kind.min, min(kind.min + 2, kind.max or kind.min + 2))
    if choose := _BY_CONVERTER.get(inspect.unwrap(getattr(kind, "func", None))):
        return choose
    # click has no public way to tell whether a parameter has completions.
    assert param._custom_shell_complete, f'Say what to type for "{command} {param.name}" in {__file__}'

    def completed(game):
        context = click.Context(click.Command(command), obj=lambda named: game.state)
        return game.pick([each.value for each in param.shell_complete(context, "")] or ["none"])

    return completed
