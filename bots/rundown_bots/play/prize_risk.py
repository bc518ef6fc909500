"""What an option loses in a tournament because chips lost cost more in prizes than chips won bring.

This is for values that were counted in chips. The tables and the solver know the prizes themselves.
"""

from rundown_bots.odds.icm import bubble_factor
from rundown_bots.play.options import BotOption
from rundown_bots.prize_pool import PrizePool
from rundown_engine.betting_state import BettingState

_RAISE_IS_CALLED = 0.5


def less_prize_risk(option: BotOption, premium: float, state: BettingState, seat: int) -> BotOption:
    return option._replace(chips=option.chips - _prize_cost(option, state, seat, premium))


def risk_premium(prizes: PrizePool | None, state: BettingState, seat: int) -> float:
    """In an all-in against the likeliest rival, how much more a chip lost costs than a chip won brings."""
    if not prizes:
        return 0
    chips = state.round
    stacks = [stack + paid for stack, paid in zip(chips.stacks, state.put_in, strict=True)]
    rivals = [other for other, live in enumerate(chips.live) if live and other != seat]
    rival = max(rivals, key=lambda other: (other == chips.aggressor, stacks[other]))
    return bubble_factor(prizes, stacks, seat, rival) - 1


def _prize_cost(option: BotOption, state: BettingState, seat: int, premium: float) -> float:
    """In chips. It is exact for calling an all-in, and shrinks with the part of the stack that is at stake."""
    if option.answer == "fold" or not premium:
        return 0
    chips, most = state.round, state.most_to(seat) - state.round.bets[seat]
    call = chips.price(seat)
    paid = min(most, option.answer - chips.bets[seat]) if isinstance(option.answer, int) else call
    if paid <= 0:
        return 0
    is_raise = paid > call
    pot = chips.pot + 2 * paid - call
    lost = min(1, max(0, 1 - (option.chips + paid) / pot))
    # Later streets put more in than this decision does, so a third of the stack is as good as all of it.
    at_stake = min(1, 3 * paid / most)
    return premium * paid * lost * at_stake * (_RAISE_IS_CALLED if is_raise else 1)
