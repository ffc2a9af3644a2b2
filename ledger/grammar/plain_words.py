"""Rewords help and refusals for the screen, where there are boxes and buttons in place of options and commands.

Each text is written once, for the terminal. Its `commands`, --options and PLACEHOLDERS are read here as markup.
"""

import re

from ledger.grammar.index import ENTRIES

_LABELS = {
    **{name: name.upper() for name in ("hp", "xp", "hd", "ac", "thac0", "str", "dex", "int", "wis", "con", "cha")},
    "aac": "Ascending AC",
    "ac-mod": "AC modifier",
    "appearing": "Number appearing",
    "armor": "Armour",
    "damage-mod": "Damage modifier",
    "each-round": "Damage each round",
    "each-round-heal": "Healing each round",
    "earned": "XP so far",
    "field=value": "Change",
    "foes-speed": "The foes' speed",
    "gp": "Gold",
    "grep": "Mentions",
    "key=value": "Change",
    "maneuver-mod": "Manoeuvre modifier",
    "max-hp": "Most HP",
    "mod": "Modifier",
    "n": "How many",
    "names": "Who",
    "night|n days": "How long",
    "no-book": "Not from the book",
    "offhand": "Off hand",
    "power|item": "Power or thing",
    "save-mod": "Save modifier",
    "words": "Name",
}
"""The label of each field whose name is not a plain word."""

_TITLES = {
    "add": "Add someone",
    "book drop": "Remove from the book",
    "book edit": "Change an entry",
    "book load": "Add your own",
    "enter": "Bring back",
    "fight end": "End the fight",
    "fight start": "Start a fight",
    "init": "Begin",
    "leave": "Send off",
    "level": "Go up a level",
    "meet": "Meet monsters",
    "pickup": "Pick up",
    "react": "Reaction",
    "rest night": "Sleep",
    "round": "Next round",
    "session end": "End the session",
    "session start": "Start a session",
    "set": "Edit",
    "then": "After a hit",
    "unmark": "End",
}
"""The title of each command whose name is not what its button says."""

_PAGES = {
    "Table": "status odds",
    "Prep": "plan book",
    "Log": "log explain replay amend",
    "Numbers": "stats luck duel simulate balance calibrate",
    "Report": "report backup",
    "Rules": "rules try",
}
_PAGE_OF = {command: f"the {page} page" for page, commands in _PAGES.items() for command in commands.split()}
_TERMINAL_ONLY = ("demo", "restore", "run", "serve", "shell", "export", "import", "sql", "audit", "verify")

_COMMAND = "|".join(ENTRIES)
_PLACEHOLDER = (
    r"\b(?:N|NAMES?|TARGETS?|ATTACKERS|WEAPON|AMOUNT|ITEM|SPELL|FILE|TEXT|WORDS|KEY=VALUE|COMMAND|LATER|MV)\b"
)
_OPTION = r"(?<![\w-])--[a-z][a-z0-9-]*"
_MARKUP = re.compile(
    rf"""(?P<users_words>"[^"]*")
    | `(?P<code>[^`]*)`
    | (?P<lead>\b(?:[Tt]ype|with|use|See))?:\ (?P<line>(?:{_COMMAND})\b(?:"[^"]*"|[^."]|\.(?!\s|$))*)
    | \ \((?P<aside>(?:{_COMMAND})\ [^()]*(?:{_OPTION}|{_PLACEHOLDER})[^()]*)\)
    | (?:'-\w'\ /\ )?'?(?P<option>{_OPTION})'?(?:\ {_PLACEHOLDER})?
    | (?<=\ )'\[?(?P<argument>[A-Z][A-Z_=|]*)\b[^']*'
    | (?P<some>\bN)(?=\ [a-z]+s\b)
    | (?P<folders>(?<![^\s(])(?:[A-Z]:\\|/)(?:[^\s/\\]+[/\\])+)""",
    re.VERBOSE,
)
_SYNTAX = re.compile(f"{_OPTION}|{_PLACEHOLDER}")
_SENTENCE = re.compile(r'(?:"[^"\n]*"|[^\n])+?(?:[.?](?=\s|$)|$)\s*|\n', re.MULTILINE)
_FOR_TYPISTS = re.compile(rf"--force|--help|(?<!\S)-[a-z]\b|^For example: (?:{_COMMAND}|--)")
_QUOTED = re.compile(r'"[^"]*"|“[^”]*”')


def label_of(name: str) -> str:
    """Return the label of a form's field."""
    return _LABELS.get(name) or re.sub(r"[-_]", " ", name).capitalize()


def title_of(command: str) -> str:
    """Return what the screen calls a command."""
    return _TITLES.get(command) or command.capitalize()


def for_the_screen(text: str) -> str:
    """Return a help text, a hint or a note in the screen's words, without any sentence that only a typist could use."""
    kept = (each for each in _SENTENCE.findall(text) if not _FOR_TYPISTS.search(_QUOTED.sub("", each)))
    return "".join(map(_reworded, kept)).strip()


def cause_for_the_screen(text: str) -> str:
    """Return a refusal's cause in the screen's words. None of it is left out."""
    return "".join(map(_reworded, _SENTENCE.findall(text))).strip()


def _reworded(sentence: str) -> str:
    text = _MARKUP.sub(_in_plain_words, sentence)
    if text != sentence:
        text = re.sub(r"\b([Tt])ype (?=“|the \w+ page)", lambda found: "Use " if found[1] == "T" else "use ", text)
        text = re.sub(r"\bwith (?=the \w+ page)", "on ", text)
    return text[:1].upper() + text[1:] if sentence.startswith("`") else text


def _in_plain_words(found: re.Match[str]) -> str:
    if found["code"] is not None:
        return _place_of(found["code"])
    if found["line"]:
        is_to_be_typed = found["lead"] or found.string.startswith("To ") or _SYNTAX.search(found["line"])
        stop = "." if found.end() == len(found.string) else ""
        return f"{found['lead'] or ', use'} {_place_of(found['line'])}{stop}" if is_to_be_typed else found[0]
    if found["aside"]:
        return f" (with {_place_of(found['aside'])})"
    if name := found["option"] or found["argument"]:
        return f"“{label_of(name.removeprefix('--').lower())}”"
    if found["some"]:
        return "some"
    return "" if found["folders"] else found[0]


def _place_of(line: str) -> str:
    """Return the button or the page that does what a line does, with the boxes that stand for its options."""
    words = line.removeprefix("affray").split()
    boxes = ", ".join(label_of(word[2:]) for word in re.findall(_OPTION, line))
    if not words or words[0] in _TERMINAL_ONLY:
        return f"“{' '.join(['affray', *words])}” (in a terminal)"
    if words[0] in _PAGE_OF:
        return _PAGE_OF[words[0]]
    if words[0] not in ENTRIES:
        return f"“{boxes or line}”"
    both = " ".join(words[:2])
    is_in_two_words = both in (*ENTRIES[words[0]].declared, *_TITLES) or (words[0] == "then" and len(words) == 2)
    title = title_of(both.removeprefix("then ") if is_in_two_words else words[0])
    return f"“{title} › {boxes}”" if boxes else f"“{title}”"
