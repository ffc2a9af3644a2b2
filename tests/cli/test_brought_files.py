"""Workbooks, wandering tables, keyed rooms and formats that are not read. All the files are made up."""

import datetime
import io
import zipfile

import pytest
from openpyxl import Workbook

from tests.support.gm import GM

KEY = """THE MILL

Wandering monsters (d4)
1. 1d6 orcs
2-4. Rat, Giant (2d6)

1. PORCH. It holds 6 kobold guards (AC 7, HD 1/2, hp
3 each, #AT 1, D 1-4, ML 6). They doze by statues of 2 goblins.

2. STORE. 3 ghouls and a wight lurk here. The shelves hold:
1. Turnips
2. Rope

3. Old well. 3 goblin skulls lie in it.

Room 4: Shrine
Bodyguards: AC 5, HD 2, hp 9, 8, #AT 1, D 1-8
- 2 skeletons (hp 4, 6) guard a chest.

NEW MONSTERS
Mill hag: AC 5, HD 3
"""


@pytest.fixture
def gm(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    gm = GM(tmp_path / "caves.affray")
    gm("init --rules bx")
    return gm


def saved(gm, name, contents):
    (gm.path.parent / name).write_bytes(contents.encode() if isinstance(contents, str) else contents)
    return name


def workbook(gm, change=lambda book: None, **sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    change(book)
    book.save(gm.path.parent / "ours.xlsx")
    return "ours.xlsx"


def told(gm, line):
    """Return what a command prints, with its notes."""
    result = gm.call(line)
    assert result.status == 0, result.err
    return result.out + result.err


def on_stage(gm):
    return [(one["name"], one["hp"]) for one in gm.json("status")["combatants"]]


def test_a_key_becomes_rooms_with_their_monsters_numbers_and_text(gm):
    said = told(gm, f"book load {saved(gm, 'key.txt', KEY)}")
    assert "Into the book: Wandering monsters and Mill hag" in said
    assert "Planned for 1. Porch: note: It holds 6 kobold guards. They doze by statues of 2 goblins." in said
    assert "Planned for 2. Store: 3 × ghouls\n    Planned for 2. Store: wight\n" in said
    assert "Planned for 2. Store: note: 2. Rope" in said
    assert '1. Porch: "2 goblins" is kept only as text' in said
    assert '3. Old well: "3 goblin" is kept only as text' in said
    gm("meet shrine")
    gm("meet 1")
    guards = [(f"kobold guard{number}", 3) for number in range(1, 7)]
    assert {*on_stage(gm)} == {("Bodyguard1", 9), ("Bodyguard2", 8), ("skeleton1", 4), ("skeleton2", 6), *guards}


def test_loading_a_key_again_replaces_only_the_rooms_that_changed(gm):
    gm(f"book load {saved(gm, 'key.txt', KEY)}")
    gm("meet porch")
    said = told(gm, f"book load {saved(gm, 'key.txt', KEY.replace('3 ghouls', '2 ghouls'))}")
    assert "In place of what was planned: 2. Store." in said
    assert "Planned for 1. Porch" not in said
    assert "--count 3" not in gm("plan store")


def test_a_fault_in_one_room_plans_none(gm):
    assert "line 7: 1. Porch" in gm.refused(f"book load {saved(gm, 'key.txt', KEY.replace('HD 1/2', 'HD many'))}")


def test_a_numbered_list_of_monsters_is_no_key(gm):
    text = "1. Bog hag: AC 6, HD 3\n2. Mire hound (AC 7, HD 2)\n\n3. Wisp\nAC 2\nHD 1\nSpells:\n1. Light\n2. Sleep"
    said = told(gm, f"book load {saved(gm, 'list.txt', text)}")
    assert "Bog hag, Mire hound and Wisp" in said
    assert "Planned" not in said


@pytest.mark.parametrize(
    ("row", "line"),
    [
        ("Beetle, Tiger (1d4)", 'meet "tiger beetle" --count 1d4'),
        ("Lycanthrope, Werewolf (1d6)", "meet werewolf --count 1d6"),
        ("Hydra 1d4+4HD (1)", "meet Hydra --count 1"),
        ("hellhound (3-7) (2d4)", "meet hellhound --count 2d4"),
        ("hydra (7)", 'meet "hydra (7)"'),
        ("orcs x3", "meet orcs --count 3"),
        ("orc (2d4) and ogre (1)", "meet orc --count 2d4, then meet ogre --count 1"),
        ("ghoul, hungry", "meet ghoul"),
        ("three orcs and an ogre", "meet orcs --count 3, then meet ogre"),
        ("A pair of ghouls", "meet ghouls --count 2"),
        ("Ten foot pit", ""),
        ("Shark, Tiger (1d4)", ""),
    ],
)
def test_a_wandering_row_keeps_its_monster_and_its_number(gm, row, line):
    gm("book load " + saved(gm, "w.toml", f'[wandering]\ncellar = "1: {row}; 2: wind"'))
    assert gm.json("book cellar")["entry"]["rows"]["1"].partition("Type: ")[2] == line


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("w.md", "## Level 1\n\n| d4 | Monster | No. |\n|---|---|---|\n| 1–3 | Orc | 1d6 |\n| 4 | Ghoul | 1 |"),
        ("w.md", "| Roll | Level 1 | Level 2 |\n|-|-|-|\n| 1-3 | Orc (1d6) | Ogre |\n| 4 | Ghoul (1) | Wight |"),
        ("w.csv", "Number,Monster,Roll,Table\n1d6,Orc,1-3,level 1\n1,Ghoul,4,level 1"),
        ("w.csv", "table;roll;monster;number\nlevel 1;1-3;Orc;1d6\n;4;Ghoul;1"),
    ],
)
def test_wandering_tables_in_a_grid(gm, name, text):
    gm(f"book load {saved(gm, name, text)}")
    rows = gm.json("book level 1")["entry"]["rows"]
    assert [row.partition("Type: meet ")[2] for row in rows.values()] == [*["Orc --count 1d6"] * 3, "Ghoul --count 1"]


