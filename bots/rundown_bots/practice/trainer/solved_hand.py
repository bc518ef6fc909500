"""One hand dealt from a solution. The opponents play it, and the player's choices are weighed by it."""

import random
from threading import RLock

import numpy as np

from rundown_bots.coach.verdicts import Advice
from rundown_bots.odds.arrays import Floats, Ints, mask_of, masks_of
from rundown_bots.play.options import BotOption
from rundown_bots.play.resolving import step_of
from rundown_bots.practice.drills.dealing import arranged, random_cards
from rundown_bots.practice.drills.fitting import in_order_dealt
from rundown_bots.practice.drills.problem import seated
from rundown_bots.practice.trainer.attempt import Attempt, deck_for
from rundown_bots.practice.trainer.staging import StagedTable, action_of, stage_of
from rundown_bots.practice.trainer.suits import renamed, undoing
from rundown_bots.practice.trainer.weighing import SolvedTurn
from rundown_bots.solver.tree import Line, Step
from rundown_bots.study.plan import StreetPlan
from rundown_bots.study.preparing import places_of
from rundown_bots.study.streets import SolvedStreet, SolveRequest, as_shown
from rundown_bots.study.walk import Walk
from rundown_engine.actions import Action
from rundown_engine.betting_state import before_each_action
from rundown_engine.cards import DECK, Cards, cards_text
from rundown_engine.errors import InvalidInputError
from rundown_engine.hand import Hand
from rundown_engine.progress import current_progress

QUICK_SOLVE = SolveRequest(0, is_quick=True)
_TRIES = 500


def deal_from(walk: Walk, player: int | None, rng: random.Random, renaming: Cards = DECK) -> Attempt:
    """Hands for all, as often as they get to the walk's decision together.

    `player` is a place in the plan's names, or None for any who is still in. `renaming` changes the suits.
    """
    street, stage = walk.street, stage_of(walk)
    game, players = street.spot.game, street.solution.seats
    if player is None:
        player = rng.choice(players_with_chips(walk))
    drawn = {
        stage.seats[each]: renamed(hole.tolist(), renaming)
        for each, hole in zip(players, _holdings(street, walk.line, rng), strict=True)
    }
    board = renamed(in_order_dealt(street.spot.boards), renaming)
    for seat in range(len(stage.setup.stacks)):
        if seat not in drawn:
            drawn[seat] = arranged(game, random_cards(rng, game.hole_size, sum(drawn.values(), board)))
    deck, own = deck_for([drawn[seat] for seat in sorted(drawn)], board, rng), stage.seats[player]
    record, seed = seated(stage.dealt(deck), own), rng.getrandbits(62)
    solved = _SolvedHand(walk, stage, renaming, seed)
    return Attempt(record, own, deck, seed=seed, weigh=solved.advice, reply=solved.reply, typed=stage.typed)


def players_with_chips(walk: Walk) -> list[int]:
    """Those who may still have a decision, as places in the plan's names."""
    chips = walk.street.solution.state_after(walk.line).round
    return [player for player in walk.street.solution.seats if chips.live[player] and chips.stacks[player]]


def _holdings(street: SolvedStreet, line: Line, rng: random.Random) -> list[Ints]:
    """Each player in turn, from what the earlier hands leave possible. It starts again if they leave nothing."""
    ranges, holes = street.solution.ranges_after(line), [each.holes for each in street.spot.ranges]
    for _ in range(_TRIES):
        hands = [holes[0][_drawn(street.showdowns.chances(0, ranges), rng)]]
        for own, weights in zip(holes[1:], ranges[1:], strict=True):
            is_possible = masks_of(own) & np.uint64(mask_of(np.concatenate(hands).tolist())) == 0
            if not is_possible.any():
                break
            hands.append(own[_drawn((weights.astype(np.float64) + 1e-30) * is_possible, rng)])
        else:
            return hands
    raise InvalidInputError("these ranges hardly ever meet without sharing a card")


def _drawn(weights: Floats, rng: random.Random) -> int:
    return rng.choices(range(len(weights)), weights.tolist())[0]


class _SolvedHand:
    """Each later street is solved when the hand gets there, from the ranges alone. Any thread may ask."""

    def __init__(self, walk: Walk, stage: StagedTable, renaming: Cards, seed: int) -> None:
        self._start, self._seats, self._seed = walk, stage.seats, seed
        self._renaming, self._undoing = renaming, undoing(renaming)
        self._later: dict[tuple[Walk, Line, Cards], Walk] = {}
        self._weighed: dict[tuple[Action, ...], Advice] = {}
        self._lock = RLock()

    def reply(self, hand: Hand) -> Action:
        """The same each time that it is asked, so that the hand can be played ahead of the table."""
        assert hand.turn
        walk, rng = self._walk_to(hand), random.Random(f"{self._seed} {len(hand.actions)}")
        steps = walk.street.solution.actions_after(walk.line)
        strategy = walk.street.solution.strategy_after(walk.line)[:, self._place(walk, hand)]
        allowed = np.array([_is_allowed(hand, step) for step in steps])
        return action_of(hand.turn.seat, steps[_drawn((strategy + 1e-9) * allowed, rng)])

    def advice(self, hand: Hand) -> Advice:
        with self._lock:
            if hand.actions not in self._weighed:
                self._weighed[hand.actions] = self._weighed_by(self._walk_to(hand), hand)
            return self._weighed[hand.actions]

    def _walk_to(self, hand: Hand) -> Walk:
        walk, made = self._start, list(before_each_action(hand.setup, hand.log))
        while True:
            street = walk.street.spot.start.street
            line = tuple(step_of(event) for _, state, event in made if state.street is street)
            if street is hand.street:
                return walk.along(line)
            cards = renamed([board[street + 2] for board in hand.boards], self._undoing)
            with self._lock:
                if (walk, line, cards) not in self._later:
                    following = walk.along(line).onto(StreetPlan(cards_text(cards)), QUICK_SOLVE)
                    current_progress().checkpoint()  # A solve that was cut short must not be kept.
                    self._later[walk, line, cards] = following
                walk = self._later[walk, line, cards]

    def _place(self, walk: Walk, hand: Hand) -> int:
        """Of the cards of the seat to act, in its range."""
        assert hand.turn
        spot, hole = walk.street.spot, np.array(renamed(hand.playing_cards(hand.turn.seat), self._undoing))
        return int(places_of(spot.game, spot.ranges[walk.street.solution.player_after(walk.line)].holes, hole)[0])

    def _weighed_by(self, walk: Walk, hand: Hand) -> Advice:
        solution, place = walk.street.solution, self._place(walk, hand)
        decision = solution.decision(walk.line)
        by_step = zip(decision.actions, decision.values, as_shown(solution, decision), strict=True)
        options = [
            BotOption("call" if step == "check" else step, float(values[place]), float(frequencies[place]))
            for step, values, frequencies in by_step
            if _is_allowed(hand, step)
        ]
        seats = [self._seats[player] for player in solution.seats]
        return SolvedTurn(solution, walk.line, seats, solution.exploitability).advice(hand, options, self._renaming)


def _is_allowed(hand: Hand, step: Step) -> bool:
    """A tree has the sizes that were really bet, and a site may allow one that our rules do not."""
    assert hand.turn
    return isinstance(step, str) or (hand.turn.min_to or 0) <= step <= (hand.turn.max_to or 0)
