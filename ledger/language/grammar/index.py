"""Every command by section, so that `--help` and completion need import none of them."""

from typing import NamedTuple


class Entry(NamedTuple):
    declared: str | dict[str, str]
    """Where in `commands`, as module:name. For a command of two words, that for each second word."""
    summary: str
    example: str
    usual: str | None = None
    """The second word that goes without saying."""


_RULES = {
    "show": "rules:ShowRules",
    "set": "rules:set_",
    "load": "rules:load",
    "export": "rules:ExportRules",
    "weapons": "rules:ListWeapons",
}
_BOOK = {"show": "book:ShowBook", "load": "book:load", "export": "book:ExportBook"}
_SESSION = {"start": "sessions:start_session", "end": "sessions:end_session"}
_FIGHT = {"start": "sessions:start_fight", "end": "sessions:end_fight"}

SECTIONS: dict[str, dict[str, Entry]] = {
    "Setup": {
        "serve": Entry("scripts:Serve", "Open the screen in a browser", "serve"),
        "demo": Entry("scripts:Demo", "See a made-up campaign", "demo"),
        "init": Entry("rules:NewCampaign", "Start a campaign", 'init "Caves of Chaos"'),
        "shell": Entry("scripts:Shell", "Type commands at a prompt", "shell"),
        "run": Entry("scripts:Run", "Play a file of commands", "run evening.txt"),
        "session": Entry(_SESSION, "Start or end an evening", "session end"),
        "rules": Entry(_RULES, "Show or change the rules", "rules set disarm=off"),
        "book": Entry(_BOOK, "Monsters, spells and items", "book ghoul", usual="show"),
        "plan": Entry("plans:plan", "Prepare a room", "plan crypt ghouls --count 3"),
    },
    "People": {
        "add": Entry("combatants:add", "Bring someone in", 'add orc --count 3 "AC 6, HD 1"'),
        "meet": Entry("meeting:meet", "Bring in monsters by name", "meet ghouls --count 3"),
        "wield": Entry("combatants:wield", "Change weapons", "wield brom mace --offhand shield"),
        "set": Entry("combatants:set_", "Change a sheet, by ruling", "set brom level=4 max_hp=24"),
        "leave": Entry("combatants:leave", "Send off stage", "leave o1-2 --as fled"),
        "enter": Entry("combatants:enter", "Bring back on stage", "enter sly"),
    },
    "Fighting": {
        "fight": Entry(_FIGHT, "Start or end a fight", 'fight start "Orc den"'),
        "surprise": Entry("exploring:surprise", "Roll for surprise", "surprise"),
        "round": Entry("combat:round_", "Roll for the next round", "round 5 2"),
        "attack": Entry("combat:attack", "Make an attack", "attack brom o1 17 4"),
        "then": Entry("combat:then", "Choose after a hit", "then disarm 12"),
        "stance": Entry("combat:stance", "Use two weapons so", "stance sly defensive"),
        "drop": Entry("combat:drop", "Let a weapon fall", "drop brom"),
        "pickup": Entry("combat:pickup", "Fetch a dropped weapon", "pickup brom"),
        "morale": Entry("combat:morale", "Check morale", "morale foes 4 5"),
        "rally": Entry("combat:rally", "End a rout", "rally wat"),
    },
    "Effects": {
        "hurt": Entry("effects:hurt", "Damage from anything else", "hurt orc* 3d6 --save spells --half"),
        "heal": Entry("effects:heal", "Give back hit points", "heal brom 1d6+1 --magic"),
        "bandage": Entry("effects:bandage", "Stop the bleeding", "bandage brom"),
        "save": Entry("effects:save", "Make saving throws", "save brom death 14"),
        "mark": Entry("effects:mark", "Put a condition on", "mark o1-3 asleep --helpless"),
        "unmark": Entry("effects:unmark", "Take a condition off", "unmark o1 asleep"),
    },
    "Magic": {
        "turn": Entry("combat:turn", "Turn the undead", "turn odo foes"),
        "cast": Entry("spells:cast", "Cast a spell", "cast mira sleep orcs"),
        "prepare": Entry("spells:prepare", "Choose today's spells", "prepare mira sleep web"),
        "use": Entry("things:use", "Use a power or an item", "use dragon breath party"),
    },
    "Exploring": {
        "explore": Entry("exploring:explore", "Go on for some turns", "explore 3"),
        "light": Entry("exploring:light", "Light a torch or lantern", "light brom torch"),
        "react": Entry("exploring:react", "Roll a reaction", "react orcs --by sly"),
        "rest": Entry("exploring:rest", "Rest a turn, night or days", "rest night"),
        "wait": Entry("effects:wait", "Let time pass", "wait 2 turns"),
        "give": Entry("things:give", "Count or hand over things", "give sly 20 arrows"),
    },
    "Rewards": {
        "award": Entry("experience:award", "Share out XP and gold", "award --gp 1200"),
        "level": Entry("experience:level", "Go up a level", "level brom"),
        "tally": Entry("notes:tally", "Keep any running total", "tally party xp 300 --split"),
    },
    "Anytime": {
        "status": Entry("looks:Status", "Who stands how", "status"),
        "odds": Entry("looks:Odds", "A blow's exact chances", "odds brom o1"),
        "log": Entry("looks:Log", "What has happened", "log --last 10"),
        "roll": Entry("notes:roll", "Roll any dice", "roll 2d6×10"),
        "note": Entry("notes:note", "Write a note to yourself", "note the priest is lying"),
        "tell": Entry("notes:tell", "Tell the players", "tell the door is barred"),
        "undo": Entry("corrections:Undo", "Take back an action", "undo"),
        "redo": Entry("corrections:Redo", "Take back an undo", "redo"),
    },
    "Disputes": {
        "explain": Entry("looks:Explain", "Why it went as it did", "explain 7"),
        "replay": Entry("looks:Replay", "A fight, step by step", "replay --fight 2"),
        "amend": Entry("corrections:Amend", "Put an old action right", "amend 7 -d damage=2 --yes"),
        "audit": Entry("audit:Audit", "Decide it all again", "audit"),
    },
    "Afterwards": {
        "report": Entry("statistics:Report", "The story, for the players", "report -o evening.html"),
        "stats": Entry("statistics:Stats", "How often things happen", "stats --per weapon"),
        "luck": Entry("statistics:Luck", "Who rolled well", "luck --who ada"),
        "sql": Entry("statistics:Sql", "Ask your own question", 'sql "FROM attempts LIMIT 5"'),
        "duel": Entry("duel:Duel", "One against one, exactly", "duel brom o1"),
        "simulate": Entry("simulate:Simulate", "Play a fight many times", "simulate --tactic party=disarm"),
        "balance": Entry("balance:Balance", "Which weapons and tricks pay", "balance -o balance.html"),
        "calibrate": Entry("calibrate:Calibrate", "Tune random breakage", "calibrate --one-in 500"),
    },
    "Files": {
        "backup": Entry("backups:Backup", "Copy the campaign", "backup"),
        "restore": Entry("backups:Restore", "Go back to a backup", "restore"),
        "verify": Entry("audit:Verify", "Check the file", "verify"),
        "export": Entry("backups:Export", "Write the log or its tables", "export -o attacks.csv"),
        "import": Entry("backups:Import", "Rebuild an exported log", "import saved.jsonl"),
    },
}
"""No title is also a command, so that `help` can take either."""
ENTRIES = {name: entry for section in SECTIONS.values() for name, entry in section.items()}

COMMONEST = {
    "meet ghouls --count 3": "Bring in monsters from the book",
    "r 5 2": "Next round: the party rolled 5, the foes 2",
    "a brom g1 17 4": "Brom attacks ghoul1: 17 to hit, 4 damage",
    "h brom 1d6": "Hurt Brom. Affray rolls any dice you leave out",
    "explore 3": "Go on for three turns",
    "s": "Status: who stands how",
    "u": "Undo the last action",
}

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
    "spell sleep charm bless": "A spell is a `cast`: cast mira sleep orcs",
    "damage kill": "Damage that is not an attack is a `hurt`: hurt brom 4",
    "hit miss shoot throw disarm break": "That is part of an `attack`: attack brom o1 17 4",
}
"""Words that a GM may well try, and where to find what was meant."""
