"""`init` and `rules`."""

from pathlib import Path

import click

from ledger.language.files import rule_files
from ledger.language.grammar import completion
from ledger.language.grammar.declaring import command, play
from ledger.language.grammar.options import Form, encoding_option, format_option
from ledger.language.grammar.paths import TypedPath
from ledger.language.requests import Recording
from ledger.language.settings import rule_changes
from ledger.language.words import values
from ledger.language.words.finder import Finder
from ledger.model import limits
from ledger.model.commands import ChangeRules, Init
from ledger.model.refusal import Refusal
from ledger.model.rulebook import Rulebook
from ledger.rules import presets
from ledger.rules.games import is_same_game
from ledger.rules.patches import difference


@command("init --rules odd-renaissance --set weight=heavier", "init --rules our-rules.toml", stands_alone=True)
@click.argument("name", nargs=-1)
@click.option(
    "--rules",
    "source",
    type=TypedPath(),
    default=presets.DEFAULT,
    metavar="PRESET|FILE",
    help="A preset, or a rules file.",
)
@click.option("--set", "changes", multiple=True, metavar="KEY=VALUE", help="A setting to change. It may repeat.")
@encoding_option
class NewCampaign(Recording):
    """Start a campaign, in campaign.affray unless -c names another file. Nothing is ever overwritten.

    The presets are house (the default), bx, bx-weapons, odd, odd-renaissance, whitebox, tuned and olde.
    """

    name: tuple[str, ...]
    source: str
    changes: tuple[str, ...]
    encoding: str | None

    def resolve(self, folder: Path, notes: list[str]) -> Init:
        rules = rule_changes.from_pairs(
            rule_files.preset_or_file(self.source, folder, self.encoding, notes), self.changes
        )
        return Init(values.prose(" ".join(self.name), "name", limits.NAME) or "Campaign", rules)


def _change(old: Rulebook, new: Rulebook) -> ChangeRules:
    if not is_same_game(old, new):
        raise Refusal("A campaign cannot cross between Dungeons of Olde and the d20 games.", "Start a new campaign.")
    return ChangeRules(difference(old, new))


@command("rules show")
class ShowRules:
    """Say each rule in force in a line, with its author."""


@play("rules set disarm=off weight=heavier", 'rules set damage=variable "weapons.hand axe.damage=2d4"')
@click.argument("changes", nargs=-1, required=True, metavar="KEY=VALUE...", shell_complete=completion.setting)
def set_(find: Finder, changes: tuple[str, ...]) -> ChangeRules:
    """Change settings or table rows, from now on. Earlier rulings stand."""
    return _change(find.state.rules, rule_changes.from_pairs(find.state.rules, changes))


@play("rules load our-rules.toml", "rules load bx")
@click.argument("file", type=TypedPath())
@encoding_option
def load(find: Finder, file: str, encoding: str | None) -> ChangeRules:
    """Play by a house-rules file or a preset, from now on. It takes the place of all earlier changes."""
    return _change(find.state.rules, rule_files.preset_or_file(file, find.folder, encoding, find.notes))


@command("rules export", "rules export -o our-rules.toml")
@click.option("-o", "--output", type=TypedPath(path_type=Path), help="Write a file instead of printing.")
@click.option("--all", "whole", is_flag=True, help="Every setting and row, not only what differs from the preset.")
class ExportRules:
    """Give the rules in force as a house-rules file."""

    output: Path | None
    whole: bool


@command("rules weapons")
@format_option
class ListWeapons:
    """List the weapons."""

    form: Form
