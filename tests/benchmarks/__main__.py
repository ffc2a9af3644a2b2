"""Measures each speed target, and prints a table. `make bench` runs it on an installed wheel.

Names of measurements may be given, to run only those.
"""

import gc
import io
import shutil
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from statistics import quantiles

from ledger.app.app import App
from ledger.app.campaign import Campaign
from ledger.cli.shell import ShellSession
from ledger.store.verify import verify as verify_file
from tests.benchmarks import looking_back, warehouse
from tests.benchmarks.figures import at_least, at_most, rate, ratio, untargeted
from tests.benchmarks.measuring import AFFRAY, affray, campaign, importing, process, scratch, side_by_side, timed
from tests.support import oversized
from tests.support.players import PARTY


def shell():
    at_prompt, times = ShellSession(App(str(scratch(200_000)))), {"attack tom jerry 17 4": [], "undo": []}
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
        for line in ["attack tom jerry 17 4", "attack tom jerry 17 4", "undo"] * 500:
            times[line].append(timed(lambda line=line: at_prompt.obey(line) or sys.exit(line)))
    for line, seconds in times.items():
        yield at_most(
            f"Shell `{line.split()[0]}`, saved, at 200,000 events: p99", 1000 * quantiles(seconds, n=100)[98], 20, " ms"
        )


def looking():
    yield from looking_back.measure()


def growth():
    from tests.benchmarks.growth import measure

    yield from measure()


def one_shot():
    paths = [scratch(events) for events in (10_000, 1_000_000)]
    for words in (["attack", "tom", "jerry", "17", "4"], ["status"]):
        contenders = [importing("click, sqlalchemy, msgspec"), *(affray("-c", path, *words) for path in paths)]
        floor, usual, large = side_by_side(11, *contenders)
        yield ratio(f"One-shot `{words[0]}` at 10,000, to importing its libraries", usual, floor, 1.25)
        yield ratio(f"One-shot `{words[0]}` at 1,000,000, to 10,000", large, usual, 1.1)


def meeting():
    path = scratch(10_000)
    lines = (["add", "ghoul", "--count", 1, "--hd", 2], ["meet", "ghoul", "--count", 1])
    adding, met = side_by_side(11, *(affray("-c", path, *words) for words in lines))
    yield ratio("One-shot `meet`, to an `add` with no stat line", met, adding, 1.25)


def help_():
    completing = affray(_AFFRAY_COMPLETE="bash_complete", COMP_WORDS="affray att", COMP_CWORD="1")
    floor, helping, completed = side_by_side(21, importing("click"), affray("--help"), completing)
    yield ratio("`--help`, to importing click", helping, floor, 2.5)
    yield ratio("Completing a command, to importing click", completed, floor, 2.5)


def replay():
    from tests.benchmarks.reference import replayer

    path = campaign(50_000)
    history = Campaign.open(path).history()
    works = [replayer(history.head.seq), history.state, lambda: verify_file(path)]
    gc.collect()
    theirs, ours, verified = (
        history.head.seq / each for each in side_by_side(5, *(lambda w=w: timed(w) for w in works))
    )
    detail = f"{ours:,.0f} events/s against {theirs:,.0f}"
    yield untargeted("Full replay, to `eventsourcing`", ours / theirs, " ×", detail)
    yield at_least("`verify`, to `eventsourcing`", verified / theirs, 3, " ×", f"{verified:,.0f} events/s")


def stats():
    path = Path(shutil.copy(campaign(1_000_000), "stats.affray"))
    Path(f"{path}-cache").unlink(missing_ok=True)
    yield from warehouse.measure(path)


