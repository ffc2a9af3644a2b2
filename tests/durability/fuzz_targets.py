"""Generates endless mutated input for each of our parsers, with the function that reads it."""

import hashlib
import re
import tempfile
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from ledger.app.use_cases.importing import load
from ledger.core.dice_supply import DiceSupply
from ledger.core.knowledge import Knowledge
from ledger.declaring.requests import Play
from ledger.dice.formula import throw
from ledger.dice.notation import parse, tidy
from ledger.dice.tool import seeded
from ledger.game.book import LoadBook
from ledger.game.combatants.add import Add, try_adding
from ledger.game.deciding import decide
from ledger.game.domain import GAME
from ledger.game.rulebooks import Init
from ledger.grammar.parsing import parse_line
from ledger.kernel.events import Declared, Remarks
from ledger.kernel.fold import apply
from ledger.kernel.log import Log
from ledger.kernel.records import Record, Version
from ledger.kernel.refusal import Refusal
from ledger.kernel.sqlite.database import Database
from ledger.model.rulings import Face
from ledger.model.state import State
from ledger.queries import status
from ledger.queries.audience.public_transitions import public_transition
from ledger.queries.book import all_entries, look_up
from ledger.queries.narration.actions import tell
from ledger.readers.book.bringing import read_newcomers
from ledger.readers.files import rule_files
from ledger.readers.files.books import loading, toml_books
from ledger.readers.files.rosters import roster_in
from ledger.readers.words.splitting import line_of
from ledger.store.migrate import upgrade
from ledger.text.layout import laid_out
from tests.durability.mutation import mutated, saved
from tests.support import gm
from tests.support.players import FOES, PARTY, any_line
from tests.support.table import Table

DICE = ["1d6", "2d6+1", "d%", "4d6kh3", "2d20kl + 4 + -1", "1d8!", "(1d4+1)×10", "2-8", "3–18+2"]
STAT_LINES = [
    "AC 4 [15], HD 3** (13hp), Att [2 × hoof (1d4), 1 × horn (1d8 + poison)] or breath, THAC0 17 [+2], ML 7, XP 1,250",
    "AC 7; MV 9; HD 1–1; hp 3, 4; #AT 2 claws/1 bite; D 1-3/1-3/2-5; Save F2; SV D12 W13 P14 B15 S16 (2)",
    "HD ½ hp 1d4 AC 5 1d4/1d6 + 1d4 *acid* or 8×*sting* NM MV 6 AB +2",
    "Eels (Armour Class: 13 [6]; Hit Dice: 2 + 1; Attacks: 1 x sword (1d8 or by weapon); Morale: 9)",
]
PASTED = """\
Bog hag: AC 6, HD 3*, Att 2 x claw (1d4 + paralysis), ML 9; Special: immune to sleep
Ghast: like ghoul, AC 4, HD 4*

Mire hound
Armour Class: 7 [12]
Hit Dice: 2
Attacks: 1 bite or breath
Damage: 1-6 + poison
No. Appearing: 1-6 (2-8)
Special: poison, onset 1d4 turns, save +2; breath: fire, damage equal to hp, 3 a day

## Fen troll
**AC** 4 [15], **HD** 6+3* (30hp), **Att** 2 × talon (1d6), 1 × bite (1d10), **THAC0** 13 [+6], **ML** 10 (8)
- **Regeneration:** regenerates 3 after 3 rounds, not fire or acid, rises in 2d6 rounds

Lesser things
| Name | AC | HD | Attacks | Damage |
|---|---|---|---|---|
| Leech | 7 | 1/2 | 1 bite | 1d3 |
"""
SHEETS = [
    'Name,Stats,Like,Notes\nbog hag,"AC 6, HD 3*, Att 2 x claw (1d4 + paralysis)",,cackles\nghast,AC 4,ghoul,\n',
    "Marsh\nMonster,AC,HD,Stars,HP,Attacks,Damage,THAC0,Move,Save,Morale,XP,Appearing,Special,Immune,Harmed only by\n"
    "shade,5,3+1,2,14,2 claws/1 bite,1d3/1d3/1d6,16,90 (30),F3,12,100,1d6 (1d8),energy drain,cold,silver or magic\n",
    "Name,AAC,HD,Death,Wands,Paralysis,Breath,Spells,Traits\neel,13,1-1,12,13,14,15,16,undead\n",
]
TOML = [
    '[monsters]\n"bog hag" = "AC 6, HD 3*, Att 2 x claw (1d4 + paralysis), ML 9; Special: immune to sleep"\n'
    'ghast = { like = "ghoul", stats = "AC 4, HD 4*" }\n[monsters.chief]\nlike = "orc"\nstats = """\nHD 4\nhp 15"""\n',
    '[spells]\nlance = "magic-user 2; 1d6 a level cold damage; save against spells for half"\n'
    'doze = { like = "sleep", stats = "magic-user 3; 4d8 HD, none above 6 HD" }\n'
    '[items]\ndraught = "heals 1 a round for 1 turn"\n',
    '[wandering]\n"level 1" = "1-2: 1d6 goblins; 3: ghoul; 4-6: giant rats"\nfen = [\n"2d4 orcs",\n"a cold wind",\n]\n',
]


