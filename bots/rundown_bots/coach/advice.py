"""One spot in figures: the balanced play, and the best play against these opponents where their record says enough."""

from collections.abc import Sequence
from math import hypot, sqrt

from rundown_bots.coach.balanced import POOL, BalancedPlay, Depth, balanced_play
from rundown_bots.coach.explaining.reasons import explained
from rundown_bots.coach.kinds import kinds_held
from rundown_bots.coach.verdicts import Advice, GradedOption, Source
from rundown_bots.odds.ranges import Range
from rundown_bots.odds.ranking.splits import rank_splits
from rundown_bots.odds.ranking.tally import PlayerOdds
from rundown_bots.play.exploiting import against_them
from rundown_bots.play.learning import tendencies_in
from rundown_bots.play.options import BotOption, favouring_the_best
from rundown_bots.play.prize_risk import prize_cost, risk_premium
from rundown_bots.play.range_odds import MOST_RANGES, odds_against
from rundown_bots.prize_pool import PrizePool
from rundown_bots.strategy.history import Point, history_at
from rundown_bots.strategy.menu import Choice
from rundown_engine.cards import Cards, cards_text
from rundown_engine.games import GAMES
from rundown_engine.view import Answer, SeatView

ENOUGH_DECISIONS = 60
"""How many of an opponent's decisions the coach must have seen before it advises on exploiting them."""
_SPLIT_DEALS = 20_000
_USUAL_POT = 10
# A value's standard error, as a share of the chips at stake. It is by source and street.
_ERRORS = {Source.TABLES: (0.01, 0.014, 0.014, 0.014), Source.SOLVE: (0, 0.008, 0.008, 0.008)}


def advise(
    view: SeatView,
    seed: int = 0,
    played: Answer | None = None,
    habits: Sequence[str] = (),
    *,
    prizes: PrizePool | None = None,
    depth: Depth = Depth.FIRST_LOOK,
    left_out: tuple[str, ...] = (),
) -> Advice:
    """For a seat whose turn it is to bet. The answer that was `played` is always among the options."""
    history, point = history_at(view)
    game, state, seat = GAMES[view.game], point.state, view.seat
    found = balanced_play(view, history, point, played, depth)
    weighed = found.options
    if prizes and (premium := risk_premium(prizes, state, seat)):
        weighed = _for_prizes(weighed, point, premium)
    known = {other: tendencies_in(text) for other, text in enumerate(habits) if other in found.ranges}
    known = {other: tendencies for other, tendencies in known.items() if tendencies.decisions >= ENOUGH_DECISIONS}
    weighed = against_them(view, history, point, weighed, known, POOL)

    entered = {move.point.seat for move in history.moves if move.choice is not Choice.FOLD}
    rivals = sorted(found.ranges, key=lambda other: (other != state.round.aggressor, -state.put_in[other]))
    rivals = [other for other in rivals if view.board or other in entered]
    if_called = {answer: odds_against(view, reply.staying, seed) for answer, reply in found.replies.items()}
    # First in, the hand is measured against whoever would stay against a raise.
    callers = list(found.replies.values())[-1].staying if found.replies else list(found.ranges.values())
    now = odds_against(view, [found.ranges[other] for other in rivals] or callers, seed)
    options = [
        _option(view, point, found, each, played, if_called.get(each.answer, now), bool(known)) for each in weighed
    ]
    if played == "fold" and not view.to_call:
        options.append(GradedOption("fold", None, 0, 0, played=True, against_them_bb=0 if known else None))
    advice = Advice(
        view.street,
        view.position,
        now.equity,
        state.price(seat) if rivals else 0,
        max(0, state.most_to(seat) - view.bets[seat]) / max(1, view.pot),
        view.pot / view.big_blind,
        tuple(sorted(options, key=lambda option: (-option.ev_bb, -option.frequency))),
        tuple(
            likely
            for other in rivals[:MOST_RANGES]
            for likely in kinds_held(game, Range(*found.ranges[other], arranged=True), view.board, other)
        ),
        "",
        found.source,
        not rivals,
        max([each.decisions for each in known.values()], default=0),
        left_out,
        quartered=now.quartered,
        counts_prizes=prizes is not None,
    )
    return explained(advice, view)


def _for_prizes(options: list[BotOption], point: Point, premium: float) -> list[BotOption]:
    """The frequencies are those of a game for chips. Where prizes put another option ahead, that one takes them all."""
    costed = [each._replace(chips=each.chips - prize_cost(each, point.state, point.seat, premium)) for each in options]
    return favouring_the_best(costed, costed, 0.02 * point.menu.pot_once_called)


def _option(
    view: SeatView,
    point: Point,
    found: BalancedPlay,
    weighed: BotOption,
    played: Answer | None,
    odds: PlayerOdds,
    is_known: bool,
) -> GradedOption:
    answer, ev_bb = weighed.answer, weighed.chips / view.big_blind
    to = answer if isinstance(answer, int) else None
    if answer == "fold":
        action, at_stake = "fold", 0.0
    elif to is None:
        action, at_stake = "call" if view.to_call else "check", point.situation.value_unit(point.menu)
    else:
        added = min(to, point.state.most_to(view.seat)) - view.current_bet
        action = "raise" if view.current_bet else "bet"
        # Before the flop, two runs of training differ about twice as much on a raise as on a call.
        added = min(added, point.menu.pot_once_called) * (1 if view.board else 2)
        at_stake = point.situation.value_unit(point.menu) + added
    # A hand that wins several pots' worth is known less closely, in chips, than one that wins little.
    source = Source.SOLVE if weighed.is_counted and view.board else found.source
    error = _ERRORS[source][view.street] * (at_stake + abs(weighed.chips))
    if answer != "fold" and view.board:
        # A narrow range, as after a check-raise, is left with few holdings of its sample.
        fewest = min(
            float(each.weights.sum() ** 2 / (each.weights @ each.weights + 1e-30)) for each in found.ranges.values()
        )
        error = hypot(error, point.menu.pot_once_called * sqrt(_variance(odds) / max(1, fewest)) / 2)
    return GradedOption(
        action,
        to,
        ev_bb,
        error / view.big_blind,
        played == answer,
        found.replies[answer].all_fold if answer in found.replies else 0,
        0 if answer == "fold" else odds.equity,
        frequency=weighed.frequency,
        against_them_bb=ev_bb + weighed.against_them / view.big_blind if is_known else None,
    )


def _variance(odds: PlayerOdds) -> float:
    """Of the share of the pot, from deal to deal. The parts of a split pot are taken to differ by about a quarter."""
    in_parts = (odds.equity - odds.win) ** 2 / max(odds.tie, 1e-6) * (1 + 0.25**2)
    return max(0, odds.win + in_parts - odds.equity**2)


def advise_split(view: SeatView, seed: int = 0, played: Cards = ()) -> Advice:
    """All 15 splits. A share is turned into big blinds at the size of a usual pot."""
    ranked = rank_splits(view.hole, view.opponents, seed % 2**63, _SPLIT_DEALS)
    pot = max(view.pot / view.big_blind, _USUAL_POT)
    options = tuple(
        GradedOption(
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
    return explained(advice, view)