def test_dice_in_a_stat_blocks_table_head_no_wandering_table(gm):
    gm("book load " + saved(gm, "hag.md", "# Fen hag\n\n| Damage | 1d10 |\n|---|---|\n| AC | 5 |\n| HD | 4 |"))
    assert "1d10" in gm("book fen hag")


def test_a_workbook_gives_monsters_and_tables_from_every_sheet(gm):
    name = workbook(
        gm,
        lambda book: book["Beasts"].merge_cells("B3:B4"),
        Cover=[["Ours"]],
        Beasts=[
            ["Beasts"],
            ["Name", "AC", "HD", "Attacks"],
            ["hag", 4.0, 3, "claw (1d4)\nbite (1d6)"],
            ["imp", None, 0.5],
        ],
        Cellar=[["d2", "Monster"], [1, "hag"], [2, "imp"]],
    )
    assert 'The sheet "Cover" has no table' in told(gm, f"book load {name}")
    assert "claw 1d4, bite 1d6" in gm("book hag")
    assert "HD ½, AC 4" in gm("book imp")
    assert "meet imp" in gm("book cellar")


def test_a_workbook_is_a_roster(gm):
    name = workbook(gm, Cover=[["Ours"]], Party=[["Name", "Class", "HP"], ["Brom", "fighter", 8.0]])
    assert 'The sheet "Cover" was left out' in told(gm, f"add --from {name}")
    assert on_stage(gm) == [("Brom", 8)]


@pytest.mark.parametrize("command", ["book load", "add --from"])
@pytest.mark.parametrize(
    ("cell", "why"),
    [(datetime.date(2026, 1, 6), "which is a date"), ("=1+1", 'C2 of "One" is a formula'), ("#REF!", "is #REF!")],
)
def test_a_cell_whose_figure_is_lost_is_refused(gm, command, cell, why):
    assert why in gm.refused(f"{command} {workbook(gm, One=[['Name', 'HD', 'Damage'], ['hag', 3, cell]])}")


def zipped(part, contents=b""):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(part, contents)
    return data.getvalue()


@pytest.mark.parametrize("command", ["book load", "add --from"])
@pytest.mark.parametrize(
    ("name", "contents", "why"),
    [
        ("a.xlsx", zipped("xl/workbook.xml", b" " * 6_000_000), "once it is unpacked"),
        ("a.xlsx", zipped("xl/workbook.xml"), "damaged Excel workbook"),
        ("a.docx", zipped("word/document.xml"), "a Word document"),
        ("a.pdf", b"%PDF-1.7", "a PDF"),
        ("a.txt", '[{"name": "hag", "ac": 5, "hd": 3}]', "is JSON"),
        ("a.html", "<p>hag: AC 5, HD 3</p>", "is HTML"),
    ],
    ids=["bomb", "damaged", "word", "pdf", "json", "html"],
)
def test_what_is_not_read_is_named(gm, command, name, contents, why):
    assert why in gm.refused(f"{command} {saved(gm, name, contents)}")
