"""Two logs that differ only in secrets give the players identical output.

The outputs are found in the grammar, the API and the routes, so a new one is covered as soon as it is declared.
"""

import inspect
import re
from contextlib import ExitStack, closing
from pathlib import Path

import click
import pytest

import affray
from analytics.statistics.groupings import GROUPINGS
from analytics.warehouse import loading
from ledger.kernel import event_store
from tests.support.phones import Phones
from tests.support.reference import verbs
from tests.support.screen import Served
from tests.support.sizes import sized
from tests.support.transcripts import RECEIPT
from tests.support.twins import episodes, new_twins
from tests.support.warehouses import loading_once
from tests.support.watching import Watcher

ACTIONS = sized(15, 70)
NAMES = ["brom", "odo", "z", "q", "orc", "spy", "stranger"]
NUMBERS = [str(number) for number in range(1, sized(70, 100))]


def values_for(param, names):
    """Return the values to try for a parameter. One that is not known here fails the test until it is."""
    if getattr(param, "is_flag", False):
        return [None]
    if isinstance(param.type, click.Choice):
        return param.type.choices
    return {
        **dict.fromkeys(["action", "at"], NUMBERS),
        **dict.fromkeys(["name", "who", "attacker", "target"], NAMES + names),
        **dict.fromkeys(["sessions", "fight", "round", "last", "cover", "times"], ("1", "2", "3")),
        **dict.fromkeys(["mod", "ac_mod", "damage_mod", "maneuver_mod", "defense_mod", "damage"], ("2",)),
        "per": ["weapon", ",".join(GROUPINGS)],
        "to": NUMBERS[::7],
        "grep": ["xyzzy", "zzyzx", "cursed", "undo"],
        "output": ["page.html", "page.md"],
        "changes": ["weight=heavier"],
        "using": ["claw", "rope", "breath"],
        "distance": ["short"],
        "kind": ["aimed"],
        "given": ["stunt", "into melee"],
        "chosen": ["shields-shall-be-splintered"],
    }[param.name]


def some(values, seed):
    """Return a part of a long list that differs for each seed, or all of it in a run of full size."""
    step = sized(9, 1) if len(values) > 6 else 1
    return values[seed % step :: step]


def lines_for_players(names, seed):
    """Give lines for each command that takes --players, or is theirs without --gm, varying each parameter in turn."""
    for name, verb in verbs():
        params = {param.name: param for param in verb.params if not getattr(param, "hidden", False)}
        if params.keys().isdisjoint({"players", "gm"}):
            continue
        varied = [param for key, param in params.items() if key not in ("players", "gm")]
        usual = {param: values_for(param, names)[-1] for param in varied if param.required}
        tried = (usual | {param: value} for param in varied for value in some(values_for(param, names), seed))
        for given in [usual, *tried]:
            words = [[param.opts[0]] * isinstance(param, click.Option) + [value] for param, value in given.items()]
            yield [*name.split(), *filter(None, sum(words, [])), *["--players"] * ("players" in params)]  # noqa: RUF017


def dumped(db):
    views = [name for (name,) in db.execute("SHOW TABLES").fetchall()]
    return {view: [row | {"played": None} for row in loading.fetch(db, f"FROM {view}").records()] for view in views}


def answer(campaign, line, players=True):
    try:
        return campaign.do(line, players=players)
    except affray.Refusal as refusal:
        return str(refusal)


def proposed(campaign, face):
    """Return the players' results of a newcomer's blow at a foe, which the GM takes and answers for."""
    is_olde = all(one.ac is None for one in campaign.state().combatants.values())
    figures = "--hp 9 --brawn 9 --finesse 7" if is_olde else "--hp 9 --no-book"
    campaign.do(f"add Page{face} {figures} --side party")
    campaign.do(f"add Dummy{face} {figures} --side foes")
    campaign.player(campaign.give_seat(f"Page{face}")).propose(f"attack Page{face} Dummy{face} {face}")
    results = [campaign.take(campaign.proposals()[-1].id, players=True)]
    results += [campaign.answer(each.question, "miss", players=True) for each in campaign.proposals() if each.question]
    assert results[-1].action
    return results


