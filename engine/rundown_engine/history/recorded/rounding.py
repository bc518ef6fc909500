"""Putting right the bets of a site that rounds large amounts in its betting lines, by the totals in its summary."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from decimal import Decimal

from rundown_engine.events import Verb
from rundown_engine.history.recorded.gaps import live_posts, put_in, with_stacks_as_played
from rundown_engine.history.recorded.transcript import ZERO, Bet, Deal, Transcript

_MOST_OFF = Decimal("0.0005")
"""As a share of the amount."""


def with_exact_bets(transcript: Transcript, totals: Mapping[str, Decimal], all_in: Collection[str]) -> Transcript:
    """`totals` are what each player really put in. A player's error is laid on their last bet and on its calls."""
    prices: list[Decimal] = []
    """Each amount that was bet or raised to, street after street."""
    price_at: dict[int, int] = {}
    """For each bet, by its place among the steps, the price that it set or called."""
    last_price: dict[str, dict[int, int]] = {seat.name: {} for seat in transcript.seats}
    street = first_of_street = 0
    bets = {name: live_posts(transcript, name) for name in last_price}
    for place, step in enumerate(transcript.steps):
        if isinstance(step, Deal) and not step.run:
            street, first_of_street, bets = street + 1, len(prices), dict.fromkeys(bets, ZERO)
        elif isinstance(step, Bet) and step.amount and step.name in bets:
            to = bets[step.name] = step.amount + (ZERO if step.verb is Verb.RAISE else bets[step.name])
            known = (index for index in range(first_of_street, len(prices)) if _is_near(to, prices[index]))
            index = price_at[place] = last_price[step.name][street] = next(known, len(prices))
            if index == len(prices):
                prices.append(to)

    def rebuilt() -> Transcript:
        steps = [
            step._replace(verb=Verb.RAISE, amount=prices[price_at[place]])
            if isinstance(step, Bet) and place in price_at
            else step
            for place, step in enumerate(transcript.steps)
        ]
        return replace(transcript, steps=steps)

    # Those who left the betting first come first, since the others' totals hold the same bets.
    last = {name: by_street[max(by_street)] for name, by_street in last_price.items() if by_street and name in totals}
    for name in sorted(last, key=lambda name: (max(last_price[name]), prices[last[name]])):
        told = put_in(rebuilt(), name)
        if _is_near(told, totals[name]):
            prices[last[name]] += totals[name] - told
    return with_stacks_as_played(rebuilt(), all_in)


def _is_near(amount: Decimal, other: Decimal) -> bool:
    return abs(amount - other) <= other * _MOST_OFF
