"""`buy` and `sell`."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from ledger.core import presets
from ledger.core.command import GameCommand
from ledger.core.decision import Decision
from ledger.core.event import GameEvent
from ledger.core.narrator import Narrator
from ledger.core.prices import DAY_IN_TOWN, cost_of, price_list
from ledger.core.redactor import Redactor
from ledger.core.said import Said
from ledger.declaring import completions
from ledger.declaring.commands import Listed, play
from ledger.declaring.parameters import FormField, argument, option
from ledger.game.give import Give, parse_give
from ledger.game.money.purses import charge, credit
from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.model.ids import Id
from ledger.model.money import COINS, Coins
from ledger.model.redacted import only
from ledger.model.rulebook import Rulebook
from ledger.model.tables import Price
from ledger.model.words import normalize, plural, singular
from ledger.readers.words import money, values
from ledger.readers.words.finder import Finder
from ledger.readers.words.matching import did_you_mean, spellings_of

_COUNT_AND_THING = re.compile(r"(?i)(?:(-?[0-9][0-9,]*)\s*[x×]?|an?)\s+(.+)")
_goods_argument = argument(
    "words",
    nargs=-1,
    required=True,
    metavar="[N] ITEM",
    fields=[FormField("n", "number", optional=True), FormField("item")],
    complete=completions.goods,
)


class Buy(GameCommand, frozen=True, tag="buy"):
    """Have each buyer pay for some goods, and be given them."""

    goods: Give
    listed_as: str
    """The row of the price list."""
    price: Coins | None = None
    """What each buyer pays for the lot, in place of the list's price."""
    from_fund: bool = False
    payer: Id | None = None
    """Who pays for everyone's goods, if each does not pay for their own."""

    phase = "set-up"

    def decide(self, decision: Decision) -> None:
        price = self._list_price(decision) if self.price is None else self.price
        payer = self.payer and decision.living((self.payer,))[0].id
        for one in decision.living(self.goods.who):
            replace(self.goods, who=(one.id,)).decide(decision)
            charge(decision, None if self.from_fund else payer or one.id, price, "purchase")

    def _list_price(self, decision: Decision) -> Coins:
        tables = decision.tables("prices")
        prices = price_list(decision.state.rules, tables)
        if self.listed_as not in prices:
            hint = f"{did_you_mean(self.listed_as, prices) or ''} Say what it costs with --price N."
            raise Refusal(f'There is no price for "{self.listed_as}".', hint.strip())
        return cost_of(prices[self.listed_as], self.goods.count)

    def tell(self, narrator: Narrator, event: GameEvent) -> Iterable[Said]:
        return self.goods.tell(narrator, event)

    def for_players(self, redactor: Redactor) -> GameCommand:
        return only(self, goods=self.goods.for_players(redactor))


class Sell(GameCommand, frozen=True, tag="sell"):
    """Have each seller part with some goods, whose count is below 0, and be paid for them."""

    goods: Give
    price: Coins
    to_fund: bool = False

    phase = "set-up"

    def decide(self, decision: Decision) -> None:
        for one in decision.living(self.goods.who):
            replace(self.goods, who=(one.id,)).decide(decision)
            credit(decision, None if self.to_fund else one.id, self.price, "sale")

    def tell(self, narrator: Narrator, event: GameEvent) -> Iterable[Said]:
        return self.goods.tell(narrator, event)

    def for_players(self, redactor: Redactor) -> GameCommand:
        return only(self, goods=self.goods.for_players(redactor))


@play(
    "buy",
    "buy brom plate",
    "buy party 7 rations --fund",
    "buy brom 7 rations --for wat",
    'buy sly "treasure map" --price "2 gp 5 sp"',
    listed=Listed("Rewards", "Buy, at the list's price", "buy brom 12 torches"),
    position=22,
    up_front="price fund",
)
@argument("names", complete=completions.names)
@_goods_argument
@option("--price", metavar="SUM", help='For the lot, in place of the list\'s price: 12, or "5 sp".')
@option("--fund", is_flag=True, help="The party's fund pays.")
@option(
    "--for", "others", metavar="NAMES", complete=completions.names, help="Each of these gets it, and the buyer pays."
)
def parse_buy(
    find: Finder, names: str, words: tuple[str, ...], price: str | None, fund: bool, others: str | None
) -> Buy:
    """Have each one named buy something. A number counts single things, and a plural with none is one bundle."""
    prices = _prices(find.state.rules)
    count, text = _count_and_thing(find.state.rules, words)
    name = _listed_name(find.state.rules, text) or text
    if name == DAY_IN_TOWN:
        raise Refusal("A stay in town is paid for as the days pass.", "Type: rest 1 day --town")
    if count is None:
        count = prices[name].bundle if name in prices and singular(text) != text else 1
    agreed = None if price is None else money.amount(price, "--price")
    if others is None:
        return Buy(_goods(find, names, count, name), name, agreed, fund)
    payer, *more = find.many(names)
    if more:
        raise Refusal("With --for, there is one buyer.", "Name one, or add --fund and leave out --for.")
    return Buy(_goods(find, others, count, name), name, agreed, fund, payer)


@play(
    "sell",
    "sell brom chain --price 20",
    "sell sly 3 gems --price 150 --fund",
    listed=Listed("Rewards", "Sell something", "sell sly gem --price 50"),
    position=24,
    up_front="price fund",
)
@argument("names", complete=completions.names)
@_goods_argument
@option("--price", required=True, metavar="SUM", help='What the lot fetches: 12, or "5 sp".')
@option("--fund", is_flag=True, help="The money goes to the party's fund.")
def parse_sell(find: Finder, names: str, words: tuple[str, ...], price: str, fund: bool) -> Sell:
    """Have each one named sell something that they have. It earns no XP: for that, use `award`."""
    count, text = _count_and_thing(find.state.rules, words)
    goods = _goods(find, names, count or 1, text)
    if not any(goods.thing in find.state.on_stage[who].items for who in goods.who if isinstance(goods.thing, str)):
        # It may have been bought under the list's name.
        goods = _goods(find, names, count or 1, _listed_name(find.state.rules, text) or text)
    return Sell(replace(goods, count=-goods.count), money.amount(price, "--price"), fund)


def _prices(rules: Rulebook) -> dict[str, Price]:
    return price_list(rules, presets.all_tables_of(rules))


def _listed_name(rules: Rulebook, text: str) -> str | None:
    """Return the name that the price list has for a thing. Only a whole name will do, or "pole" might be a pole arm."""
    prices = _prices(rules)
    spellings = spellings_of(prices, rules.armor, rules.offhand, rules.weapons)
    fitting = (name for word, name in spellings if normalize(text) in (normalize(word), normalize(plural(word))))
    return next((name for name in fitting if name in prices), None)


def _count_and_thing(rules: Rulebook, words: tuple[str, ...]) -> tuple[int | None, str]:
    """Split "12 torches" in two. The number in a listed name, such as "10 ft pole", is no count."""
    text = " ".join(words)
    if _listed_name(rules, text) or not (found := _COUNT_AND_THING.fullmatch(text)):
        return None, text
    return values.number(found[1] or "1", "The count", 1, limits.NUMBER), found[2]


def _goods(find: Finder, names: str, count: int, text: str) -> Give:
    """Return the `give` that would hand each of them so many of a thing."""
    goods = parse_give(find, names, (str(count), text), giver=None, seems=None, charges=None)
    assert isinstance(goods, Give), "only a giver can pass on a light"
    if isinstance(goods.thing, str) and goods.thing in COINS:
        raise Refusal("Coins are not bought or sold.", "Use `pay`, which makes change.")
    return goods