CALLS = {
    "take": lambda campaign: proposed(campaign, "miss"),
    "answer": lambda campaign: proposed(campaign, ""),
    "state": lambda campaign: campaign.state(players=True),
    "follow": lambda campaign: list(campaign.follow(after=0, players=True, timeout=0)),
    "connect": lambda campaign: dumped(campaign.connect(players=True)),
    "do": lambda campaign: (
        [
            answer(campaign, line)
            for name in NAMES
            for line in (
                f"attack brom {name} miss",
                f"attack {name} odo miss",
                f"roll d6 --by {name}",
                f"pickup {name}",
            )
        ]
        + [answer(campaign, f"dispute {number} not so --by hild") for number in NUMBERS[4::5]]
    ),
}


def shown_to_players(campaign, seed):
    shown = {}
    with loading_once():
        for line in map(" ".join, lines_for_players(list(campaign.state(players=True).combatants), seed)):
            result = answer(campaign, line, players=False)
            pages = [page.read_text(encoding="utf-8") + str(page.unlink()) for page in Path().glob("page.*")]
            shown[line] = re.sub(RECEIPT, "", "\n".join([str(result), *pages]))
    for name, method in inspect.getmembers(affray.Campaign, inspect.isfunction):
        if "players" in inspect.signature(method).parameters:
            shown[name] = CALLS[name](campaign)
    return shown


def sent_to_a_seat(twin):
    """Return all that a seat is sent as it opens what its panel offers, and attacks whoever may be there."""
    with closing(Phones(twin._app.path, ["Brom"])) as phones:
        phones.browse("Brom", most=1)
        for name in NAMES:
            if phones.propose("Brom", f"attack brom {name}").status == 200:
                phones.catch_up(name)
                phones.cancel("Brom")
        return phones.sent


def play_while_players_watch(twins, seed, rules):
    """Compare the twins' page and stream after every episode, and every route at the end."""
    with ExitStack() as stack:
        watchers = []
        for twin in twins:
            stack.callback((served := Served(twin._app.path)).stop)
            watchers.append(stack.enter_context(Watcher(served)))
        for lines in episodes(twins, seed, rules, ACTIONS):
            first, second = (each.catch_up() for each in watchers)
            assert first == second, lines
        for twin in twins:
            # So that there is a blow from the dark, whatever has been revealed or amended.
            figures = "--hp 9 --brawn 9 --finesse 7" if rules == "olde" else "--hp 9"
            twin.do(f"add Lurker {figures} --secret")
            # Any of the old party may be helpless by now, and so cannot be missed.
            twin.do(f"add Porter {figures} --side party")
            twin.do("attack lurker porter miss --force")
            # So that there is a recap.
            twin.do("hurt brom 0")
            twin.do("tell dawn")
            twin.do("session end")
        first, second = (each.everything() for each in watchers)
    assert first.keys() == second.keys()
    assert {first[path].status for path in ("/players", "/api/status", "/players/why/2", "/players/recap/1")} == {200}
    for path, sent in first.items():
        assert sent == second[path], path


@pytest.mark.parametrize(
    ("seed", "rules"), sized([(1, "house")], [(1, "house"), (2, "odd-renaissance"), (3, "olde"), (5, "olde")])
)
def test_players_cannot_tell_the_twins_apart(tmp_path, monkeypatch, seed, rules):
    # Each page replays from the last snapshot.
    monkeypatch.setattr(event_store, "SNAPSHOT_EVERY", sized(20, event_store.SNAPSHOT_EVERY))
    twins = new_twins(tmp_path, seed, rules)
    play_while_players_watch(twins, seed, rules)
    assert twins[0].do("log --all").text != twins[1].do("log --all").text
    first, second = (shown_to_players(twin, seed) for twin in twins)
    assert first.keys() == second.keys()
    assert {line.split()[0] for line in first} >= {"status", "odds", "log", "explain", "replay", "report", "follow"}
    assert "stats --per weapon --players" in first and any(line.startswith("luck --who ") for line in first)
    assert "something" in first["log --players"] and "STRUCK OUT" in first["log --all --players"]
    for line, output in first.items():
        assert output == second[line], line
    for one, other in zip(*map(sent_to_a_seat, twins), strict=True):
        assert one == other
