"""Fights under rules that are made up at random never crash, stay sane, and are told and ruled the same again."""

from contextlib import closing
from random import Random

import pytest

from ledger.app.app import App
from ledger.grammar.parsing import parse_line
from ledger.kernel.refusal import Refusal
from ledger.readers.words.splitting import line_of
from tests.random_play.refusals import check_it_hides_no_crash
from tests.support.random_rules import random_rule
from tests.support.sizes import sized

CASTS = {
    "house": [
        "add Brom --class fighter --level 4 --hp 14 --armor chain --helm --wield sword --offhand shield",
        'add Odo --class cleric --level 4 --hp 9 --armor "plate +1" --wield mace --carry sling',
        "meet orc --count 2 --wield spear",
        "meet ghoul",
        "meet troll --hp 9",
    ],
    "olde": [
        "add Brom --side party --brawn 9 --finesse 8 --hp 14 --wield club",
        "add Odo --side party --brawn 7 --finesse 9 --hp 9 --wield club",
        "add orc --count 2 --side foes --brawn 8 --finesse 7 --hp 7 --wield club",
    ],
}


def some_line(random, names, action):
    one, other = random.sample(names, 2)
    attack = f"attack {one} {other}"
    return random.choice(
        [
            *[attack] * 5,
            *(f"{attack} {words}" for words in ("20", "1", "hit", "--may a --may b", "--disarm", "hit --choose")),
            *(f"{verb} {one} {other}" for verb in ("odds", "odds --players")),
            *("round", "round", "then damage", "fight end", "surprise", "morale foes", "rest night", "wait 1 turn"),
            f"use {one} trick {other}",
            f"hurt {one} 1d6 --by {other}",
            f"heal {one} 1d8",
            f"save {one} spells",
            f"react {one} --by {other}",
            f"cast odo cure light wounds {one}",
            f'mark {one} luck --lasts "1 round"',
            f"set {one} hp=6 state=up",
            f"status {one}",
            f"explain {action}",
            f"explain {action} --players",
        ]
    )


@pytest.mark.parametrize("seed", range(sized(4, 400)))
def test_a_fight_under_random_rules(tmp_path, seed):
    random, preset = Random(seed), "olde" if seed % 6 == 5 else "house"
    with closing(App(str(tmp_path / "game.affray"), seed)) as app:

        def do(line):
            return app.do(parse_line(line).request)

        for line in (f"init --rules {preset}", *CASTS[preset]):
            do(line)
        for name in "abcdefgh":
            do(line_of(["rules", "add", name, "--rule", random_rule(random, app.state())]))
        names = [one.name for one in app.state().on_stage.values()]
        for _ in range(60):
            try:
                do(some_line(random, names, app.head().action))
            except Refusal as refusal:
                check_it_hides_no_crash(refusal)
            for one in app.state().on_stage.values():
                assert 0 <= one.hp <= one.sheet.max_hp
        if app.state().pending:
            do("undo")
        assert do("audit").ok
        for line in ("log --last 99", "log --last 99 --players", "rules show"):
            assert do(line).blocks
        do(line_of(["rules", "export", "-o", str(tmp_path / "ours.toml")]))
        before = app.state().rules
        do(f"rules load {preset}")
        do(line_of(["rules", "load", str(tmp_path / "ours.toml")]))
        assert app.state().rules.standing == before.standing
