"""Made-up players, who type lines that are mostly legal in the state that they see."""

from contextlib import suppress
from pathlib import Path
from random import Random

from ledger.app.app import App
from ledger.core.turns import yet_to_act
from ledger.grammar.parsing import parse_line
from ledger.kernel.refusal import Refusal

PARTY = [
    "add Brom --played-by Ada --class fighter --level 4 --hp 26 --str 16 --armor plate --wield sword --offhand shield",
    "add Odo --played-by Ben --class cleric --level 4 --hp 20 --armor chain --wield mace --offhand shield",
    "add Hild --played-by Cleo --class dwarf --level 4 --hp 24 --str 13 --armor chain --wield battleaxe",
    "add Sly --played-by Dev --class thief --level 4 --hp 14 --dex 16 --armor leather --wield rapier --offhand dagger",
    "add Ael --played-by Eve --class elf --level 3 --hp 15 --armor chain --wield spear",
]
FOES = [
    "add orc --count 4 --hd 1 --ac 6 --morale 8 --xp 10 --wield spear",
    "add goblin --count 6 --hd 1-1 --ac 6 --morale 7 --xp 5 --wield shortsword",
    "add gnoll --count 3 --hd 2 --ac 5 --morale 8 --xp 20 --wield morningstar",
    'add ghoul --count 2 "AC 6, HD 2, Att 2 x claw (1d3), 1 x bite (1d3), ML 9, XP 25" --trait undead',
    'add ogre --count 1 "AC 5, HD 4+1, Att 1 x club (1d10), ML 10, XP 125"',
]
MONSTERS = ["ghoul", "troll", "wight", "medusa", "chimera", "thoul", "crab-spider", "giant-rat", "ochre-jelly"]
SPELLS = ["sleep", "web", "light", "bless", "magic-missile", "cure-light", "hold-person", "haste", "striking"]
WEAPONS = ["sword", "mace", "spear", "handaxe", "club", "dagger", "halberd", "rapier"]
SETTINGS = ["weight=heavier", "weight=lighter", "bleeding=lose-round", "bleeding=tick", "ties=reroll", "hp_step=3"]
SETTINGS += ["initiative=individual", "initiative=side", "breakage_scale=900", "damage=variable", "damage=hands"]


def evening_line(state, random):
    """Return the next line of an orderly campaign: fights of a few rounds, with rest between."""
    on_stage = list(state.on_stage.values())
    party, foes = [one for one in on_stage if one.side == "party"], [one for one in on_stage if one.side != "party"]
    if state.pending:
        return "then damage"
    if len(party) < len(PARTY):
        return next(line for line in PARTY if line.split()[1] not in [one.name for one in party])
    if not state.fight.open:
        return _between_fights(state, party, foes, random)
    if not any(one.fighting for one in party) or not any(one.fighting for one in foes):
        return "fight end"
    one = next(iter(yet_to_act(state)), None)
    if one is None:
        return "round"
    if one.wounds and one.hp < 5:
        return f"bandage {one.name}"
    if one.dropped and not one.hands.main:
        return f"pickup {one.name}"
    target = random.choice([other for other in (foes if one in party else party) if other.fighting])
    faces = f" {random.randint(1, 20)}" if one in party else ""
    tries = one.hands.main and target.hands.main and random.random() < 0.15
    return f"attack {one.name} {target.name}{faces}{' --disarm' if tries else ''}"


def _between_fights(state, party, foes, random):
    for one in party:
        if not one.fighting:
            return f"set {one.name} state=up hp={one.sheet.max_hp}"
        if not one.hands.main:
            return f"wield {one.name} {random.choice(WEAPONS[:4])}"
    if any(one.hp < one.sheet.max_hp or one.wounds for one in party):
        return "heal party 30 --magic"
    if foes:
        return "round"
    rest = ["session end", "tally party xp 200 --split", "tell They press on.", "roll d6"] if state.session.open else []
    return random.choice([*FOES, *rest])


