"""The sentence and the picture for each cause, once there is a board."""

from functools import cached_property

from rundown_bots.coach.explaining import pictures
from rundown_bots.coach.explaining.contrast import MANY_FOLDS, Contrast, is_ahead
from rundown_bots.coach.explaining.holding import Out, half_holdings, holding_words, is_drawing
from rundown_bots.coach.explaining.remarks import OFTEN_QUARTERED, is_nuts
from rundown_bots.coach.explaining.shared_sentences import SharedSentences
from rundown_bots.coach.explanation import Cause, Meter, Picture
from rundown_bots.coach.verdicts import Advice
from rundown_bots.coach.wording import doing, percent
from rundown_engine.cards import Cards
from rundown_engine.games import FULL_BOARD, GAMES
from rundown_engine.kinds.made import MadeKind
from rundown_engine.view import SeatView

_SELDOM = 0.3
_HOPELESS, _BLUFFS_EQUITY = 0.1, 0.25
_STRONG, _MADE_ALREADY = 0.6, 0.7
_HAND_IS_WEAKER_THAN_IT_LOOKS = (
    Cause.PRICE_MISSED,
    Cause.LATER_LOSSES,
    Cause.BETTER_HANDS_STAY,
    Cause.SMALLER_RISKS_LESS,
    Cause.TOO_THIN,
)


