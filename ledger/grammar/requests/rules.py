"""Declares `init`, and the `rules` commands that record nothing."""

from pathlib import Path

from ledger.core import presets
from ledger.declaring import completions
from ledger.declaring.commands import Listed, command
from ledger.declaring.options import OutputFormat, encoding_option, format_option
from ledger.declaring.parameters import FileName, argument, option
from ledger.declaring.requests import Recording
from ledger.game.rulebooks import Init
from ledger.model import limits
from ledger.readers.files import rule_files
from ledger.readers.settings import rule_changes
from ledger.readers.words import values


@command(
    "init",
    "init --rules odd-renaissance --set weight=heavier",
    "init --rules our-rules.toml",
    listed=Listed("Setup", "Start a campaign", 'init "Caves of Chaos"'),
    position=30,
    use_case="rules:found",
    stands_alone=True,
)
@argument("name", nargs=-1)
@option(
    "--rules",
    "source",
    type=FileName(),
    default=presets.DEFAULT,
    metavar="PRESET|FILE",
    help="A preset, or a rules file.",
)
@option("--set", "changes", multiple=True, metavar="KEY=VALUE", help="A setting to change. It may repeat.")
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


@command(
    "rules show",
    "rules show",
    listed=Listed("Setup", "Show or change the rules", "rules set disarm=off"),
    position=70,
    use_case="rules:show",
)
class ShowRules:
    """Say each rule in force in a line, with its author."""


@command("rules export", "rules export", "rules export -o our-rules.toml", position=73, use_case="rules:export")
@option("-o", "--output", type=FileName(path_type=Path), help="Write a file instead of printing.")
@option("--all", "whole", is_flag=True, help="Every setting and row, not only what differs from the preset.")
class ExportRules:
    """Give the rules in force as a house-rules file."""

    output: Path | None
    whole: bool


@command("rules weapons", "rules weapons", position=74, use_case="rules:weapons")
@format_option
class ListWeapons:
    """List the weapons."""

    form: OutputFormat


@command("rules library", "rules library", "rules library cleave", position=75, use_case="rules:library")
@argument("words", nargs=-1, metavar="[NAME]", complete=completions.library_rule)
class ShowLibrary:
    """List the published house rules that `rules add` can adopt, or show one in full."""

    words: tuple[str, ...]


@command("rules words", "rules words", position=78, use_case="rules:words")
@format_option
class ShowWords:
    """List all that a rule of your own can say."""

    form: OutputFormat
