"""`award`: sharing out XP and gold."""

from collections.abc import Iterator

from msgspec.structs import replace

from ledger.core import levels
from ledger.core.command import GameCommand
from ledger.core.decision import Decision
from ledger.core.event import GameEvent, changes_nothing, public_if_known
from ledger.core.narrator import Narrator
from ledger.core.phrases import sums
from ledger.core.redactor import Redactor
from ledger.core.said import Said
from ledger.core.sides import is_defeated, is_worth_xp
from ledger.core.state_changes import with_spoils
from ledger.declaring import completions
from ledger.declaring.commands import Listed, play
from ledger.declaring.parameters import argument, option
from ledger.game.money.hirelings import is_partner, share_of_treasure
from ledger.game.money.purses import credit
from ledger.game.tallies import Tallied
from ledger.kernel.events import Event
from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.model.combatant import GP, XP, Combatant, Sheet
from ledger.model.ids import Id
from ledger.model.money import COPPER_IN_A_GP, Coins, added, coins_among, in_words, worth
from ledger.model.redacted import only
from ledger.model.rulings import Modifier, modifiers, total_of
from ledger.model.state import Spoils, State
from ledger.model.tables import Bonus, Tables
from ledger.model.words import counted
from ledger.readers.words import money, values
from ledger.readers.words.finder import Finder

_HUNDRED_PERCENT = 100
_ABILITIES = [name for name in Bonus.__struct_fields__ if name != "percent"]


class Awarded(GameEvent, frozen=True, tag="Awarded"):
    """XP and gold were awarded. A `Shared` follows for each one's share."""

    foes: int
    foes_xp: int
    gp: int
    gp_xp: int
    other_xp: int
    on_stage: tuple[Id, ...]
    """The defeated foes who are still on stage, and whom no `fight end` has counted."""

    def apply(self, state: State) -> State:
        return replace(with_spoils(state, self.on_stage), spoils=Spoils())

    def for_players(self, redactor: Redactor) -> Event | None:
        # The number of foes could reveal some that they never saw, so all but the gold is one sum.
        return only(self, "gp gp_xp", foes=0, foes_xp=self.foes_xp + self.other_xp, other_xp=0, on_stage=())

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        sources = []
        if self.foes or self.foes_xp:
            earned_for = counted(self.foes, "foe") if self.foes else "foes and deeds"
            sources.append(f"{self.foes_xp:,} for {earned_for}")
        if self.gp:
            sources.append(f"{self.gp_xp:,} for {self.gp:,} gp")
        if self.other_xp:
            sources.append(f"{self.other_xp:,} from the GM")
        text = "Experience"
        if sources:
            text += ": " + " + ".join(sources)
        if (sharers := len(narrator.all_of(Shared))) > 1:
            text += f", among {sharers}"
        yield Said(text, "heading")


class Shared(GameEvent, frozen=True, tag="Shared"):
    """Someone got their share of an award. The XP that is tallied is the share and its modifiers."""

    who: Id
    share: int
    modifiers: tuple[Modifier, ...]

    warehouse_table = "shares"
    apply = changes_nothing
    for_players = public_if_known("share modifiers")

    def tell(self, narrator: Narrator) -> Iterator[Said]:
        earned = self.share + total_of(self.modifiers)
        one = narrator.step.before.find(self.who) or narrator.one(self.who)
        text = f": +{earned:,} XP"
        if self.modifiers:
            text += f" ({self.share:,} {sums.terms(self.modifiers)})"
        if narrator.has_figures(self.who):
            text += f", now {one.tallies.get(XP, 0) + earned:,}"
        if coins := coins_among({each.word: each.amount for each in narrator.index.about(Tallied, self.who)}):
            text += f"; +{in_words(coins)}"
        yield from narrator.about(self.who, text)


