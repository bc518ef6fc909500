"""The sentence and the picture for each cause, before there is a board."""

from rundown_bots.coach.explaining import pictures
from rundown_bots.coach.explaining.contrast import Contrast
from rundown_bots.coach.explaining.shared_sentences import SharedSentences
from rundown_bots.coach.explaining.starting_traits import StartingTrait, holdem_name, traits_of
from rundown_bots.coach.explanation import Cause, Meter, Picture
from rundown_bots.coach.verdicts import Advice
from rundown_bots.coach.wording import percent
from rundown_engine.cards import Cards
from rundown_engine.events import Acted, Verb
from rundown_engine.games import GAMES
from rundown_engine.naming import listed
from rundown_engine.view import SeatView

_SEATS = {"BTN": "on the button", "CO": "in the cutoff", "SB": "in the small blind", "BB": "in the big blind"}
_GOOD_HANDS, _BEST_HANDS = 0.35, 0.15
_RANKS = ((_BEST_HANDS, "a strong hand"), (_GOOD_HANDS, "a good hand"), (0.65, "a middling hand"), (1, "a weak hand"))
_AGAINST_PLAYING = (Cause.PRICE_MISSED, Cause.LATER_LOSSES, Cause.BETTER_HANDS_STAY, Cause.SMALLER_RISKS_LESS)


class BeforeTheFlop(SharedSentences):
    def __init__(self, advice: Advice, view: SeatView, hole: Cards, contrast: Contrast, top: float | None) -> None:
        """`top` is the share of starting hands that are as good or better, in a game whose hands are ranked."""
        game = GAMES[view.game]
        # Cards that go to several hands do not work together as four Omaha cards do.
        traits = [] if game.is_arranged else traits_of(game, hole)
        right, _, cause = contrast
        speaks_against = cause in _AGAINST_PLAYING or right.action == "fold"
        named = [trait for trait in traits if trait.is_good != speaks_against and cause is not Cause.UNSURE]
        if cause not in (Cause.CLOSE, Cause.UNSURE):  # Only a close decision shows both sides.
            traits = named
        self._traits: list[StartingTrait] = traits
        self._top = top
        self._raises = sum(type(event) is Acted and event.verb in (Verb.BET, Verb.RAISE) for event in view.log)
        ranked = "this hand" if top is None else next(words for most, words in _RANKS if top <= most)
        holding = listed([trait.words for trait in named[:2]]) if named else ranked
        super().__init__(advice, view, contrast, holdem_name(hole) if len(hole) == 2 else holding)

    def told(self) -> tuple[str, Picture]:
        groups = tuple(trait.group for trait in self._traits[: pictures.MOST_GROUPS])
        if groups:
            sides = {trait.is_good for trait in self._traits}
            title = "Your hand" if len(sides) > 1 else "What works for it" if True in sides else "What holds it back"
            return self._sentence(), Picture(title, groups)
        if self.contrast.cause in (Cause.PRICE_MET, Cause.PRICE_MISSED) and self.advice.price:
            return self._sentence(), pictures.price_picture(self.advice)
        if self._top is None:
            return self._sentence(), Picture(meter=Meter("Your share of the pot", self.advice.equity))
        return self._sentence(), Picture(meter=Meter("Starting hands that yours beats", 1 - self._top))

    def _sentence(self) -> str:
        right, other, cause = self.contrast
        holding = self.holding
        if right.action == "fold" and cause in (*_AGAINST_PLAYING, Cause.UNCLEAR):
            return self._too_weak()
        match cause:
            case Cause.PRICE_MET if self.advice.price:
                return self.price_met()
            case Cause.PRICE_MET | Cause.LATER_WINNINGS:
                return f"With {holding}, you hit enough good flops to be worth the price."
            case Cause.WORSE_HANDS_PAY if right.share < 0.5:
                return f"With {holding}, you hold up well when a raise is called, and it may take the pot at once."
            case Cause.WORSE_HANDS_PAY:
                return f"With {holding}, you are ahead of the hands that call a raise, so build the pot now."
            case Cause.THEY_FOLD:
                takes = f"a raise takes the pot at once {percent(right.all_fold)} of the time"
                if self._is_within(_GOOD_HANDS):
                    return f"With {holding}, you play well if you are called, and {takes}."
                return f"This hand is no more than fair, but {self._where}, {takes}."
            case Cause.BETTER_HANDS_STAY:
                return f"With {holding}, you do better to see a cheap flop: a raise is called by stronger hands."
            case Cause.WORSE_HANDS_FOLD:
                return f"With {holding}, a raise drives out the worse hands, which you would rather keep in."
            case Cause.UNCLEAR if other and other.to and not right.to:
                return f"With {holding}, you do better to see a cheap flop than to build a big pot."
            case Cause.UNCLEAR if right.to and other and not other.to:
                play = "re-raise" if self._raises else f"raise {self._where}"
                return f"With {holding}, you are strong enough to {play}."
        return self.sentence()

    def _too_weak(self) -> str:
        if self.contrast.cause is Cause.PRICE_MISSED:
            return f"With {self.holding}, {self.share_and_price()}."
        if self._raises:
            opener = "Even with" if self._is_within(_BEST_HANDS) and not self._traits else "With"
            return f"{opener} {self.holding}, you too often make the second-best hand {self._where}."
        return f"With {self.holding}, you make the best hand too seldom to play {self._where}."

    def _is_within(self, top: float) -> bool:
        return self._top is None or self._top <= top

    @property
    def _where(self) -> str:
        if self._raises:
            return "against a raise" if self._raises == 1 else "against a re-raise"
        if not self.advice.is_first_in:
            return "after others have limped in"
        if self.view.position == "CO" and GAMES[self.view.game].spare_chairs:  # The cutoff may be sitting out (S6).
            return "from so late a seat"
        return _SEATS.get(self.view.position, "from so early a seat")
