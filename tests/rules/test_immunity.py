import pytest

from tests.support.duel import duel


def gets_through(trait, attacker, options=""):
    table = duel("bx", attacker, f"--trait {trait}")
    table.do(f"attack Ann Bob 19 --damage 3 {options}")
    return table["Bob"]["hp"] < 50


@pytest.mark.parametrize(
    ("weapon", "magic_only", "silver"),
    [
        ("sword", False, False),
        ("sword -1", False, False),
        ("sword +1", True, True),
        ("silver dagger", False, True),
        ("silver sword", False, True),
        ("long bow", False, False),
        ("long bow +1", True, True),
    ],
)
def test_magic_only_needs_a_plus_and_silver_also_lets_silver_through(weapon, magic_only, silver):
    assert [gets_through(trait, f'--wield "{weapon}"') for trait in ("magic-only", "silver")] == [magic_only, silver]


@pytest.mark.parametrize("trait", ["magic-only", "silver"])
class TestEitherWard:
    @pytest.mark.parametrize(("hd", "through"), [("4", False), ("4+3", False), ("5", True), ("6", True)])
    def test_natural_attacks_get_through_from_5_hd(self, trait, hd, through):
        assert gets_through(trait, f"--hd {hd} --damage 1d6") is through

    @pytest.mark.parametrize("own", ["magic-only", "silver"])
    def test_natural_attacks_of_another_such_creature_get_through(self, trait, own):
        assert gets_through(trait, f"--hd 1 --damage 1d6 --trait {own}")

    @pytest.mark.parametrize("attacker", ["--hd 9", "--trait magic-only"])
    def test_such_a_creatures_plain_weapon_does_not(self, trait, attacker):
        assert not gets_through(trait, f"{attacker} --wield sword")

    def test_a_heros_fist_is_not_a_natural_attack(self, trait):
        assert not gets_through(trait, "--class fighter --level 9")

    def test_a_spell_is_not_a_weapon(self, trait):
        table = duel("bx", bob=f"--trait {trait}")
        table.do("hurt Bob 6")
        assert table["Bob"]["hp"] == 44


@pytest.mark.parametrize(("main", "second"), [("sword +1", "dagger"), ("sword", "dagger +1")])
def test_each_of_two_weapons_needs_its_own_plus(main, second):
    table = duel("bx two_weapons=natural20", f'--wield "{main}" --offhand "{second}"', "--trait magic-only")
    table.do("attack Ann Bob 20 4")
    assert table["Bob"]["hp"] == 45