class Award(GameCommand, frozen=True, tag="award"):
    """Share out the XP for defeated foes, for treasure and for anything else, and the treasure itself."""

    who: tuple[Id, ...] = ()
    """If this is empty, the living members of the party who are on stage share the award."""
    gp: int = 0
    xp: int = 0
    coins: Coins = {}
    """Treasure besides `gp`. Each kind of coin is shared as it was found."""
    rest_to_fund: bool = False
    """False in older logs, where what could not be shared went to nobody."""

    phase = "bookkeeping"

    def decide(self, decision: Decision) -> None:
        state, tables = decision.state, decision.tables()
        partners = (one.id for one in state.on_stage.values() if is_partner(one))
        party = self.who or tuple(partners)
        if not party:
            raise Refusal("None of the party is on stage.", "Name those who share, or `enter` them.")
        sharers, beaten = decision.living(party), uncounted_foes(state)
        foes, foes_xp = state.spoils.foes + len(beaten), state.spoils.xp + sum(one.sheet.xp for one in beaten)
        if not (foes or self.gp or self.xp or self.coins):
            raise Refusal(
                "No foe has been defeated since the last award.", "For treasure add --gp N, and for the rest --xp N."
            )
        hoard = coins_among(added({GP: self.gp}, self.coins))
        gp = worth(hoard) // COPPER_IN_A_GP
        gp_xp = gp * tables.xp_per_gp
        decision.emit(Awarded(foes, foes_xp, gp, gp_xp, self.xp, tuple(one.id for one in beaten)))
        share = (foes_xp + gp_xp + self.xp) // len(sharers)
        parts = {one.id: tables.hireling_percent if one.sheet.hireling else _HUNDRED_PERCENT for one in sharers}
        piles = {coin: _shares_of_coins(tables, sharers, count) for coin, count in hoard.items()}
        for one in sharers:
            terms = _share_modifiers(tables, one, share, parts[one.id])
            decision.emit(Shared(one.id, share, terms))
            decision.emit(Tallied(who=one.id, word=XP, amount=share + total_of(terms), why="award"))
            for coin, pile in piles.items():
                if pile[one.id]:
                    decision.emit(Tallied(who=one.id, word=coin, amount=pile[one.id], why="award"))
        if self.rest_to_fund:
            rest = {coin: hoard[coin] - sum(pile.values()) for coin, pile in piles.items()}
            credit(decision, None, coins_among(rest), "award")

    def belongs_to_last_session(self) -> bool:
        return True


@play(
    "award",
    "award",
    "award sly --xp 50",
    'award --coins "3000 sp, 20 pp"',
    listed=Listed("Rewards", "Share out XP and gold", "award --gp 1200"),
    position=10,
    up_front="gp coins xp",
)
@argument("names", required=False, complete=completions.names)
@option("--gp", default="0", metavar="N", help="Treasure: it is shared, and is worth XP.")
@option(
    "--coins", metavar="SUM", help='Treasure in any coins, such as "3000 sp, 20 pp". It earns XP by its worth in gp.'
)
@option("--xp", default="0", metavar="N", help="Any other experience.")
def parse_award(find: Finder, names: str | None, gp: str, coins: str | None, xp: str) -> Award:
    """Share out the XP for treasure, and for the foes defeated since the last award, among the party or those named.

    Treasure is shared in whole coins, and the party's fund takes the rest.
    """
    found = money.amount(coins or "0", "--coins")
    gold = values.number(gp, "--gp", 0, limits.NUMBER)
    other = values.number(xp, "--xp", 0, limits.NUMBER)
    return Award(find.many(names) if names else (), gold, other, found, rest_to_fund=True)


def uncounted_foes(state: State) -> list[Combatant]:
    """Return the defeated foes on stage whose XP has not been counted. During a fight, only the dead count."""
    foes = (one for one in state.on_stage.values() if one.xp_counted_in is None and is_worth_xp(one, state.clashes))
    return [one for one in foes if (one.dead if state.fight.open else is_defeated(one))]


def prime_requisite(tables: Tables, sheet: Sheet) -> int:
    """Return the percentage by which a character's ability scores raise or lower the XP that they earn."""
    career = tables.classes.get(sheet.class_name or "")
    rows = career.prime_requisite if career else ()
    met = (row for row in rows if all(getattr(sheet, name) >= getattr(row, name) for name in _ABILITIES))
    return max((row.percent for row in met), default=0)


def _shares_of_coins(tables: Tables, sharers: list[Combatant], count: int) -> dict[Id, int]:
    """Return each one's part of some coins, rounded down. If none of them has any share, they share it evenly."""
    parts = {one.id: share_of_treasure(tables, one.sheet) for one in sharers}
    if not any(parts.values()):
        parts = dict.fromkeys(parts, 1)
    return {who: count * part // sum(parts.values()) for who, part in parts.items()}


def _share_modifiers(tables: Tables, one: Combatant, share: int, part: int) -> tuple[Modifier, ...]:
    """Return the changes to a share of XP, each rounded down.

    A hireling keeps only `part` per cent. The prime requisite then applies, and nobody gains two levels at once.
    """
    kept = share * part // _HUNDRED_PERCENT
    earned = kept * (_HUNDRED_PERCENT + prime_requisite(tables, one.sheet)) // _HUNDRED_PERCENT
    beyond = levels.level_row(tables, one.sheet.class_name, one.sheet.level + 2)
    allowed = min(earned, max(0, beyond.xp - 1 - one.tallies.get(XP, 0))) if beyond else earned
    return modifiers(hireling=kept - share, prime_requisite=earned - kept, one_level=allowed - earned)
