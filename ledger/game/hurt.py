"""`hurt` and `heal`: hit points lost or regained other than by a blow."""

from collections.abc import Sequence

from ledger.core import wards
from ledger.core.command import GameCommand
from ledger.core.decision import Decision
from ledger.declaring.commands import Listed, play
from ledger.declaring.options import by_option, element_option, names_argument, rule_options, takes_faces
from ledger.declaring.parameters import argument, option
from ledger.game.acting import spend_round
from ledger.game.effects.applying import EffectSource, apply
from ledger.game.saves import SAVE_CATEGORY, save_mod_option
from ledger.kernel.refusal import Refusal
from ledger.model.combatant import Combatant
from ledger.model.effects import Effect
from ledger.model.ids import Id
from ledger.model.rulebook import SaveCategory
from ledger.model.words import listed
from ledger.readers.words import values
from ledger.readers.words.finder import Finder


class Hurt(GameCommand, frozen=True, tag="hurt"):
    """Deal damage that comes from no blow, such as a trap's. The victims may be allowed a save."""

    who: tuple[Id, ...]
    amount: str
    by: Id | None = None
    save: SaveCategory | None = None
    half: bool = False
    element: str | None = None
    magic: bool = False
    save_mod: int = 0

    rolls = ("damage", "save")

    def decide(self, decision: Decision) -> None:
        victims = decision.living(self.who, "Check the name with `status`.")
        effect = Effect(
            self.element,
            self.magic,
            save=self.save,
            save_mod=self.save_mod,
            half=self.half,
            damage=self.amount,
        )
        apply(decision, effect, victims, EffectSource(spend_round(decision, self.by)))
        if not (self.element or self.magic):
            _note_wards_ignored(decision, victims)


class Heal(GameCommand, frozen=True, tag="heal"):
    """Give back hit points. Magical healing also closes wounds."""

    who: tuple[Id, ...]
    amount: str
    magic: bool = False
    by: Id | None = None

    phase = "downtime"
    rolls = ("hp",)

    def decide(self, decision: Decision) -> None:
        patients = decision.living(self.who)
        source = EffectSource(spend_round(decision, self.by))
        apply(decision, Effect(magic=self.magic, heal=self.amount), patients, source)


@play(
    "hurt",
    'hurt brom 4 --label "pit trap"',
    "hurt ogre 1d6+1 5 --by mira",
    listed=Listed("Effects", "Damage from anything else", "hurt orc* 3d6 --save spells --half"),
    position=10,
    up_front="save half element",
)
@names_argument
@argument("amount")
@takes_faces
@rule_options
@by_option
@option("--save", type=SAVE_CATEGORY, help="Each who saves takes nothing.")
@option("--half", is_flag=True, help="Each who saves takes half.")
@save_mod_option
@element_option
@option("--magic", is_flag=True, help="It harms those whom only magic can.")
def parse_hurt(
    find: Finder,
    names: str,
    amount: str,
    *,
    by: str | None,
    save: SaveCategory | None,
    half: bool,
    save_mod: int,
    element: str | None,
    magic: bool,
) -> Hurt:
    """Deal damage from a spell, a trap or anything else. Dice are rolled once for all, and no armour applies."""
    if half and not save:
        raise Refusal("--half is for those who save.", "Add --save and its category, as in --save spells.")
    return Hurt(find.many(names), values.amount(amount, "Damage"), find.maybe(by), save, half, element, magic, save_mod)


@play(
    "heal",
    "heal party 2",
    listed=Listed("Effects", "Give back hit points", "heal brom 1d6+1 --magic"),
    position=20,
    up_front="magic",
)
@names_argument
@argument("amount")
@takes_faces
@rule_options
@option("--magic", is_flag=True, help="It also closes bleeding wounds.")
@by_option
def parse_heal(find: Finder, names: str, amount: str, magic: bool, by: str | None) -> Heal:
    """Give back hit points, up to the most. It does not raise the dead."""
    return Heal(find.many(names), values.amount(amount, "Healing"), magic, find.maybe(by))


def _note_wards_ignored(decision: Decision, victims: Sequence[Combatant]) -> None:
    """Tell the GM of any victim that only certain things can harm, since a plain `hurt` does not check that."""
    for one in victims:
        if one.sheet.kind and (means := wards.harmed_only_by(one.sheet)):
            only = f"Only {listed(means, 'or')} can hurt the {one.sheet.kind}, but a plain `hurt` is the GM's word."
            decision.note(f"{only} To have that checked, add --element or --magic.")
