from pathlib import Path

import pytest

PARTIES = {
    "cp1252": ["Zoë", "Søren", "Ælfric"],
    "cp1250": ["Łukasz", "Żaneta", "Jiří"],
    "cp1251": ["Борис", "Ольга", "Добрыня"],
    "mac-roman": ["Zoë", "Björn", "René"],
}


def roster(names):
    return "name,hp\n" + "".join(f"{name},5\n" for name in names)


def names_in(gm):
    return [one["name"] for one in gm.json("status")["combatants"]]


@pytest.fixture
def empty(gm):
    gm("init")
    return gm


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("names", [["Ann"], ["Zoë", "Łukasz", "Борис", "雪"]])
def test_unicode_is_read_and_all_but_utf_8_is_named(empty, encoding, names):
    Path("a.csv").write_bytes(roster(names).encode(encoding))
    said = empty.call("add --from a.csv").err
    assert said == "" if encoding.startswith("utf-8") else f"was read as {encoding}." in said
    assert names_in(empty) == names


@pytest.mark.parametrize(("before", "after"), [("BMX gang\n", ""), ("~{ab~} +AGE-\n", ""), ("", "\x1a")])
def test_ascii_is_never_taken_for_anything_else(empty, before, after):
    Path("a.csv").write_text(before + roster(["Ann"]) + after)
    assert empty.call("add --from a.csv").err == ""
    assert names_in(empty) == ["Ann"]


@pytest.mark.parametrize("encoding", PARTIES)
def test_a_code_page_is_detected_and_named(empty, encoding):
    Path("a.csv").write_bytes(roster(PARTIES[encoding]).encode(encoding))
    assert f"was read as {encoding}." in empty.call("add --from a.csv").err
    assert names_in(empty) == PARTIES[encoding]


@pytest.mark.parametrize(("encoding", "names"), [("cp1252", ["José", "Muñoz"]), ("mac-roman", ["Zoë"])])
def test_an_encoding_that_is_given_is_used_with_no_note(empty, encoding, names):
    Path("a.csv").write_bytes(roster(names).encode(encoding))
    assert empty.call(f"add --from a.csv --encoding {encoding}").err == ""
    assert names_in(empty) == names


@pytest.mark.parametrize("mark", [b"", b"\xef\xbb\xbf"])
@pytest.mark.parametrize("stray", [b"D\x92Arcy,5\n", b"Ren\xe9,5\n", b"\xa0", b"Ren\xc3"])
def test_utf_8_with_a_stray_byte_is_never_read_silently_and_its_line_can_be_found(empty, mark, stray):
    Path("a.csv").write_bytes(mark + roster(["Zoë"]).encode() + stray)
    assert "line 3" in empty.refused("add --from a.csv --encoding utf-8")
    assert "--encoding" in empty.call("add --from a.csv").err


@pytest.mark.parametrize(
    ("saved", "given", "said"),
    [
        ("cp1252", "klingon", 'no encoding "klingon"'),
        ("cp1252", "hex", 'no encoding "hex"'),
        ("cp1252", "utf-8", "line 2, is not text in utf-8"),
        ("utf-16", "cp1252", "not text in cp1252"),
    ],
)
def test_an_unknown_or_wrong_encoding_is_refused(empty, saved, given, said):
    Path("a.csv").write_bytes(roster(["Zoë"]).encode(saved))
    assert said in empty.refused(f"add --from a.csv --encoding {given}")


@pytest.mark.parametrize("line", ["run a.txt", "run -", "shell"])
def test_a_script_takes_an_encoding_and_notes_a_guess(empty, line):
    script = "add Łukasz --hp 4\n".encode("cp1250")
    Path("a.txt").write_bytes(script)
    assert "was read as" in empty.call(line, script).err
    empty("undo")
    assert "was read as" not in empty.call(f"{line} --encoding cp1250", script).err
    assert names_in(empty) == ["Łukasz"]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
def test_the_piped_shell_reads_utf_16(empty, encoding):
    assert empty.call("shell", "add Zoë --hp 4\r\nadd Ольга --hp 4\r\n".encode(encoding)).status == 0
    assert names_in(empty) == ["Zoë", "Ольга"]


@pytest.mark.parametrize("line", ["init --rules a.toml", "rules load a.toml"])
@pytest.mark.parametrize("option", ["", "--encoding cp1250"])
def test_a_rules_file_takes_an_encoding_and_notes_a_guess(gm, line, option):
    Path("a.toml").write_bytes('extends = "house"\n[weapons."pałka"]\nlike = "club"\n'.encode("cp1250"))
    if not line.startswith("init"):
        gm("init")
    assert ("was read as" in gm.call(f"{line} {option}").err) == (not option)
    assert not option or "pałka" in gm("rules weapons")


def test_colour_codes_in_a_key_lose_no_room(gm):
    Path("key.txt").write_text("1. Hall. 2 orcs.\n\n\x1b[1;32m2. Crypt.\x1b[0m 3 ghouls.\n\n3. Well. 4 goblins.\n")
    gm.play("init\nbook load key.txt")
    assert "ghoul3" in gm('meet "2. Crypt"')
