"""What must hold in every game. To add an invariant, write a function that asserts it, and put it in one of the lists.

Use `game.app.do` to look, and `game.rehearsing()` to record something that must not stay.
"""

from collections import Counter
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace

from ledger.app.app import App
from ledger.game.give import Give
from ledger.game.hands.losing import Drop
from ledger.game.hands.pickup import PickUp
from ledger.game.things.identify import Identify
from ledger.game.things.wear import Wear
from ledger.grammar.parsing import parse_line
from ledger.kernel.refusal import Refusal
from ledger.model.things import items_of, things_of
from ledger.model.words import normalize
from tests.random_play.seating import no_proposal_is_recorded_twice
from tests.random_play.true_corrections import (
    a_previews_changes_are_exactly_the_states,
    amending_one_blow_moves_no_dice,
)
from tests.random_play.true_money import coins_are_conserved, no_purse_falls_below_nothing, the_money_view_adds_up
from tests.random_play.true_recaps import recaps_agree_with_the_sql_views


def nobody_on_stage_shares_a_name(game, step):
    names = [normalize(one.name) for one in step.after.on_stage.values()]
    assert len(names) == len(set(names)), names


def hit_points_stay_within_the_maximum(game, step):
    for one in step.after.everyone:
        assert one.hp <= one.sheet.max_hp, f"{one.name} has {one.hp} of {one.sheet.max_hp} hp"


def no_count_falls_below_zero(game, step):
    for one in step.after.everyone:
        charges = [item.magic.charges or 0 for item in items_of(one) if item.magic]
        assert min([0, *one.items.values(), *charges]) == 0, f"{one.name} has {one.items}, and charges of {charges}"


def things_are_conserved(game, step):
    """Handing over, wearing, identifying, dropping and picking up neither make nor lose anything."""
    command = step.command
    if isinstance(command, Wear | Identify | Drop | PickUp) or (isinstance(command, Give) and command.giver):
        assert all_things(step.before) == all_things(step.after)


def all_things(state):
    found = Counter()
    for one in state.everyone:
        found.update(str(lying.item) for lying in one.dropped)
        for thing in things_of(one):
            found[thing.name] += thing.number
    return found


@contextmanager
def a_preview_records_nothing(game, amend):
    head = game.app.head()
    with suppress(Refusal):
        game.app.do(replace(amend, yes=False))
    assert game.app.head() == head, "The preview recorded something."
    yield


@contextmanager
def undo_takes_an_amendment_back(game, amend):
    before = game.state
    yield
    with game.rehearsing():
        game.app.do(parse_line("undo").request)
        # An amendment's --re stays in the log, as the amendment itself does.
        changed = differences(before, game.state)
        changed.pop("answered", None)
        # A dispute remembers an undone answer, for `redo`.
        was, now = changed.pop("disputes", ((), ()))
        assert [(each.action, each.settlement) for each in was] == [(each.action, each.settlement) for each in now]
        assert not changed, f"Undoing the amendment left: {changed}"


def audit_and_verify_are_clean(game):
    for command in ("audit", "verify"):
        result = game.must(command)
        assert result.ok, result.data


def a_dry_run_records_nothing(game):
    head = game.app.head()
    game.must("run", "script.txt", "--dry-run", "--again")
    assert game.app.head() == head


def an_export_imports_to_the_same_state(game):
    game.must("export", "-o", "whole.jsonl")
    with closing(App("imported.affray")) as imported:
        game.must("import", "whole.jsonl", app=imported)
        assert not (changed := differences(game.state, imported.state())), changed


def a_backup_restores_to_the_same_state(game):
    game.must("backup", "whole.affray")
    with closing(App("restored.affray")) as restored:
        game.must("restore", "whole.affray", app=restored)
        game.must("restore", "--keep", app=restored)
        assert not (changed := differences(game.state, restored.state())), changed


AFTER_EACH_STEP = [nobody_on_stage_shares_a_name, hit_points_stay_within_the_maximum, amending_one_blow_moves_no_dice]
"""Each takes the game and the Step that has just been recorded."""
AFTER_EACH_STEP += [coins_are_conserved, no_purse_falls_below_nothing]
AFTER_EACH_STEP += [no_count_falls_below_zero, things_are_conserved]

AROUND_AN_AMENDMENT = [
    a_preview_records_nothing,
    a_previews_changes_are_exactly_the_states,
    undo_takes_an_amendment_back,
]
"""Each is a context manager that takes the game and the Amend request. After its `yield`, the amendment is recorded."""

AT_THE_END = [
    audit_and_verify_are_clean,
    no_proposal_is_recorded_twice,
    a_dry_run_records_nothing,
    an_export_imports_to_the_same_state,
    a_backup_restores_to_the_same_state,
    recaps_agree_with_the_sql_views,
    the_money_view_adds_up,
]
"""Each takes the game."""


def differences(one, other):
    """Return the fields in which two states differ, each with both values."""
    pairs = {name: (getattr(one, name), getattr(other, name)) for name in one.__struct_fields__}
    return {name: pair for name, pair in pairs.items() if pair[0] != pair[1]}


def check(game, invariants, *arguments):
    for invariant in invariants:
        with game.watching(f"the invariant {invariant.__name__}"):
            invariant(game, *arguments)


@contextmanager
def around(game, invariants, request):
    with ExitStack() as stack:
        for invariant in invariants:
            stack.enter_context(invariant(game, request))
        yield