class AfterTheFlop(SharedSentences):
    def __init__(self, advice: Advice, view: SeatView, hole: Cards, contrast: Contrast) -> None:
        self._holdings = list(half_holdings(GAMES[view.game], hole, view.boards))
        words = holding_words(self._holdings)
        if contrast.cause in _HAND_IS_WEAKER_THAN_IT_LOOKS and not self._holdings[0].where:
            words = f"{words} {self._holdings[0].danger}".strip()
        super().__init__(advice, view, contrast, words)
        self._high = self._holdings[0]
        self._low = next((each for each in self._holdings if each.half.low and not each.where), None)
        self._has_one_hand = len(self._holdings) == 1
        """Only then do the hands above and below it tell the whole story."""
        self._is_last_card = len(view.board) == FULL_BOARD

    @cached_property
    def _outs(self) -> list[Out]:
        return [] if self._high.where else self._high.outs

    @property
    def _is_drawing(self) -> bool:
        is_made = self.advice.equity >= _MADE_ALREADY and self._high.kind is not MadeKind.NO_PAIR
        return self._has_one_hand and not is_made and is_drawing(self._high, self._outs)

    @property
    def _nut_outs(self) -> int:
        return sum(out.is_nuts for out in self._outs)

    def told(self) -> tuple[str, Picture]:
        sentence, picture = {
            Cause.PRICE_MET: self._price_met,
            Cause.LATER_WINNINGS: self._later_winnings,
            Cause.PRICE_MISSED: self._price_missed,
            Cause.LATER_LOSSES: self._later_losses,
            Cause.WORSE_HANDS_PAY: self._worse_hands_pay,
            Cause.THEY_FOLD: self._they_fold,
            Cause.BETTER_HANDS_STAY: self._better_hands_stay,
            Cause.WORSE_HANDS_FOLD: self._worse_hands_fold,
            Cause.TOO_THIN: self._too_thin,
        }.get(self.contrast.cause, self._for_any_street)()
        return sentence, picture if picture.groups or picture.meter else self._holding_picture()

    def _holding_picture(self) -> Picture:
        """For a reason with no picture of its own: what a weak hand draws to, or else the cards that play."""
        if self._high.is_weak and not self._high.where:
            outs = pictures.outs_picture(self._outs if is_drawing(self._high, self._outs) else [], self._low)
            if outs.groups:
                return outs
        return pictures.own_hands_picture(self._holdings)

    def _for_any_street(self) -> tuple[str, Picture]:
        cause = self.contrast.cause
        if cause in (Cause.LARGER_WINS_MORE, Cause.SMALLER_IS_CALLED):
            return self.sentence(), self._strengths()
        if cause is Cause.SMALLER_RISKS_LESS:
            return self.sentence(), self._dangers()
        if self._is_drawing:
            return self.sentence(), self._outs_picture()
        right, other, _ = self.contrast
        if cause is not Cause.CLOSE or other is None:
            return self.sentence(), Picture()
        bet = right if right.to else other
        if not bet.to:
            return self.sentence(), pictures.price_picture(self.advice) if self.advice.price else Picture()
        return self.sentence(), self._strengths() if is_ahead(bet, self.view.opponents) else self._dangers()

    def _price_met(self) -> tuple[str, Picture]:
        advice = self.advice
        if self._has_one_hand and self._is_last_card and self._is_best_now:
            return f"With {self.holding}, you have the nuts: no hand beats yours.", Picture()
        picture = self._outs_picture() if self._is_drawing else pictures.price_picture(advice)
        return self.price_met(), picture

    def _later_winnings(self) -> tuple[str, Picture]:
        if self._outs:
            sentence = (
                f"With {self.holding}, you stand to win enough in later bets, when you hit, to pay for this call."
            )
            return sentence, self._outs_picture()
        return f"With {self.holding}, you win back the price of this call in the betting to come.", Picture()

    def _price_missed(self) -> tuple[str, Picture]:
        if few := self._few_nut_outs():
            return f"{few}: {self.share_and_price()}.", self._outs_picture()
        sentence = f"With {self.holding}, {self.share_and_price()}."
        if self._is_drawing:
            return sentence, self._outs_picture()
        dangers = self._dangers()
        return sentence, dangers if dangers.groups else pictures.price_picture(self.advice)

    def _later_losses(self) -> tuple[str, Picture]:
        if few := self._few_nut_outs():
            return f"{few}, so you can hit and still lose a big pot.", self._outs_picture()
        if self._is_drawing:
            sentence = f"With {self.holding}, you will mostly miss the next card, and then face another bet."
            return sentence, self._outs_picture()
        if self._is_quartered:
            return f"With {self.holding}, you too often pay more bets to win only a quarter of the pot.", Picture()
        sentence = (
            f"More bets are coming, and with {self.holding} you will too often have to fold or pay off a better hand."
        )
        return sentence, self._dangers()

    def _worse_hands_pay(self) -> tuple[str, Picture]:
        right = self.contrast.right
        if right.share < 0.5:
            gain = f"you win {percent(right.share)} when called, which is more than your share against several"
            return f"With {self.holding}, {gain}: build the pot.", self._strengths()
        if self._is_drawing:
            sentence = f"With {self.holding}, you win {percent(right.share)} even when called, so build the pot."
            return sentence, self._outs_picture()
        sentence = f"With {self.holding}, you win {percent(right.share)} even when called: make worse hands pay."
        return sentence, self._strengths()

    def _they_fold(self) -> tuple[str, Picture]:
        right = self.contrast.right
        takes = f"a {right.action} takes the pot at once {percent(right.all_fold)} of the time"
        meter = Picture(meter=Meter("They all fold" if self.view.opponents > 1 else "They fold", right.all_fold))
        if self._is_drawing:
            return f"A{takes[1:]}, and if it is called, {len(self._outs)} cards still help you.", self._outs_picture()
        if self.advice.equity >= _STRONG or right.share >= 0.4:
            gain = "even from some hands that beat or tie you" if self._is_last_card else "before they can outdraw you"
            return f"With {self.holding}, {takes}, {gain}.", meter
        blockers = pictures.blocker_picture(self._high) if self._has_one_hand else Picture()
        if blockers.groups:
            return f"You hold cards that the nuts would need, and {takes}.", blockers
        if self.advice.equity >= _BLUFFS_EQUITY:
            return f"With {self.holding}, you gain most when they fold, and {takes}.", meter
        return f"With {self.holding}, you seldom win a showdown, but {takes}.", meter

    def _better_hands_stay(self) -> tuple[str, Picture]:
        bet = self.contrast.other or self.contrast.right
        only = f"you win only {percent(bet.share)}"
        if self._is_drawing and bet.share >= _HOPELESS:
            then = "let it go" if self.contrast.right.action == "fold" else "draw as cheaply as you can"
            return f"With {self.holding}, {only} when a {bet.action} is called, so {then}.", self._outs_picture()
        dangers = self._dangers()
        picture = dangers if dangers.groups else self._when_called(bet.share)
        if bet.share < _SELDOM and self.advice.equity < _BLUFFS_EQUITY:
            folds = "they all fold" if self.view.opponents > 1 else "your opponent folds"
            is_bluff = self._high.kind is MadeKind.NO_PAIR
            what = f"a {bet.action} is a bluff" if is_bluff else f"you are beaten when a {bet.action} is called"
            return f"With {self.holding}, {what}, and {folds} too seldom for it to pay.", picture
        if bet.share < _SELDOM and bet.all_fold >= _SELDOM:
            return (
                f"With {self.holding}, a {bet.action} drives out the hands you beat, and is called by better.",
                picture,
            )
        if self._has_one_hand and not dangers.groups and not self._is_last_card and self._is_best_now:
            return f"With {self.holding}, you are best for now, but those who call tie or outdraw you: {only}.", picture
        advice = {"call": "just call", "check": "keep the pot small"}.get(self.contrast.right.action, "let it go")
        return f"With {self.holding}, {advice}: {only} against the hands that would call a {bet.action}.", picture

    def _too_thin(self) -> tuple[str, Picture]:
        bet = self.contrast.other or self.contrast.right
        lead = f"you win just {percent(bet.share)} when a {bet.action} is called"
        return f"With {self.holding}, {lead}: too little to risk being raised.", self._dangers()

    @property
    def _is_best_now(self) -> bool:
        return is_nuts(self._high.half, self._high.hole, self._high.board)

    def _worse_hands_fold(self) -> tuple[str, Picture]:
        bet = self.contrast.other or self.contrast.right
        if bet.all_fold < MANY_FOLDS:
            keeps = f"{doing(self.contrast.right)} hides your strength, and lets them bet worse hands and bluffs"
            return f"With {self.holding}, {keeps}.", self._strengths()
        sentence = (
            f"With {self.holding}, a {bet.action} drives out the worse hands, which would put in more if you let them."
        )
        return sentence, self._strengths()

    def _few_nut_outs(self) -> str:
        """Empty unless that is what is wrong with a draw. It avoids "outs", which the table counts another way."""
        if not self._is_drawing or 2 * self._nut_outs > len(self._outs):
            return ""
        some = f"Only {self._nut_outs}" if self._nut_outs else "None"
        return f"{some} of the {len(self._outs)} cards that help you make{'s' * (self._nut_outs < 2)} the nuts"

    @property
    def _is_quartered(self) -> bool:
        return self._low is not None and bool(self._low.strength) and self.advice.quartered >= OFTEN_QUARTERED

    def _when_called(self, share: float) -> Picture:
        return Picture(meter=Meter("Your share when called", share))

    def _outs_picture(self) -> Picture:
        return pictures.outs_picture(self._outs, self._low)

    def _dangers(self) -> Picture:
        """Empty for a hand that nearly anything beats."""
        is_telling = self._has_one_hand and self._high.kind is not MadeKind.NO_PAIR
        return pictures.stronger_picture(self._high) if is_telling else Picture()

    def _strengths(self) -> Picture:
        if self._is_drawing:
            return self._outs_picture()
        return pictures.weaker_picture(self._high) if self._has_one_hand else Picture()
