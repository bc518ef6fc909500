"""Measures the rating's anchors: how each level's decisions are graded at a career table.

Usage: python benchmarks/rating.py [HANDS] [SEED]

Each level plays the same hands in the player's seat. Copy the last line into bots/rundown_bots/career/rating.py.
Two plans that need no skill are rated too, and must come out low.
"""

import os
import sys
from statistics import fmean, stdev

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # As in the app.

from rundown_bots.autoplay import BotTurn, habits_at, take_notes
from rundown_bots.career.ladder import RUNGS
from rundown_bots.career.progress import UnratedHand
from rundown_bots.career.rating import rating_for, ratings
from rundown_bots.career.scoring import errors_in
from rundown_bots.play.cast import BOTS
from rundown_bots.play.levels import LEVELS
from rundown_engine.actions import Call
from rundown_engine.table.cash import CashGame
from rundown_engine.table.players import Player
from rundown_engine.table.saved_hand import hand_text

RUNG = RUNGS[2]
PLANS = {
    "always fold": lambda table, seat: table.passive_action(seat),
    "always call": lambda table, seat: Call(seat) if table.hand.turn else table.passive_action(seat),
}


def errors_by_hand(who, hands, seed):
    players = [Player("You", RUNG.buy_in), *(Player(name, RUNG.buy_in, BOTS[name]) for name in RUNG.lineup)]
    table = CashGame.seat(RUNG.table, players, bankroll=None, seed=seed).table

    def decide(table, seat):
        if seat == table.human_seat and who in PLANS:
            return PLANS[who](table, seat)
        return BotTurn(table, seat, bot=who if seat == table.human_seat else None).answer()

    for _ in range(hands):
        for player in table.players.values():
            player.stack = RUNG.buy_in
        table.deal()
        hand = table.play_out(decide)
        yield errors_in(UnratedHand(hand_text(hand), table.human_seat, RUNG.big_blind, habits_at(table)))
        take_notes(table)


def main(hands=1000, seed=2031):
    means = {}
    print(f"{'':12} {'decisions':>9} {'error':>7} {'rating, 95%':>14}   shown after 30 hands, and at the end")
    for who in (*LEVELS, *PLANS):
        by_hand = list(errors_by_hand(who, hands if who in LEVELS else hands // 4, seed))
        errors = [error for hand in by_hand for error in hand]
        means[who] = fmean(errors)
        rating, margin = rating_for(means[who], stdev(errors) / len(errors) ** 0.5, means["beginner"])
        shown = list(ratings(by_hand))
        figures = f"{who:12} {len(errors):9,} {means[who]:7.4f} {rating:8,.0f} ± {margin:3.0f}"
        print(f"{figures}   {shown[:31][-1].points:,}, {shown[-1].points:,}", flush=True)
    print("LEVEL_ERRORS =", {level: round(means[level], 4) for level in LEVELS})


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
