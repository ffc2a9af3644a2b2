"""Measures what house rules add to the cost of a blow."""

from pathlib import Path

from ledger.app.app import App
from ledger.core.dice_supply import DiceSupply
from ledger.dice.tool import seeded
from ledger.game.deciding import decide
from ledger.grammar.parsing import parse_line
from tests.benchmarks.figures import ratio, untargeted
from tests.benchmarks.measuring import side_by_side, timed

TEN_RULES = (
    "top-damage-on-a-20 fumble-table shields-shall-be-splintered helmets-and-ac weapon-against-armour"
    " death-and-dismemberment cleave exploding-damage firing-into-melee two-handed-knockdown"
)
CAST = [
    "add Brom --class fighter --level 3 --hp 900 --armor chain --wield sword --offhand shield",
    'add orc "AC 6, HD 1" --hp 900 --wield spear',
    "round 5 2",
]
LINES = ["attack brom orc", "attack orc brom"]
BLOWS = 200


def campaign_with(rules):
    path = Path(f"blows-{len(rules)}.affray")
    path.unlink(missing_ok=True)
    app = App(str(path), 1)
    for line in ["init", *(f"rules add {name}" for name in rules), *CAST]:
        app.do(parse_line(line).request)
    return app


def recording(app):
    """Return work that takes blows from their line to the log."""

    def work():
        for number in range(BLOWS):
            app.do(parse_line(f"{LINES[number % 2]} --force").request)

    def timed_and_mended():
        seconds = timed(work)
        for line in ("set brom,orc hp=900 state=up", "wield brom sword --force", "wield orc spear --force"):
            app.do(parse_line(line).request)
        return seconds

    return timed_and_mended


def deciding(state):
    commands = [parse_line(line).request.resolve(state).command for line in LINES]

    def work():
        for number in range(10 * BLOWS):
            decide(state, commands[number % 2], DiceSupply("99.1", tool=seeded("1", str(number))), 99)

    return lambda: timed(work)


def measure():
    apps = [campaign_with([]), campaign_with(TEN_RULES.split())]
    plain, with_rules = side_by_side(9, *(deciding(app.state()) for app in apps))
    detail = f"{100_000 * with_rules / BLOWS:.0f} µs against {100_000 * plain / BLOWS:.0f}"
    yield untargeted("Deciding a blow under ten library rules, to none", with_rules / plain, " ×", detail)
    plain, with_rules = side_by_side(9, *map(recording, apps))
    yield ratio(f"{BLOWS} blows from line to log under ten library rules, to none", with_rules, plain, 2)
