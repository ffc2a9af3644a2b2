"""A chat bot's heart: messages in, replies out. Here the chat is standard input, as "Ada: !attack brom o1 17 4".

    python chat_bot.py campaign.affray Gil

Gil is the GM, who says `!seat Ada Brom`, and then `!take Brom` or `!decline Brom`. Ada proposes a line for Brom, and
may `!cancel` it, `!answer 17` when asked for a die, or `!dispute 6 "He had cover" --by Brom`. Anyone may look.
Everyone reads the replies, so all are as the players see them. The keys are kept only while the bot runs.
"""

import sys

import affray

LOOKS = ("status", "odds", "log", "explain")


class Bot:
    def __init__(self, campaign: affray.Campaign, gm: str) -> None:
        self.campaign, self.gm = campaign, gm
        self.players: dict[str, affray.Player] = {}
        self.asked: dict[str, affray.Question] = {}

    def replies(self, sender: str, message: str) -> list[str]:
        before, bang, line = message.strip().partition("!")
        if before or not bang:
            return []
        try:
            reply = self.carry_out(sender, line)
        except affray.Refusal as refusal:
            reply = refusal.cause
        return [*filter(None, [reply]), *self.new_questions()]

    def carry_out(self, sender: str, line: str) -> str:
        word, _, rest = line.partition(" ")
        if word in LOOKS:
            return self.campaign.do(line, players=True).text
        if word == "hits":
            return self.hits(sender)
        if sender == self.gm:
            return self.for_the_gm(word, rest)
        if sender not in self.players:
            return f"{sender} has no seat. Ask {self.gm} for one."
        player = self.players[sender]
        if word == "cancel":
            for proposal in player.proposals():
                player.cancel(proposal.id)
            return "Cancelled."
        if word == "answer":
            if sender not in self.asked:
                return f"{sender} has not been asked anything."
            result = player.answer(self.asked[sender], rest)
            return result.text if result else ""
        result = player.propose(line)
        return result.text if result else f"That waits for {self.gm}."

    def for_the_gm(self, word: str, rest: str) -> str:
        if word == "seat":
            sender, _, character = rest.partition(" ")
            self.players[sender] = self.campaign.player(self.campaign.give_seat(character))
            return f"{sender} plays {character}."
        waiting = [each for each in self.campaign.proposals() if each.by and each.by.lower() == rest.lower()]
        if word not in ("take", "decline") or not waiting:
            return "Say !seat PLAYER CHARACTER, or !take or !decline and a character who is waiting."
        if word == "decline":
            self.campaign.decline(waiting[0].id)
            return "Declined."
        try:
            result = self.campaign.take(waiting[0].id, players=True)
        except affray.Refusal:
            # The GM's refusal may name a secret.
            return "That cannot be taken. Decline it, or see why on the screen."
        return result.text if result else ""

    def new_questions(self) -> list[str]:
        """Ask each player their next question, once. An answer then goes to the question that they saw."""
        earlier, self.asked = self.asked, {}
        for sender, player in [*self.players.items()]:
            try:
                if questions := player.questions():
                    self.asked[sender] = questions[0]
            except affray.Refusal:
                del self.players[sender]  # The seat was withdrawn.
        return [f"@{sender} {each.text}" for sender, each in self.asked.items() if each != earlier.get(sender)]

    def hits(self, sender: str) -> str:
        with self.campaign.connect(players=True) as db:
            query = "SELECT count(*) FILTER (hit), count(*) FROM attacks WHERE player = ?"
            ((hits, attacks),) = db.execute(query, [sender]).fetchall()
        return f"{sender} has hit {hits} times in {attacks}."


if __name__ == "__main__":
    with affray.open(sys.argv[1]) as opened:
        bot = Bot(opened, gm=sys.argv[2] if len(sys.argv) > 2 else "GM")
        for heard in sys.stdin:
            who, _, said = heard.partition(":")
            for answer in bot.replies(who, said):
                print(answer)