def run_and_audit():
    amended, plain = campaign(50_000), campaign(50_000, amended=False)
    actions = Campaign.open(plain).log.head().action
    Path("run.affray").unlink(missing_ok=True)
    seconds = affray("-c", "run.affray", "--seed", 1, "run", plain.with_suffix(".txt"))()
    yield rate(f"`run` of {actions:,} actions", actions / seconds, " a second")
    with_them, without = side_by_side(3, *(affray("-c", path, "audit") for path in (amended, plain)))
    yield rate(f"`audit` of {actions:,} actions", actions / without, " a second")
    yield ratio("`audit` at 50,000 with amendments, to one without", with_them, without, 1.5)


def simulate():
    Path("fight.affray").unlink(missing_ok=True)
    Path("fight.txt").write_text("\n".join(["init", *PARTY, "add orc --count 8 --hd 1 --ac 6 --wield spear"]))
    affray("-c", "fight.affray", "--seed", 1, "run", "fight.txt")()
    seconds = affray("-c", "fight.affray", "--seed", 1, "simulate", "--runs", 2000, "--tactic", "party=damage")()
    yield rate("`simulate`, five against eight", 2000 / seconds, " fights a second")
    sixth = "add Mira --class magic-user --level 3 --hp 8 --wield dagger"
    guards = "add guard --count 6 --class fighter --level 1 --hp 6 --armor chain --wield sword --offhand shield"
    for who, lines in {"adventurers": [*PARTY, sixth], "guards": [guards]}.items():
        Path("meet.affray").unlink(missing_ok=True)
        Path("meet.txt").write_text("\n".join(["init", *lines]))
        affray("-c", "meet.affray", "--seed", 1, "run", "meet.txt")()
        (seconds,) = side_by_side(5, affray("-c", "meet.affray", "--seed", 1, "simulate", "--meet", "orc --count 8"))
        yield untargeted(f"`simulate --meet`, six {who} against eight orcs, to ±3 points", seconds, " s")


def trying():
    from tests.benchmarks.trying import measure

    yield from measure()


def blows():
    from tests.benchmarks.blows import measure

    yield from measure()


def balance():
    Path("field.affray").unlink(missing_ok=True)
    affray("-c", "field.affray", "init")()
    yield at_most("`balance` under `house`", affray("-c", "field.affray", "balance")(), 60, " s")


def tuned():
    from tests.benchmarks.tuning import measure

    yield from measure()


def refusals():
    oversized.make_huge_file(".")
    path = scratch(10_000)
    costs = [process([AFFRAY, "-c", path, *words], status=1) for words in oversized.LINES.values()]
    yield at_most("Slowest refusal past a limit", max(seconds for seconds, _ in costs), 1, " s")
    yield at_most("Largest refusal past a limit", max(megabytes for _, megabytes in costs), 200, " MB")


def duel():
    from tests.benchmarks import duels

    yield from duels.speed()


def agreement():
    from tests.benchmarks import duels

    yield from duels.agreement()


def screen():
    # Imported late, so that the browser's driver is no part of any child's peak memory.
    from tests.benchmarks.screen import measure

    yield from measure()


def seats():
    from tests.benchmarks import screen

    yield from screen.seats()


def opening():
    from tests.benchmarks import screen

    yield from screen.opening()


def false_alarms():
    # Imported late, so that SciPy is no part of any child's peak memory.
    from tests.benchmarks.false_alarms import measure

    yield from measure()


# A child's peak memory is never less than its parent's, so those that measure it come first.
MEASUREMENTS = [
    refusals,
    stats,
    help_,
    one_shot,
    meeting,
    shell,
    looking,
    growth,
    run_and_audit,
    blows,
    simulate,
    trying,
    balance,
    tuned,
    replay,
    duel,
    agreement,
    screen,
    seats,
    opening,
    false_alarms,
]

if __name__ == "__main__":
    print("| What | Measured | Target | |\n|---|---|---|---|")
    for measure in MEASUREMENTS:
        if measure.__name__ in sys.argv or not sys.argv[1:]:
            for what, measured, target, met in measure():
                print(
                    f"| {what} | {measured} | {target} | {'' if met is None else 'met' if met else '**missed**'} |",
                    flush=True,
                )
