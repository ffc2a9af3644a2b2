import dataclasses
import shutil
from itertools import pairwise
from random import Random

import pytest

from ledger.app.app import App
from ledger.game.domain import GAME
from ledger.kernel import event_store, log
from ledger.kernel.history import History
from ledger.kernel.snapshots import Snapshot, worth_keeping
from ledger.kernel.taking_snapshots import snapshots_along
from tests.support.forgery import query
from tests.support.players import any_line, obey, play_campaign
from tests.support.sizes import sized

QUERIES = ["status", "log --last 5", "log --session 2", "explain 150", "status --at 170", "replay"]
QUERIES += ["log --who brom --last 2", "log --all --last 40", "log --all --fight 3", "explain 60"]


def corrected_often(gm, seed, share):
    """Play a campaign in which that share of the lines tried are corrections. Give its head after each action."""
    random, app, heads = Random(seed), App(str(gm.path), seed=seed), []
    obey(app, "init")
    while len(heads) < 70:
        old = random.randint(max(2, len(heads) - 12), len(heads) + 2)
        amendments = [
            f"amend {old} --void --yes",
            f"amend {old} --yes --before -- hurt brom 1",
            f"amend {old} --mod 9 --yes",
        ]
        line = (
            random.choice(["undo", "undo", "redo", "redo", "redo", *amendments])
            if random.random() < share
            else any_line(app.campaign.state(), random)
        )
        if obey(app, line):
            heads.append(app.campaign.log.head())
    assert {each.kind for each in app.campaign.history().corrections().values()} == {"undo", "redo", "amend"}
    return app.campaign, heads


@pytest.mark.parametrize("seed", range(sized(1, 2)))
def test_a_snapshot_plus_the_rest_is_the_full_replay_at_every_cut(gm, seed):
    played, heads = corrected_often(gm, seed, 0.6)
    store = played.log
    cuts = [Snapshot(head, History(store, head).state()) for head in heads]
    held = []
    for end in range(9, len(cuts), sized(18, 6)):
        for cut in cuts[: end + 1]:
            history = History(store, cuts[end].head)
            start = history.first_valid([cut])
            assert history.state(start) == cuts[end].state
            held.append(start is cut)
    assert 0.1 < sum(held) / len(held) < 1


@pytest.fixture(scope="module")
def _long_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("long") / "long.affray"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(event_store, "SNAPSHOT_EVERY", 30)
        play_campaign(path, 3, 1500)
    return path


@pytest.fixture
def long(gm, _long_file, monkeypatch):
    monkeypatch.setattr(event_store, "SNAPSHOT_EVERY", 30)
    # Every tenth action would also look at whether a backup is due.
    monkeypatch.setattr("ledger.app.automatic_backups.CHECK_EVERY", 1_000_000)
    shutil.copy(_long_file, gm.path)
    return gm


@pytest.fixture
def read(long, monkeypatch):
    """Record each range of `seq` that is read from the log."""
    stretches, records = [], log.Log.records
    monkeypatch.setattr(log.Log, "records", lambda self, *ends: stretches.append(range(*ends)) or records(self, *ends))
    return stretches


def began_after(read, seq):
    """Return True if all reading began after that event, apart from one read of the log's opening."""
    starts = [each.start for each in read]
    return min(filter(None, starts)) > seq and starts.count(0) == 1


@pytest.mark.parametrize(
    "harm",
    [
        "DELETE FROM snapshots",
        "UPDATE snapshots SET state = (SELECT state FROM snapshots ORDER BY seq LIMIT 1)",
        "UPDATE snapshots SET state = x'ff'",
        "UPDATE snapshots SET seq = seq + 100000",
        "UPDATE snapshots SET seq = seq - 1",
    ],
)
def test_a_damaged_cache_changes_no_output_and_is_rebuilt_without_a_word(long, harm):
    before = [long.call(query) for query in QUERIES]
    query(long.path, harm)
    assert [long.call(query) for query in QUERIES] == before
    assert long.call("note on").err == ""
    history = long.open().history()
    assert history.first_valid(history.stored_snapshots()).head == history.head
    assert [long.call(query) for query in QUERIES[-2:]] == before[-2:]


