"""`hurt`, `heal`, `bandage` and `save`."""

from ledger.model.commands import Bandage, Heal, Hurt, Save
from ledger.model.effects import Effect
from ledger.model.events import WoundsClosed
from ledger.model.refusal import Refusal
from ledger.model.rulings import modifiers
from ledger.rules.core.scene import Scene
from ledger.rules.effects.applying import EffectSource, apply
from ledger.rules.games import ruleset_of
from ledger.rules.play import advice
from ledger.rules.quoting import quoted


def hurt(scene: Scene, command: Hurt) -> None:
    victims = scene.living(command.who, "Check the name with `status`.")
    effect = Effect(
        command.element,
        command.magic,
        save=command.save,
        save_mod=command.save_mod,
        half=command.half,
        damage=command.amount,
    )
    apply(scene, effect, victims, EffectSource(scene.acting(command.by)))
    if not (command.element or command.magic):
        advice.on_wards_ignored(scene, victims)


def heal(scene: Scene, command: Heal) -> None:
    patients = scene.living(command.who)
    apply(scene, Effect(magic=command.magic, heal=command.amount), patients, EffectSource(scene.acting(command.by)))


def bandage(scene: Scene, command: Bandage) -> None:
    (one,) = scene.living((command.who,))
    if not one.wounds:
        raise Refusal(f"{one.name} is not bleeding.", f"To give back hit points: heal {quoted(one.name)} AMOUNT")
    scene.acting(command.by or (None if one.helpless else one.id))
    scene.emit(WoundsClosed(one.id, "bandage"))


def save(scene: Scene, command: Save) -> None:
    for one in scene.living(command.who, "Check the name with `status`."):
        check = ruleset_of(scene.state.rules).save(one, command.category, modifiers(gm=command.mod))
        scene.save(one, command.category, check)
