"""The sentences that are the same before the flop and after it."""

from rundown_bots.coach.explaining.contrast import MANY_FOLDS, Contrast, has_betting_to_come, is_ahead
from rundown_bots.coach.explanation import Cause
from rundown_bots.coach.verdicts import Advice
from rundown_bots.coach.wording import doing, percent
from rundown_engine.view import SeatView

_NEXT_TO_NOTHING, _CLEAR_GAP = 0.015, 0.05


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
        return f"you win {have}{percent(equity)} of the pot on average, and a call needs {need}{percent(price)}"

    def close_call(self) -> str:
        """What speaks for each of two plays that are worth about the same."""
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
                then = "the bets to come take that back" if equity > price else "you can win that back in later bets"
                return f"{start} the price is {'good' if equity > price else 'high'}, but {then}, so it is close."
        elif passive.action == "fold":
            return f"{start} you are right on the border: a {bet.action} wins about as much as it loses."
        elif is_ahead(bet, self.view.opponents):
            if right is passive:
                return f"{start} {doing(passive)} keeps worse hands in, and {doing(bet)} makes them pay: both work."
            return f"{start} {doing(bet)} makes worse hands pay, and {doing(passive)} keeps them in: both work."
        elif bet.all_fold >= MANY_FOLDS:
            return (
                f"{start} a {bet.action} wins at once {percent(bet.all_fold)} of the time, but gains little when"
                f" called: it does about as well as {doing(passive)}."
            )
        return f"{start} it is close: {doing(right)} and {doing(other)} are worth about the same."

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
            case Cause.CLOSE:
                return self.close_call()
        return f"With {holding}, {doing(right, other)} does better over the rest of the hand."
