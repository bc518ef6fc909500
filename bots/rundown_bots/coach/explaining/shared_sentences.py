"""The sentences that are the same before the flop and after it."""

from rundown_bots.coach.explaining.contrast import Contrast
from rundown_bots.coach.explanation import Cause
from rundown_bots.coach.verdicts import Advice
from rundown_bots.coach.wording import doing, percent
from rundown_engine.view import SeatView


class SharedSentences:
    def __init__(self, advice: Advice, view: SeatView, contrast: Contrast, holding: str) -> None:
        self.advice, self.view, self.contrast, self.holding = advice, view, contrast, holding

    def share_and_price(self, joint: str, *, only: bool = False) -> str:
        """Such as `you win 41% of the pot, and a call needs only 33%`."""
        share, price = percent(self.advice.equity), percent(self.advice.price)
        if share == price:
            return f"you win just {'under' if only else 'about'} the {price} of the pot that a call needs"
        return f"you win {'only ' * only}{share} of the pot on average, {joint} {price}"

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
                return f"With {holding}, it is close: {doing(right)} and {doing(other)} are worth about the same."
        return f"With {holding}, {doing(right, other)} does better over the rest of the hand."
