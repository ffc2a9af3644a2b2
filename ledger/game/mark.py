"""`mark` and `unmark`: sleep, paralysis, blessings, burning oil."""

from msgspec.structs import replace

from ledger.core.command import GameCommand
from ledger.core.decision import Decision
from ledger.core.mark_rules import rules_for
from ledger.declaring import completions
from ledger.declaring.commands import Listed, play
from ledger.declaring.options import by_option, element_option, mod_option, names_argument, rule_options, takes_faces
from ledger.declaring.parameters import Between, FormField, argument, option
from ledger.game.acting import spend_round
from ledger.game.effects.applying import EffectSource, apply, bearing
from ledger.game.effects.conditions import Unmarked
from ledger.game.saves import SAVE_CATEGORY, save_mod_option
from ledger.kernel.refusal import Refusal
from ledger.model import limits
from ledger.model.effects import Effect, Span
from ledger.model.ids import Id
from ledger.model.rulebook import SaveCategory
from ledger.model.standing import Condition, Deed, nodes_in
from ledger.readers.words import values
from ledger.readers.words.finder import Finder
from ledger.readers.words.matching import matches
from ledger.readers.words.names import new_name


class Mark(GameCommand, frozen=True, tag="mark"):
    """Put a condition on each one named, unless they save against it."""

    who: tuple[Id, ...]
    condition: Condition
    lasts: Span | None = None
    save: SaveCategory | None = None
    save_mod: int = 0

    rolls = ("save", "duration")

    def decide(self, decision: Decision) -> None:
        targets, condition = decision.living(self.who, "Check the name with `status`."), self.condition
        source = EffectSource(spend_round(decision, condition.by))
        burns = (step for step in nodes_in(condition.rules) if isinstance(step, Deed) and step.word == "hurt")
        element = next((step.name for step in burns if step.name), None)
        effect = Effect(element, save=self.save, save_mod=self.save_mod, condition=condition, lasts=self.lasts)
        apply(decision, effect, targets, source)


class Unmark(GameCommand, frozen=True, tag="unmark"):
    """End a condition for each one named who has it."""

    who: tuple[Id, ...]
    label: str

    phase = "downtime"

    def decide(self, decision: Decision) -> None:
        marked = [(one, borne[0]) for one in map(decision.who, self.who) if (borne := bearing(one, self.label))]
        if not marked:
            raise Refusal(f'Nobody named is marked "{self.label}".', "`status` shows each one's conditions.")
        for one, condition in marked:
            decision.emit(Unmarked(one.id, condition.label))


@play(
    "mark",
    'mark party blessed --mod 1 --lasts "6 turns"',
    'mark ogre burning --each-round 1d8 --lasts "2 rounds"',
    listed=Listed("Effects", "Put a condition on", "mark o1-3 asleep"),
    position=50,
    up_front="lasts helpless save",
)
@names_argument
@argument("condition", metavar="LABEL", complete=completions.label)
@takes_faces
@option("--lasts", metavar='"2d4 turns"', help="Otherwise it lasts until `unmark`.")
@by_option
@option("--save", type=SAVE_CATEGORY, help="Each who saves is spared.")
@save_mod_option
@option("--helpless", is_flag=True, help="They count as unconscious.")
@option("--not-helpless", is_flag=True, help="They do not, whatever the label says.")
@mod_option("--mod", "Added to their attack rolls.")
@mod_option("--ac-mod", "Makes their AC that much better.")
@option("--each-round", metavar="DICE", help="Damage as each round starts, as 3 or -3. With a plus, as +3, it heals.")
@element_option
@option("--each-round-heal", metavar="DICE", help="Healing as each round starts.")
@option("--count", type=Between(1, limits.RULE_NUMBER), metavar="N", help="For a mark that rules count, such as luck.")
@rule_options
def parse_mark(
    find: Finder,
    names: str,
    condition: str,
    *,
    lasts: str | None,
    by: str | None,
    save: SaveCategory | None,
    save_mod: int,
    helpless: bool,
    not_helpless: bool,
    mod: int,
    ac_mod: int,
    each_round: str | None,
    each_round_heal: str | None,
    element: str | None,
    count: int | None,
) -> Mark:
    """Put any condition on someone: sleep, paralysis, a blessing, burning oil.

    A label that names a state does what a spell's would: asleep, held, paralysed, petrified, charmed, entangled,
    stunned or blinded. One that leaves it in doubt, such as "held by the ogre", needs --helpless or --not-helpless.
    """
    from ledger.readers.book.state_words import in_the_state_named, sounds_healing, sounds_helpless

    if each_round and each_round.strip().startswith("+"):
        if each_round_heal:
            raise Refusal("--each-round with a plus heals, and so does --each-round-heal.", "Keep one.")
        each_round_heal = each_round.strip().removeprefix("+") or each_round
        each_round = None
    if element and not each_round:
        raise Refusal("--element is for the damage each round.", "Add --each-round and its dice, with no plus.")
    burning = values.amount(each_round.strip().removeprefix("-"), "Damage") if each_round else None
    healing = each_round_heal and values.amount(each_round_heal, "Healing")
    if each_round and sounds_healing(condition) and not (element or healing or each_round.strip().startswith("-")):
        raise Refusal(
            f'"{condition}" sounds like healing, but --each-round with no sign is damage.',
            f"To heal, type --each-round +{burning}. To harm, type --each-round -{burning}.",
        )
    rules = rules_for(element, mod=mod, ac_mod=ac_mod, each_round=burning, heals_each_round=healing)
    marked = in_the_state_named(
        Condition(new_name(condition, "label"), find.maybe(by), helpless=helpless, count=count or 0, rules=rules)
    )
    if helpless and not_helpless:
        raise Refusal("Both --helpless and --not-helpless are given.", "Keep one.")
    if not_helpless:
        marked = replace(marked, helpless=False)
    elif sounds_helpless(condition) and not (marked.helpless or mod):
        raise Refusal(f'"{condition}" may or may not leave them helpless.', "Add --helpless or --not-helpless.")
    return Mark(find.many(names), marked, values.span(lasts) if lasts else None, save, save_mod)


@play("unmark", listed=Listed("Effects", "Take a condition off", "unmark o1 asleep"), position=60)
@names_argument
@argument(
    "condition", nargs=-1, required=True, metavar="LABEL", fields=[FormField("label")], complete=completions.label
)
def parse_unmark(find: Finder, names: str, condition: tuple[str, ...]) -> Unmark:
    """End a condition."""
    who, text = find.many(names), " ".join(condition)
    found = matches(text, ((each.label, each.label) for one in who for each, _ in find.state.on_stage[one].conditions))
    return Unmark(who, found[0] if len(found) == 1 else text)