def carried_out(state, command, typed=(), remarks=Remarks(), action=99):  # noqa: B008
    """Decide, store and narrate a command, since whatever a parser accepts must survive all three."""
    decision = decide(state, command, DiceSupply("1", typed, tool=seeded("1", str(action))), action, remarks)
    declared = Declared("", command, remarks, (action,), 1)
    for event in (declared, *decision.events):
        GAME.codec.decode(GAME.codec.encode(Record(1, 1, 1, True, "", "", event)))
    step = apply(GAME, state, Version(action, 1, "", declared, decision.events))
    for seen in (step, public_transition(Knowledge(step.after.secrets), step)):
        tell(seen)
        list(laid_out(status.screen(seen.after)))
    return step.after


def played(state, line, action=99):
    request, name, *_ = parse_line(line)
    if not isinstance(request, Play) or name == "load" or "--from" in line.lower():
        return state
    command, typed, _ = request.resolve(state)
    return carried_out(state, command, typed, request.remarks, action)


def dice(random):
    while True:
        text = mutated(DICE, random)
        yield text, lambda text: throw(parse(tidy(text)), lambda sides: Face(sides, random.randint(1, sides), "tool"))


def stat_lines(random):
    state = Table(given="add y --hp 50").state

    def read(text):
        fields = random.choice([[], [], [("wield", "spear")], [("hp", "9")]])
        played(carried_out(state, Add(tuple(read_newcomers(state, "x", None, text, fields, [])))), "attack x y", 100)

    while True:
        yield mutated(STAT_LINES, random), read


def script_lines(random):
    written = [
        line
        for path in [gm.EXAMPLE, *(gm.ROOT / "tests" / "cases").glob("*/*.txt")]
        for line in path.read_text("utf-8").split("\n")
    ]
    written = [line for line in written if line[:1] not in ("", "#")]
    olde = [line for line in written if "--brawn" in line]
    for action in count(100):
        if action % 100 == 0:
            rules = random.choice(["house", "house", "odd-renaissance", "olde"])
            state = Table(rules).state
            for number, line in enumerate(olde if rules == "olde" else [*PARTY, FOES[0]], 2):
                with suppress(Refusal):
                    state = played(state, line, number)

        def play(line, action=action):
            nonlocal state
            if line.strip()[:1] not in ("", "#"):
                state = played(state, line.strip(), action)

        likely = any_line(state, random) if rules != "olde" else random.choice(written)
        yield likely if random.random() < 0.2 else mutated([likely, likely, random.choice(written)], random), play


def rosters(random):
    state, clean = Table().state, (gm.ROOT / "examples" / "party.csv").read_text("utf-8")
    corpus = [clean, clean.replace(",", ";"), f'Foes\nName\tCount\tStats\tTraits\nimp\t2\t"{STAT_LINES[0]}"\tundead\n']
    while True:
        yield (
            mutated(corpus, random),
            lambda text: carried_out(state, Add(tuple(roster_in(state, saved(text, random), "x", [], [], try_adding)))),
        )


def rules_files(random):
    corpus = [(gm.ROOT / "examples" / "house-rules.toml").read_text("utf-8")] * 6
    corpus += [
        'extends = "olde"\n[weapons.club]\ndamage = "1d8"\n[stats.9]\ncheck = "2d6"\n[attacks.wild]\npoints = 4\n'
    ] * 2
    corpus.append(rule_files.export(Table().state.rules, whole=True))

    def read(text):
        rules = rule_files.read(saved(text, random), "x")
        state = carried_out(State(), Init("x", rules))
        sheet = "--brawn 9 --finesse 9 --wield club" if rules.preset == "olde" else "--class fighter --wield sword"
        for action, line in enumerate([f"add a --hp 9 {sheet}", f"add b --hp 9 {sheet}", "round", "attack a b 18"], 2):
            with suppress(Refusal):
                state = played(state, line, action)

    while True:
        yield mutated(corpus, random), read