@pytest.mark.parametrize("emptied_by", ["deleting", "importing"])
def test_an_empty_cache_is_filled_all_along_the_log_with_true_states(long, emptied_by):
    long("amend 120 --before --yes -- tally brom gp 5")
    if emptied_by == "deleting":
        query(long.path, "DELETE FROM snapshots")
    else:
        long("export -o saved.jsonl")
        long.path.unlink()
        long("import saved.jsonl")
    long("note on")
    history = long.open().history()
    found = [*history.stored_snapshots()]
    assert len(found) > 2 and all(
        each.state == cold(history, each) and history.snapshot_is_valid(each) for each in found
    )
    actions = [*(each.head.action for each in found), 0]
    assert all(later - earlier <= 105 for later, earlier in pairwise(actions)), actions


def cold(history, snapshot):
    return [step for step in history.steps() if step.version.order_key <= (snapshot.head.action,)][-1].after


def test_snapshots_made_later_hold_only_while_they_are_true(gm, monkeypatch):
    monkeypatch.setattr("ledger.kernel.taking_snapshots._REFILL_EVERY", 3)
    played, heads = corrected_often(gm, 0, 0.5)
    held = []
    for made in range(12, len(heads), 18):
        for start in snapshots_along(History(played.log, heads[made]), played.history().beginning):
            for head in heads[made::8]:
                history = History(played.log, head)
                held.append(history.snapshot_is_valid(start))
                assert not held[-1] or history.state(start) == history.state()
    assert 0.1 < sum(held) / len(held) < 1


def test_an_amendment_of_the_first_evening_leaves_every_later_look_quick(long, read):
    long("amend 8 --before --yes -- tally brom gp 5")
    read.clear()
    long("explain 220")
    assert not any(each.start < 600 for each in read if len(each) > 300)
    assert long.json("status brom --at 220")["tallies"]["gp"] == 5


def test_an_early_amendment_does_not_go_through_those_before_it_again(long, read):
    pages = []
    for _ in range(4):
        read.clear()
        long("amend 20 --before --yes -- note forgotten")
        pages.append(sum(len(each) > 1000 and each.start < 200 for each in read))
    assert pages == [pages[0]] * 4


def test_old_snapshots_are_thinned_and_none_is_far_off():
    kept = []
    for seq in range(200, 100_001, 200):
        kept = sorted(worth_keeping([*kept, seq]))
    assert len(kept) < 64 and kept[-1] == 100_000
    assert all(later - earlier <= max(200, min(4000, (100_000 - later) / 4)) for earlier, later in pairwise([0, *kept]))


def test_a_snapshot_by_other_reducers_is_not_used(long, monkeypatch):
    history = long.open().history()
    assert list(history.stored_snapshots())
    monkeypatch.setattr("ledger.store.opening.GAME", dataclasses.replace(GAME, reducer_version=-1))
    assert not list(long.open().history().stored_snapshots())


def test_what_is_done_at_the_table_reads_only_the_end_of_the_log(long, read):
    long.play("note a\nundo\ntally brom gp 1")
    recent = long.open().log.head().action
    queries = ["status", "log --last 3", "log --all --last 3", "log --who brom --last 1", f"explain {recent}"]
    for line in [*queries, f"status --at {recent - 3}", f"amend {recent} --void --yes", "note hi", "undo", "redo"]:
        read.clear()
        long(line)
        assert began_after(read, 1300), line


@pytest.mark.parametrize("line", ["explain 130", "status --at 130", "log --fight 5"])
def test_looking_far_back_starts_near_there(long, read, line):
    long(line)
    assert began_after(read, 300)


def test_the_state_does_not_grow_with_the_dead(long):
    state = long.open().state()
    assert state.joined > 25 and not any(one.dead for one in state.offstage.values())
    assert len(state.on_stage) + len(state.offstage) < 20


@pytest.mark.parametrize("correction", ["undo --re 2", "amend 4 --void --yes --re 2"])
def test_a_correction_that_answers_a_ruling_is_known_at_once_and_after_more_play(duel, correction):
    duel("hurt orc 1")
    duel(correction)
    for line in ("status", "note more play"):
        duel(line)
        campaign = duel.open()
        assert campaign.state().answered == {2: (5,)}
        campaign.close()


def test_undo_brings_back_exactly_the_state_before(duel):
    duel.play("round\nattack orc brom 1 --secret\nround")
    campaign = duel.open()
    before = campaign.state()
    duel.play("note a slip\nundo")
    assert campaign.state() == before
    campaign.close()
