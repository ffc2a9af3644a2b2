"""The Table page without a browser, for tests of what the server offers and of what its buttons' lines do."""

from tests.random_play.pages import read


def text_of(element):
    return " ".join(" ".join(each.text for each in [element, *element.inside]).split())


class TableOverHttp:
    """The page is fetched anew for each look, so it is never behind the log."""

    def __init__(self, served):
        self.served, self.address = served, "/"

    def part(self, id_):
        (found,) = (each for each in read(self.served.gm.get(self.address).text).having("id") if each["id"] == id_)
        return found

    def text(self, id_):
        return text_of(self.part(id_))

    def buttons(self, id_, words):
        """List the buttons in a part that have those words."""
        return [each for each in self.part(id_).all("button") if words in text_of(each)]

    def card(self, name):
        cards = [each for each in self.part("board").all("button") if "card" in each["class"].split()]
        (found,) = (each for each in cards if name == _name_on(each))
        return found

    def choose(self, name):
        self.address = self.card(name)["data-go"]

    def tap(self, id_, words):
        """Send the line of the one button in a part that has those words."""
        (button,) = self.buttons(id_, words)
        response = self.served.tap(button["data-line"], self.part("top")["data-seen"])
        assert response.is_success, response.text


def _name_on(card):
    texts = {each.get("class"): each.text for each in card.inside}
    return texts["stem"] + texts["name"]