def any_line(state, random):
    """Return an orderly line about half of the time, and otherwise anything that a GM can type."""
    if len(state.on_stage) < 2 or random.random() < 0.5:
        return evening_line(state, random)
    a, b = (one.name for one in random.sample(list(state.on_stage.values()), 2))
    d20, weapon = random.choice([1, 7, 20, *range(1, 21)]), random.choice(WEAPONS)
    away = random.choice([one.name for one in state.offstage.values()] or [a])
    return random.choice(
        [
            f"attack {a} {b} {d20}",
            f"attack {a} {b} 19 6",
            f"attack {a} {b} hit =3",
            f"attack {a} {b} 18 --choose",
            f"attack {a} {b} 18 --break",
            f"attack {a} {b} --with dagger --range 15",
            f"attack {a} {b} --force",
            "attack foes party",
            f"then {random.choice(['damage', 'disarm', 'break'])}",
            f"wield {a} {weapon}",
            f"wield {a} sword --offhand dagger",
            f"drop {a}",
            f"pickup {a}",
            f"stance {a} defensive",
            f"bandage {a}",
            f"hurt {a},{b} 1d6 --save breath --half",
            f"hurt {a} 2 --by {b} --secret",
            f"heal {a} 1d4",
            f'mark {a} asleep --helpless --lasts "1d3 rounds"',
            f'mark {a} burning --each-round 1d2 --by {b} --lasts "2 rounds"',
            f"unmark {a} asleep",
            f"save {a} death {d20}",
            "morale foes",
            f"leave {a} --as fled",
            f"enter {away}",
            f"set {a} hp={random.randint(0, 6)}",
            f"tally {a} gp 7",
            f"roll d20 -d {d20} --by {a}",
            f"round --surprised {a}",
            "wait 1 turn",
            "fight end",
            "session end",
            f"rules set {random.choice(SETTINGS)}",
            random.choice(FOES),
            f"meet {random.choice(MONSTERS)} --count 1",
            f"use {a} {random.choice(['breath', 'gaze'])} {b}",
            f"hurt {a} 1d8 --element fire",
            f"cast {random.choice(['Odo', 'Ael', a])} {random.choice(SPELLS)} {b}",
            f"turn Odo {b}",
            f"give {a} 2 {random.choice(['arrows', 'torches', 'rations'])}",
            random.choice(["explore 3", "rest", "rest night", "rest 2 days", "surprise", "react", f"light {a}"]),
            random.choice(["award --gp 900", f"level {a} --force", f"rally {a}", f"give {a} dagger --from {b}"]),
        ]
    )


def obey(app, line):
    """Send a line, and return True if it was accepted."""
    with suppress(Refusal):
        app.do(parse_line(line).request)
        return True
    return False


def play_campaign(path: Path, seed, events, next_line=evening_line, undo=0.03):
    """Make a campaign of about so many events by real play, and return the lines that were accepted."""
    random, app = Random(seed), App(str(path), seed=seed)
    taken = ["init"]
    obey(app, "init")
    with app.campaign.log.writing():
        while app.campaign.log.head().seq < events:
            line = next_line(app.campaign.state(), random)
            if random.random() < undo:
                line = random.choice(["undo", "undo", "undo --rolled", "redo"])
            if obey(app, line):
                taken.append(line)
    app.close()
    return taken


def play_on(app, random, next_line=any_line):
    """Undo and redo, perhaps past what a cache covers, then play some more, and then amend an action."""
    with app.campaign.log.writing():
        for line in random.choices(["undo", "undo --rolled", "redo"], k=3):
            obey(app, line)
        for _ in range(40):
            obey(app, random.choice([next_line(app.campaign.state(), random)] * 9 + ["undo"]))
        for _ in range(20):
            action = app.campaign.log.head().action - random.randint(0, 80)
            how = random.choice(["--void", f"-d hit={random.randint(2, 19)}", "--before -- roll d20 -d 7"])
            if obey(app, f"amend {action} --yes --roll-missing {how}"):
                return
