"""A chat bot's heart: messages in, replies out. Here the chat is standard input, as "Ada: !attack brom o1 17 4".

python chat_bot.py campaign.affray
"""

import re
import sys

import affray

# Other commands can show secrets, change the rules or write files, so they stay with the GM.
LOOKS = {"status", "log", "explain"}
DEEDS = {"attack", "then", "roll", "save"}


def reply(campaign: affray.Campaign, sender: str, message: str) -> str | None:
    # Plain words only, so that no option can be slipped in.
    asked = re.fullmatch(r"!((\w+)(?: [\w=][\w,*=+-]*)*)", message.strip())
    if not asked:
        return None
    line, command = asked.groups()
    try:
        if command in LOOKS:
            return campaign.do(f"{line} --players").text
        if command in DEEDS:
            campaign.do(line)
            return campaign.do("log --last 1 --players").text
        if command == "hits":
            with campaign.connect() as db:
                query = "SELECT count(*) FILTER (hit), count(*) FROM attacks WHERE player = ? AND NOT secret"
                ((hits, attacks),) = db.execute(query, [sender]).fetchall()
            return f"{sender} has hit {hits} times in {attacks}."
    except affray.Refusal:
        # A refusal is worded for the GM, and could name someone secret.
        return "That did not work. Ask the GM."
    return None


if __name__ == "__main__":
    with affray.open(sys.argv[1]) as opened:
        for heard in sys.stdin:
            who, _, said = heard.partition(":")
            if answer := reply(opened, who, said):
                print(answer)
