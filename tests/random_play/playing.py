"""Plays the GM. Fights and spells are played with purpose, and random lines from the grammar come in between."""

from functools import partial

from ledger.core import turns
from ledger.core.rolls import rolls_of
from ledger.model.combatant import PARTY
from ledger.readers.rules import library
from tests.random_play import browsing, grammar, looking, seating, values
from tests.random_play.coverage import D20_PRESETS
from tests.support.random_rules import random_rule
from tests.support.sizes import sized

_SESSIONS = 2
_MONSTERS_IN_A_FIGHT = 5
_ROUNDS_IN_A_FIGHT = sized(2, 4)
_WAYS_TO_ATTACK = [
    [],
    [],
    [20],
    [1],
    ["--disarm"],
    ["--break"],
    ["hit", "--choose"],
    ["--secret"],
    ["--with", "sling", "--range", "long", "--formation"],
]
_TRIES_AT_A_COMMAND = 40
_TRIES_AT_AN_OPTION = sized(1, 12)

# `init` has been played by the time that any other is.
_ACTIONS = [name for name in grammar.COMMANDS if grammar.records(name) and name != "init"]


def play_a_campaign(game, share):
    """Play one whole game. `share` is the monsters, spells and items that it has to play."""
    set_up(game)
    kept = {section: game.sample(names, 4) for section, names in share.items()}
    rehearse(game, {section: [name for name in share[section] if name not in kept[section]] for section in share})
    sessions = _SESSIONS if game.is_d20 else sized(1, _SESSIONS)
    for session in range(sessions):
        monsters, spells, items = (kept[section][session::sessions] for section in ("monsters", "spells", "items"))
        game.do(*grammar.random_words(game, "session start"))
        change_the_house_rules(game)
        regroup(game)
        seating.take_seats(game)
        seating.play_from_the_phones(game)
        for group in in_groups(monsters, _MONSTERS_IN_A_FIGHT):
            meet(game, group)
            fight_on(game)
        use_magic(game, spells, items)
        fight_on(game)
        skirmish(game)
        browsing.browse_the_table(game)
        for _ in range(sized(4, 15)):
            improvise(game)
        game.do("award", "--gp", game.pick([48, 5000]))
        game.do("session", "end")
        seating.give_up_seats(game)
        for command in game.some(["award", "give", "tell", "note", "tally", "rest"], 3):
            game.do(*grammar.random_words(game, command))
    play_what_is_missing(game)
    decline_a_rule(game)
    # The pages are browsed with a fight under way. A worn party makes the simulated ones short.
    regroup(game)
    game.do("set", PARTY, "hp=3")
    add_foes(game)
    game.do("round")


def decline_a_rule(game):
    """Play the options that need a rule of one's own with a `may`, which random play seldom has."""
    regroup(game)
    add_foes(game)
    game.must("rules", "add", "bold", "--rule", "when attack, may: +1 to hit", "--about", "A bold stroke.")
    if game.do("attack", able_character(game), foes(game)[-1].name, "--may", "bold", "--force"):
        game.do("amend", game.app.head().action, "--may-not", "bold", "--yes")
    settle_choice(game)
    game.must("rules", "remove", "bold")


def play_what_takes_luck(game):
    """Play a short game of the options that need just the right line before them, and of any still missing."""
    set_up(game)
    game.must("circumstance", "daylight")
    game.must("circumstance", "daylight", "--clear")
    if sized(False, True):
        play_what_is_missing(game)


def rehearse(game, share):
    """Play and explain entries under any preset, and roll them back so that a small game stays quick to query."""
    scenes = [partial(meet, game, group) for group in in_groups(share["monsters"], _MONSTERS_IN_A_FIGHT * 2)]
    scenes += [partial(use_magic, game, group, []) for group in in_groups(share["spells"], 20)]
    scenes += [partial(use_magic, game, [], group) for group in in_groups(share["items"], 20)]
    for decision in scenes:
        with game.rehearsing():
            game.must("rules", "load", game.pick(D20_PRESETS))
            first = game.app.head().action + 1
            decision()
            looking.explain(game, range(first, game.app.head().action + 1))


def in_groups(names, size):
    return [names[start : start + size] for start in range(0, len(names), size)]


def set_up(game):
    game.must("init", game.pick(values.AWKWARD_NAMES), "--rules", game.preset)
    names = game.some(values.AWKWARD_NAMES, 3)
    if game.is_d20:
        game.must("book", "load", "book.toml")
        kits = [("fighter", "sword", "dagger"), ("cleric", "mace", "shield"), ("magic-user", "dagger", "none")]
        for name, (class_, weapon, offhand) in zip(names, kits, strict=True):
            sheet = ["--class", class_, "--level", 7, "--hp", 60, "--played-by", game.pick(values.AWKWARD_NAMES)]
            game.must("add", name, *sheet, "--wield", weapon, "--offhand", offhand, "--carry", "short bow")
        game.must("plan", game.pick(values.AWKWARD_NAMES), "giant rat", "--count", 2, "--note", values.prose(game))
    else:
        for name in names:
            game.must("add", name, "--side", PARTY, *olde_sheet(game))


