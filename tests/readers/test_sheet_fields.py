import pytest


@pytest.mark.parametrize(
    "text", ["Fighter 3", "fighter3", "F3", "Fighter (3)", "Fighter, level 3", "Level 3 Fighter", "3rd-level fighter"]
)
def test_a_class_may_bring_its_level(duel, text):
    assert "fighter 3," in duel(["add", "Ann", "--class", text, "--hp", "9"])
    duel("add Bob --class thief --hp 4")
    duel(["set", "bob", f"class={text}"])
    assert "fighter 3" in duel("status bob")


@pytest.mark.parametrize("text", ["Fighter 3/Thief 2", "Fighter 3-4", "Fighter 2.5", "Fighter 999", "3"])
def test_a_class_with_no_one_level_is_refused(duel, text):
    duel.refused(["add", "Ann", "--class", text])


@pytest.mark.parametrize("text", ["12/20", "12 / 20", "12 of 20"])
def test_hp_may_bring_its_maximum(duel, text):
    duel(["add", "Ann", "--hp", text])
    duel(["set", "orc", f"hp={text}"])
    assert [(one["hp"], one["max_hp"]) for one in map(duel.status, ["ann", "orc"])] == [(12, 20)] * 2


@pytest.mark.parametrize("line", ["add Ann --hp 20/12", "set orc hp=20/12"])
def test_hp_above_its_maximum_is_refused(duel, line):
    assert "max_hp of 12, hp cannot be 20" in duel.refused(line)
