"""One spot in figures. It runs the bots' own reading and valuation several times, which also gives their error."""

from collections.abc import Sequence
from dataclasses import replace
from math import sqrt

import numpy as np

from rundown_bots.classic import chart, tuning
from rundown_bots.classic.reading import Reading
from rundown_bots.classic.sketches import read_from
from rundown_bots.classic.story import Story
from rundown_bots.classic.valuation import Valuation, Value, sizes
from rundown_bots.coach import wording
from rundown_bots.coach.kinds import likely_kinds
from rundown_bots.coach.remarks import is_nuts, remark
from rundown_bots.coach.verdicts import Advice, Option
from rundown_bots.odds.equity import equity
from rundown_bots.odds.splits import rank_splits
from rundown_bots.odds.spot import Spot
from rundown_bots.odds.starting_hands import rank_of
from rundown_bots.odds.tally import PlayerOdds
from rundown_engine.cards import Cards, cards_text
from rundown_engine.draws import phrases
from rundown_engine.events import Street
from rundown_engine.view import Answer, SeatView

_MOST_RANGES = 3
"""In the equity. Any further opponents, those who have shown the least, count as any cards."""
_NEAR_SIZE = 0.12


def advise(view: SeatView, seed: int = 0, played: Answer | None = None, habits: Sequence[str] = ()) -> Advice:
    """For a seat whose turn it is to bet. The answer that was `played` is always among the options."""
    rng = np.random.default_rng([seed % 2**64, len(view.log)])
    amounts = sizes(view)
    if isinstance(played, int):
        amounts = [to for to in amounts if abs(to - played) > _NEAR_SIZE * played] + [played]
    reads = list(map(read_from, habits))
    readings = [Reading(view, rng, reads) for _ in range(tuning.COACH_READINGS)]
    runs = [Valuation(reading).values(amounts) for reading in readings]
    story, seat = readings[0].story, view.seat
    options = [_option(view, story, values, played) for values in zip(*runs, strict=True)]
    if played == "fold" and not view.to_call:
        options.append(Option("fold", None, 0, 0, played=True))
    rivals = sorted(story.rivals(seat), key=lambda other: (other != story.aggressor, -story.put_in[other]))
    if view.street is Street.PREFLOP:
        rivals = [other for other in rivals if story.last[other]] or rivals
    odds = [_odds(reading, rivals, int(rng.integers(1 << 63))) for reading in readings]
    advice = Advice(
        view.street,
        view.position,
        sum(each.equity for each in odds) / len(odds),
        story.price(seat),
        max(0, story.most_to(seat) - story.bets[seat]) / max(1, view.pot),
        view.pot / view.big_blind,
        tuple(sorted(options, key=lambda option: (-option.ev_bb, not option.played))),
        tuple(
            likely
            for other in rivals[:_MOST_RANGES]
            if story.last[other] or view.board
            for likely in likely_kinds(readings[0], other)
        ),
        "",
    )
    return replace(advice, why=_why(readings[0], advice, sum(each.quartered for each in odds) / len(odds)))


def _option(view: SeatView, story: Story, values: tuple[Value, ...], played: Answer | None) -> Option:
    answer = values[0].answer
    if answer == "fold":
        return Option("fold", None, 0, 0, played == "fold")
    chips, share, all_fold = np.array([(value.chips, value.share, value.all_fold) for value in values]).T
    added = view.to_call if isinstance(answer, str) else min(answer, story.most_to(view.seat)) - view.bets[view.seat]
    # The runs differ only by chance. The picture of the opponents is wrong too, the more so the more is to come.
    doubt = tuning.COACH_DOUBT[view.street] * (view.pot + 2 * added * min(1, 4 * (1 - share.mean())))
    doubt += tuning.COACH_DOUBT_OF_VALUE * abs(chips.mean()) * (view.street is not Street.RIVER)
    error = sqrt(chips.var(ddof=1) / len(values) + doubt**2)
    if isinstance(answer, str):
        action, to = "call" if view.to_call else "check", None
    else:
        action, to = "raise" if view.current_bet else "bet", answer
    ev_bb, error_bb = float(chips.mean() / view.big_blind), error / view.big_blind
    return Option(action, to, ev_bb, error_bb, played == answer, float(all_fold.mean()), float(share.mean()))