def change_the_house_rules(game):
    """Drop some standing rules, and adopt others: some from the library, and some that are made up at random."""
    for name in game.some(list(game.state.rules.standing), 3):
        game.must("rules", "remove", name)
    for name in game.some(library.names(), 6):
        game.do("rules", "add", name)
    for name in game.some(values.AWKWARD_NAMES, 4):
        game.do("rules", "add", name, "--rule", random_rule(game.random, game.state))


def olde_sheet(game):
    weapon = game.pick(list(game.state.rules.weapons))
    scores = [word for name in ("--brawn", "--finesse", "--nerve") for word in (name, game.pick([6, 9, 12]))]
    kit = ["--armor", game.pick(list(game.state.rules.armor)), *game.pick([[], ["--helm"]]), "--training", "axe=1"]
    return [*scores, *kit, "--hp", 20, "--wield", weapon]


def party(game):
    return [one for one in game.state.on_stage.values() if one.side == PARTY]


def foes(game):
    return [one for one in game.state.on_stage.values() if one.side != PARTY]


def regroup(game):
    """Clear the stage of foes, and get some of the party back on its feet."""
    settle_choice(game)
    if game.state.fight.open:
        game.do("fight", "end")
    if foes(game):
        game.do("leave", ",".join(one.name for one in foes(game)), "--as", game.pick(["fled", "captive"]))
    if len(party(game)) < 2:
        game.do("enter", PARTY)
    for one in party(game)[:3]:
        for label in dict.fromkeys(mark.label for mark in one.marks if not one.fighting):
            game.do("unmark", one.name, label)
        if not one.fighting or one.wounds:
            game.do("set", one.name, "hp=40", "state=up")
    if not any(one.fighting for one in party(game)):
        game.do("add", f"Fresh Face {len(game.script)}x", "--side", PARTY, *([] if game.is_d20 else olde_sheet(game)))


def settle_choice(game):
    """Finish any hit that waits for its choice, since it holds up everything else."""
    if game.state.pending:
        game.do(*grammar.random_words(game, "then"))
    if game.state.pending:
        game.do("then", "damage", "-d", "damage=1")


def add_foes(game):
    sheet = ["--hd", 1, "--morale", 7, "--wield", "spear"] if game.is_d20 else olde_sheet(game)
    game.do("add", game.pick(["cave orc", "<i>imp", "Tom's man"]), "--count", 2, *sheet)


def meet(game, monsters):
    """Meet the monsters, and have each use its powers and attack."""
    regroup(game)
    for monster in monsters:
        game.must("meet", monster, *game.pick([[], [], [], ["--secret"], ["--count", 2]]))
    game.do(*grammar.random_words(game, "fight start"))
    game.do("round")
    for one in foes(game):
        for power in one.sheet.powers:
            game.do("use", one.name, power.name, game.pick(party(game)).name)
    game.do("attack", "foes", PARTY)


def use_magic(game, spells, items):
    """Use the spells and items in a fight with armed foes, who can afterwards be disarmed."""
    regroup(game)
    add_foes(game)
    game.do("round")
    for spell in spells:
        caster = able_character(game)
        game.must("cast", caster, spell, someone_alive(game), "--scroll", "--force")
    for item in items:
        user = able_character(game)
        game.must("give", user, item, *(["--as", "relic"] if "-1 or -2" in item else []))
        game.must("use", user, item, someone_alive(game), "--force")


def someone_alive(game):
    return game.pick([one.name for one in game.state.on_stage.values() if not one.dead])


def able_character(game):
    if not any(one.fighting for one in party(game)):
        regroup(game)
        add_foes(game)
    return game.pick([one.name for one in party(game) if one.fighting])


def fight_on(game):
    """Fight until one side is beaten, or for a few rounds."""
    for _ in range(_ROUNDS_IN_A_FIGHT):
        seating.play_from_the_phones(game)
        settle_choice(game)
        for one in turns.yet_to_act(game.state)[:4]:
            attack(game, one)
        game.pick([improvise, correct, browsing.tap_a_button])(game)
        settle_choice(game)
        if len({one.side for one in game.state.on_stage.values() if one.fighting}) < 2:
            return
        game.do("round")


