"""The sentences that are the same before the flop and after it."""

from rundown_bots.coach.explaining.contrast import MANY_FOLDS, Contrast, has_betting_to_come, is_ahead
from rundown_bots.coach.explanation import Cause
from rundown_bots.coach.verdicts import Advice
from rundown_bots.coach.wording import doing, percent
from rundown_engine.events import Street
from rundown_engine.view import SeatView

_NEXT_TO_NOTHING, _CLEAR_GAP, _LITTLE_CHANCE = 0.015, 0.05, 0.15
_PRICE_AND_LATER_BETS = {
    (True, True): "it is close: the bets to come will cost you, but the price is good",
    (True, False): "it is close: the price is good, but the bets to come take that back",
    (False, True): "it is close: the price is high, but you can win that back in later bets",
    (False, False): "it is close: you could win something in later bets, but the price is high",
}
"""By whether the hand has the share that a call needs, and whether the verdict is for the call."""


class SharedSentences:
    def __init__(self, advice: Advice, view: SeatView, contrast: Contrast, holding: str) -> None:
        self.advice, self.view, self.contrast, self.holding = advice, view, contrast, holding

    def share_and_price(self) -> str:
        """Such as `you win 41% of the pot on average, and a call needs only 33%`."""
        equity, price = self.advice.equity, self.advice.price
        if percent(equity) == percent(price):
            return f"you win {'just under' if equity < price else 'just'} the {percent(price)} that a call needs"
        if equity < _NEXT_TO_NOTHING:
            return f"you almost never win, and a call needs {percent(price)} of the pot"
        have, need = ("only " * (gap > _CLEAR_GAP) for gap in (price - equity, equity - price))
        joint = "but" if equity < price else "and"
        return f"you win {have}{percent(equity)} of the pot on average, {joint} a call needs {need}{percent(price)}"

    def price_met(self) -> str:
        equity, price = percent(self.advice.equity), percent(self.advice.price)
        if self.contrast.right.to:
            needs = f"even a call needs only {price}"
            return f"With {self.holding}, you win {equity} of the pot: too much to fold, as {needs}."
        return f"With {self.holding}, {self.share_and_price()}."

    def close_call(self) -> str:
        """Of two plays that are worth about the same. It ends with what speaks for the one that the verdict names."""
        right, other, _ = self.contrast
        assert other is not None
        passive, bet = sorted((right, other), key=lambda option: (option.to or 0, option.action != "fold"))
        start = f"With {self.holding},"
        if not bet.to:
            equity, price = self.advice.equity, self.advice.price
            if bet.action == "check":
                return f"{start} you have next to no chance, though a check costs nothing."
            if abs(equity - price) <= _CLEAR_GAP:
                return f"{start} you win about the {percent(price)} of the pot that a call needs, so it is close."
            if has_betting_to_come(self.advice):
                return f"{start} {_PRICE_AND_LATER_BETS[equity > price, right is bet]}."
            if equity < price and self._others_are_to_answer():
                return f"{start} it is close: the price is high against everyone, but those still to act may fold."
        elif right.action == "fold":
            return f"{start} you are right on the border: a {bet.action} wins no more than it loses."
        elif passive.action == "fold":
            return f"{start} you are right on the border, and just good enough to {bet.action}."
        elif is_ahead(bet, self.view.opponents):
            if self._ends_the_hand():
                return f"{start} it is close: a {bet.action} wins a little from worse hands, and risks about as much."
            if right is passive:
                return f"{start} {doing(passive)} keeps worse hands in, and {doing(bet)} makes them pay: both work."
            return f"{start} {doing(bet)} makes worse hands pay, and {doing(passive)} keeps them in: both work."
        elif right is passive:
            if self.advice.equity < _LITTLE_CHANCE:
                return f"{start} you have little chance, and a bluff would hardly do better than {doing(passive)}."
            return f"{start} a {bet.action} is mostly called by better hands, so it has little to gain."
        elif bet.all_fold >= MANY_FOLDS:
            takes = f"a {bet.action} takes the pot at once {percent(bet.all_fold)} of the time"
            return f"{start} you are behind when called, but {takes}."
        return f"{start} it is close: {doing(right)} and {doing(other)} are worth about the same."

    def _others_are_to_answer(self) -> bool:
        view = self.view
        seats = enumerate(zip(view.live, view.bets, view.stacks, strict=True))
        return any(live and bet < view.current_bet and stack for seat, (live, bet, stack) in seats if seat != view.seat)

    def _ends_the_hand(self) -> bool:
        """Whether a check or a call leads straight to the showdown."""
        view, behind = self.view, slice(self.view.seat + 1, None)
        acts_first = any(live and stack for live, stack in zip(view.live[behind], view.stacks[behind], strict=True))
        return view.street is Street.RIVER and not (self._others_are_to_answer() if view.to_call else acts_first)

    def sentence(self) -> str:
        right, other, cause = self.contrast
        holding, bet = self.holding, right.action
        if other is None:
            return f"With {holding}, there is nothing else to do."
        match cause:
            case Cause.FREE_CHECK:
                return f"Checking is free, and with {holding} you can still win the pot."
            case Cause.PRIZES:
                return (
                    f"With {holding}, the chips that you could lose are worth more in prizes than those you could win."
                )
            case Cause.RAKE:
                return f"With {holding}, a call would only just pay, and the rake turns that into a loss."
            case Cause.LARGER_WINS_MORE:
                return f"With {holding}, you are ahead even when called, so a larger {bet} wins more."
            case Cause.LARGER_FOLDS_MORE:
                return (
                    f"With {holding}, you want folds, and a larger {bet} takes the pot {percent(right.all_fold)}"
                    f" of the time instead of {percent(other.all_fold)}."
                )
            case Cause.SMALLER_RISKS_LESS:
                return f"With {holding}, you are behind when so large a {bet} is called, and a smaller one risks less."
            case Cause.SMALLER_IS_CALLED:
                return f"With {holding}, you want to be called, and a smaller {bet} keeps more worse hands in."
            case Cause.THESE_OPPONENTS:
                return f"Going by how these opponents have played so far, {doing(right)} does as well as anything."
            case Cause.UNSURE:
                return f"With {holding}, this spot is too hard to value exactly, so the gap may be only noise."
            case Cause.CLOSE:
                return self.close_call()
        when = "against the likely hands" if self.advice.street is Street.RIVER else "over the rest of the hand"
        return f"With {holding}, {doing(right, other)} does better {when}."
