"""Every command by section, so that `--help` and completion need import none of them."""

from typing import NamedTuple


class Entry(NamedTuple):
    module: str
    summary: str
    example: str


SECTIONS: dict[str, dict[str, Entry]] = {
    "Set up": {
        "demo": Entry("demo", "See a made-up campaign", "demo"),
        "init": Entry("rulebook", "Start a campaign", 'init "Caves of Chaos"'),
        "rules": Entry("rulebook", "Show or change the rules", "rules set disarm=off"),
        "add": Entry("cast", "Bring someone in", 'add orc --count 3 "AC 6, HD 1"'),
        "wield": Entry("cast", "Change weapons", "wield brom mace --offhand shield"),
        "set": Entry("cast", "Change a sheet, by ruling", "set brom level=4 max_hp=24"),
        "leave": Entry("cast", "Send off stage", "leave o1-2 --as fled"),
        "enter": Entry("cast", "Bring back on stage", "enter sly"),
    },
    "Play": {
        "shell": Entry("sessions", "Type commands at a prompt", "shell"),
        "run": Entry("scripts", "Play a file of commands", "run evening.txt"),
        "session": Entry("sessions", "Start or end an evening", "session end"),
        "fight": Entry("sessions", "Start or end a fight", 'fight start "Orc den"'),
        "round": Entry("fighting", "Roll for the next round", "round 5 2"),
        "attack": Entry("fighting", "Make an attack", "attack brom o1 17 4"),
        "then": Entry("fighting", "Choose after a hit", "then disarm 12"),
        "stance": Entry("fighting", "Use two weapons so", "stance sly defensive"),
        "drop": Entry("fighting", "Let a weapon fall", "drop brom"),
        "pickup": Entry("fighting", "Fetch a dropped weapon", "pickup brom"),
        "morale": Entry("fighting", "Check morale", "morale foes 4 5"),
        "hurt": Entry("effects", "Damage from anything else", "hurt orc* 3d6 --save spells --half"),
        "heal": Entry("effects", "Give back hit points", "heal brom 1d6+1 --magic"),
        "bandage": Entry("effects", "Stop the bleeding", "bandage brom"),
        "mark": Entry("effects", "Put a condition on", "mark o1-3 asleep --helpless"),
        "unmark": Entry("effects", "Take a condition off", "unmark o1 asleep"),
        "save": Entry("effects", "Make saving throws", "save brom death 14"),
        "wait": Entry("effects", "Let time pass", "wait 2 turns"),
        "tally": Entry("jottings", "Count XP or treasure", "tally party xp 300 --split"),
        "roll": Entry("jottings", "Roll any dice", "roll 2d6×10"),
        "note": Entry("jottings", "Write something down", "note the door is barred"),
        "undo": Entry("jottings", "Take back an action", "undo"),
        "redo": Entry("jottings", "Take back an undo", "redo"),
    },
    "Look": {
        "status": Entry("looking", "Who stands how", "status"),
        "odds": Entry("looking", "A blow's exact chances", "odds brom o1"),
        "log": Entry("looking", "What has happened", "log --last 10"),
    },
    "Disputes": {
        "explain": Entry("disputes", "Why it went as it did", "explain 7"),
        "replay": Entry("disputes", "A fight, step by step", "replay --fight 2"),
        "amend": Entry("amending", "Put an old action right", "amend 7 -d damage=2 --yes"),
        "audit": Entry("disputes", "Decide it all again", "audit"),
        "verify": Entry("disputes", "Check the file", "verify"),
    },
    "Afterwards": {
        "stats": Entry("figures", "How often things happen", "stats --per weapon"),
        "luck": Entry("inquiries", "Who rolled well", "luck --who ada"),
        "report": Entry("reporting", "The story, for the players", "report -o evening.html"),
        "sql": Entry("inquiries", "Ask your own question", 'sql "FROM attempts LIMIT 5"'),
        "simulate": Entry("balance", "Play a fight many times", "simulate --tactic party=disarm"),
        "calibrate": Entry("balance", "Tune random breakage", "calibrate --one-in 500"),
        "export": Entry("exporting", "Write the log or its tables", "export -o attacks.csv"),
        "import": Entry("keeping", "Rebuild an exported log", "import saved.jsonl"),
        "backup": Entry("keeping", "Copy the campaign", "backup"),
    },
}
ENTRIES = {name: entry for section in SECTIONS.values() for name, entry in section.items()}

SHORT_FORMS = {
    "a": "attack",
    "h": "hurt",
    "l": "log",
    "m": "mark",
    "n": "note",
    "o": "odds",
    "r": "round",
    "s": "status",
    "t": "then",
    "u": "undo",
    "w": "wield",
}
"""Fixed, since a prefix that is unique today might not be in a later release."""

ELSEWHERE = {
    "start end stop": "Type `fight start`, `fight end`, `session start` or `session end`.",
    "cast spell sleep charm bless": "A spell is a `hurt`, a `heal` or a `mark`: mark o1-3 asleep --helpless",
    "damage kill": "Damage that is not an attack is a `hurt`: hurt brom 4",
    "hit miss shoot throw disarm break": "That is part of an `attack`: attack brom o1 17 4",
}
"""Words that a GM may well try, and where to find what was meant."""