def skirmish(game):
    """Play a fight with an ally, a bystander and an ambusher in it, which the party usually wins, and its loot."""
    regroup(game)
    hero, number = able_character(game), len(game.script)
    sheet = ["--hp", 2] if game.is_d20 else olde_sheet(game)
    friend, bystander, ambusher = (f"{name} {number}x" for name in ("Friend", "Bystander", "Ambusher"))
    game.do("add", friend, *sheet, "--side", "watch")
    game.do("add", bystander, *sheet, "--side", "town")
    game.do("add", ambusher, *sheet, "--secret")
    game.do("attack", ambusher, game.pick([hero, friend]), "miss")
    game.do("attack", friend, ambusher, "miss")
    game.do("set", ambusher, "secret=no")
    game.do(*game.pick([["hurt", ambusher, 99, "--by", hero], ["mark", ambusher, "charmed"]]))
    game.do("fight", "end")
    game.do("give", hero, game.pick([7, 300]), "gp")
    game.do("leave", ambusher)


def attack(game, one):
    targets = [other for other in game.state.on_stage.values() if other.side != one.side and not other.dead]
    if targets:
        game.do("attack", one.name, min(targets, key=lambda other: other.hp).name, *game.pick(_WAYS_TO_ATTACK))
        settle_choice(game)


def improvise(game):
    game.do(*grammar.random_words(game, game.pick(_ACTIONS)))
    settle_choice(game)


def correct(game):
    """Undo, redo or amend a recent action."""
    action = values.action(game)
    rolls = rolls_of(game.app.view().step(int(action)).version)
    forgotten = grammar.random_words(game, game.pick(["hurt", "heal", "attack", "mark", "note"]))
    changes = [["--void"], ["--before", "--", *forgotten], ["--", *forgotten]]
    changes += [["-d", f"{roll.purpose}={game.pick([1, 2, 4])}"] for roll in rolls[:3]]
    changes += [["--void", "--drop", values.action(game)]]
    if game.chance(0.75):
        game.do("amend", action, "--yes", "--roll-missing", *game.pick(changes))
    elif game.do("undo") and game.chance(0.5):
        game.do("redo")


def play_what_is_missing(game):
    """Try each action and option that no game of the series has had accepted yet."""
    for command in _ACTIONS:
        keep_trying(game, command, [], ("command", command), _TRIES_AT_A_COMMAND)
        for option in grammar.options_of(command):
            keep_trying(game, command, [option], ("option", option), _TRIES_AT_AN_OPTION)


def keep_trying(game, command, options, wanted, tries):
    for _ in range(tries):
        if wanted in game.coverage.played:
            return
        make_possible(game, command)
        game.do(*grammar.random_words(game, command, options))
        settle_choice(game)


def make_possible(game, command):
    """Set the stage for a command that random play seldom makes legal."""
    if all(one.dead for one in foes(game)) or not any(one.fighting for one in party(game)):
        regroup(game)
        add_foes(game)
    hero = able_character(game)
    foe = game.pick([one for one in foes(game) if not one.dead]).name
    for words in {
        "then": [["attack", hero, foe, "hit", "--choose"]],
        "stance": [
            ["rules", "set", "two_weapons=stances"],
            *(["wield", one.name, "sword", "--offhand", "dagger", "--force"] for one in party(game)),
            ["round"],
        ],
        "turn": [["meet", "skeleton"], ["set", PARTY, "class=cleric"]],
        "prepare": [["set", PARTY, "class=cleric", "level=9"]],
        "bandage": [
            ["rules", "set", "bleeding=tick"],
            ["add", "Straw Man", "--hp", 30, "--no-book"],
            ["attack", hero, "Straw Man", 20, 6, "--with", "sword", "--damage", "1d6", "--force"],
        ],
        "explore": [["fight", "end"]],
        "travel": [["fight", "end"]],
        "rest": [["fight", "end"]],
        "morale": [["set", "foes", "morale=7"]],
        "circumstance": [["rules", "add", "up", "--rule", "when attack, if mounted: +1 to hit"]],
        "book edit": [["book", "load", "book.toml"]],
        "book drop": [["book", "load", "book.toml"]],
        "redo": [["undo"]],
        "uphold": [["tell", "so be it"], ["dispute", game.app.head().action + 1, "not so", "--by", hero]],
        "pickup": [["drop", hero]],
        "pass": [["round"]],
        "rally": [["set", foe, "state=routed"]],
        "level": [["award", PARTY, "--xp", 90000]],
        "use": [["give", PARTY, "witch's brew"]],
        "buy": [["give", PARTY, 50, "gp"]],
        "sell": [["give", PARTY, "torch"], ["give", PARTY, "dagger"]],
        "pay": [["give", PARTY, 50, "gp"], ["pay", PARTY, 10, "--to", "fund"], ["set", PARTY, "wage=1sp"]],
        "wear": [["give", PARTY, "ring of protection"]],
        "identify": [["give", PARTY, "sword -1"]],
        "unmark": [["mark", foe, "on <fire>"]],
        "fight end": [["round"]],
        "fight start": [["fight", "end"]],
        "session end": [["round"]],
        "session start": [["session", "end"]],
    }.get(command, []):
        game.do(*words)
