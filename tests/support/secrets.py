"""An evening in which everything that players must not see has a word or number of its own."""

SECRETS = """
add Zzyzx --hp 77 --ac -7 --hd 9 --wield "halberd +3" --side cabal --secret
add troll --hp 88 --ac -8 --hd 6 --morale 9 --wield club
note xyzzy --secret
mark brom plugh --each-round 1 --secret
fight start Plover --secret
round 6 5 4
attack zzyzx brom 19 1 --label "Zzyzx pounces"
attack brom troll 20 3
attack brom zzyzx 20 3
attack brom troll 20 3 --disarm
heal troll 99
set troll hp=66
morale troll 1 1
fight end
"""
