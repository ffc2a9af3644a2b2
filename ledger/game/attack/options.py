"""The options that `attack` and `odds` share."""

from ledger.declaring import completions
from ledger.declaring.options import OLDE_HEADING, element_option, mod_option, olde_option
from ledger.declaring.parameters import Between, option, together
from ledger.game.attack.choosing import AIM

attack_options = together(
    mod_option("--mod", "Added to the attack roll."),
    mod_option("--ac-mod", "Makes the target's AC that much better."),
    mod_option("--damage-mod", "Added to the damage."),
    option("--damage", metavar="DICE", help="In place of the weapon's. With it, --with takes anything."),
    element_option,
    option("--times", type=Between(1, 100), default=1, metavar="N", help="Multiplies the damage."),
    option("--half", is_flag=True, help="Halves the damage, rounding down."),
    option("--with", "using", metavar="WEAPON|ATTACK", complete=completions.means, help="What to strike with."),
    option(
        "--range",
        "distance",
        metavar="short|medium|long|FEET",
        suggest=("short", "medium", "long"),
        help="Makes it a missile attack.",
    ),
    option("--cover", type=Between(0, 4), default=0, metavar="N", help="Takes that much from a missile attack."),
    option("--formation", is_flag=True, help="The target's large shield is in a wall of them."),
    option("--choose", is_flag=True, help="Stop after a hit, for `then`."),
    option("--disarm", is_flag=True, help="On a hit, try to disarm in place of damage."),
    option("--break", "break_", is_flag=True, help="On a hit, try to break the target's weapon."),
    option("--aim", type=AIM, help="Which of two weapons to disarm or break."),
    mod_option("--maneuver-mod", "Added to the roll to disarm or break."),
    olde_option(
        "--kind",
        metavar="rushed|normal|aimed|all-out",
        suggest=("rushed", "normal", "aimed", "all-out"),
        help="Sets the cost in Action Points.",
    ),
    mod_option("--defense-mod", "Added to the defence roll.", heading=OLDE_HEADING),
)