def _odds(reading: Reading, rivals: list[int], seed: int) -> PlayerOdds:
    ranges = [reading.range_of(seat) for seat in rivals[:_MOST_RANGES]]
    spot = Spot(reading.game, (reading.hole, *ranges, *[None] * len(rivals[_MOST_RANGES:])), reading.view.board)
    return equity(spot, trials=tuning.COACH_EQUITY_DEALS, seed=seed, threads=1).players[0]


def _why(reading: Reading, advice: Advice, quartered: float) -> str:
    game, hole, board, story, seat = reading.game, reading.hole, reading.view.board, reading.story, reading.view.seat
    played = next((option for option in advice.options if option.played), None)
    words = [phrase for half in game.halves for phrase in phrases(half, hole, board)]
    if board:
        holding = _holding(words, len(game.halves) == 1 and is_nuts(game.halves[0], hole, board))
        against = (
            "the hands that play this way"
            if any(story.last[other] for other in story.rivals(seat))
            else "the likely hands"
        )
        first = wording.standing(advice, holding, against)
    else:
        top = rank_of(game, hole)
        stay, push = chart.widths(story, seat)
        spot = (
            "" if story.most_to(seat) <= tuning.SHORT_STACK * story.big_blind else "plays" if advice.price else "raises"
        )
        first = wording.starting_standing(", ".join(words), top, stay if advice.price else push, spot)
    bluffing = any(option.to and option.share < 0.4 for option in (advice.best, played or advice.best))
    return " ".join(
        filter(None, (first, remark(game, hole, board, quartered, bluffing=bluffing), wording.verdict(advice, played)))
    )


def _holding(words: list[str], nuts: bool) -> str:
    """Such as `a set of kings and a nut flush draw`."""
    named = [_with_article(word) for word in words]
    named[0] = f"the nuts ({named[0]})" if nuts else named[0]
    return named[0] if len(named) == 1 else f"{', '.join(named[:-1])} and {named[-1]}"


def _with_article(phrase: str) -> str:
    if phrase.endswith("(the nuts)"):
        return "the nut low"
    if phrase.endswith(("out", "outs")):
        kind, _, outs = phrase.partition(", ")
        phrase = f"{kind} of {outs}"
    if phrase.startswith(("two", "three", "four", "trip", "no ")) or phrase.endswith(" high"):
        return phrase
    return (
        "the " if phrase.startswith("nut") else "an " if phrase.startswith(("ace", "eight", "8")) else "a "
    ) + phrase


def advise_split(view: SeatView, seed: int = 0, played: Cards = ()) -> Advice:
    """All 15 splits. A share is turned into big blinds at the size of a usual pot."""
    ranked = rank_splits(view.hole, view.opponents, seed % 2**63, tuning.COACH_SPLIT_DEALS)
    pot = max(view.pot / view.big_blind, tuning.USUAL_POT)
    options = tuple(
        Option(
            "split",
            None,
            split.share * pot,
            split.error * pot,
            set(split.holdem) == set(played),
            share=split.share,
            holdem=cards_text(split.holdem),
            omaha=cards_text(split.omaha),
            holdem_share=split.holdem_share,
            omaha_share=split.omaha_share,
        )
        for split in ranked
    )
    chosen = next((option for option in options if option.played), None)
    advice = Advice(
        view.street, view.position, (chosen or options[0]).share, 0, view.stack / max(1, view.pot), pot, options, (), ""
    )
    return replace(advice, why=wording.split_verdict(advice, chosen))