def stat_blocks(random):
    """Yield stat blocks to be read as `meet` reads them, with their powers."""
    state, blocks = Table(given="add y --hp 50").state, [block.partition("\n")[2] for block in PASTED.split("\n\n")[1:]]
    built_in = [entry.text for entry in all_entries(state) if entry.section == "monsters"]

    def read(text):
        after = played(state, line_of(["meet", "x", "--count", "1", "--as", "x", "--", text]))
        played(after, "attack x y", 100)

    while True:
        yield mutated(random.choice([STAT_LINES, blocks, built_in]), random), read


def _books(random, name, corpus):
    """Yield books to load. Any that loads must also be shown, survive an export, and be put to use."""
    state = Table(given="add y --class cleric --level 9 --hp 50").state

    def read(text):
        loaded, rooms = loading.read(state, saved(text, random), name, [], try_adding)
        after = carried_out(state, LoadBook(loaded, rooms))
        if not loaded:
            return
        entry = random.choice(loaded)
        list(laid_out(look_up(after, entry.name)[1]))
        again = [each.entry for each in toml_books.read(toml_books.export(loaded))]
        assert set(again) == {replace(each, figures=None) for each in loaded}
        use = {
            "monsters": ["meet", entry.name],
            "spells": ["cast", "y", entry.name, "y", "--scroll"],
            "items": ["use", "y", entry.name],
            "wandering": ["explore", "9", "--table", entry.name],
        }
        with suppress(Refusal):
            played(after, line_of(use[entry.section]), 100)

    while True:
        yield mutated(corpus, random), read


def toml_files(random):
    entries = all_entries(Table().state)
    magic = [entry for entry in entries if entry.section != "monsters" and not entry.like]
    return _books(random, "x.toml", [*TOML * 20, *(toml_books.export([entry]) for entry in magic)])


def spreadsheet_files(random):
    return _books(random, "x.csv", [*SHEETS, *(each.replace(",", mark) for each in SHEETS for mark in ";\t")])


def pasted_files(random):
    return _books(random, "x.txt", [PASTED, *PASTED.split("\n\n")])


def imports(random):
    with tempfile.TemporaryDirectory() as folder, ExitStack() as opened:
        source = gm.GM(Path(folder, "x.affray"))
        source.play("init\nadd a --hp 9 --wield sword\nadd b --hp 9\nround\nattack a b 19 6\nhurt a 1\nundo")
        source("amend 5 -d damage=2 --yes")
        source(["export", "-o", Path(folder, "x.jsonl")])
        lines = Path(folder, "x.jsonl").read_text("utf-8").split("\n")[:-1]

        def read(text):
            with suppress(InterruptedError), log.writing():
                load(log, text.encode("utf-8", "replace").split(b"\n"), "x")
                raise InterruptedError

        Path(folder, "empty.affray").touch()
        log = Log(Database(Path(folder, "empty.affray")), GAME)
        opened.callback(log.database.close)
        upgrade(log.database)
        while True:
            changed, at = list(lines), random.randrange(len(lines))
            changed[at : at + 1] = random.choice([[mutated([lines[at]], random)]] * 8 + [[], [random.choice(lines)]])
            yield "\n".join(rehashed(changed) if random.random() < 0.7 else changed), read


def rehashed(lines):
    """Return the lines with valid hashes, so that the mutation gets past the chain to the checks behind it."""
    previous = ""
    for line in lines:
        if found := re.fullmatch(r'\{"hash":"\w*","body":(.*?)(,"last":true)?\}', line, re.DOTALL):
            previous = hashlib.sha256((previous + found[1]).encode("utf-8", "replace")).hexdigest()
            line = f'{{"hash":"{previous}","body":{found[1]}{found[2] or ""}}}'
        yield line


BOOK_READERS = (stat_blocks, toml_files, spreadsheet_files, pasted_files)
TARGETS = {
    each.__name__: each for each in (dice, stat_lines, script_lines, rosters, rules_files, imports, *BOOK_READERS)
}
