"""Random but legal hands, for the tests of every layer."""

from hypothesis import strategies as st

from rundown_engine.actions import Call, Fold, Muck, Raise, RunTwice, Show, Split
from rundown_engine.dealer import dealers_action, shuffled
from rundown_engine.games import GAMES, ONE_BOARD_GAMES, Limit
from rundown_engine.hand import Hand, Phase
from rundown_engine.hand_setup import HouseRules, Straddler, standard_setup


def random_decision(hand, rng):
    if hand.phase is Phase.ARRANGING:
        seat = rng.choice(hand.to_arrange)
        return Split(seat, tuple(rng.sample(hand.holes[seat], hand.setup.game.cards_chosen)))
    if hand.turn is None:
        return rng.choice([Show, Muck])(hand.to_show[0])
    turn, roll = hand.turn, rng.random()
    if roll < (0.2 if turn.call else 0.02):
        return Fold(turn.seat)
    if roll > 0.7 and turn.can_raise:
        return Raise(turn.seat, rng.choice([turn.min_to, turn.max_to, rng.randint(turn.min_to, turn.max_to)]))
    return Call(turn.seat)


def random_steps(setup, rng, run_twice=False):
    """The hand before and after each action."""
    deck = shuffled(rng)
    steps = [Hand.start(setup)]
    while not (hand := steps[-1]).finished:
        assert len(steps) < 2000, "the hand does not end"
        action = RunTwice() if run_twice and hand.can_run_twice else dealers_action(hand, deck)
        steps.append(hand.apply(action or random_decision(hand, rng)))
    return steps


@st.composite
def setups(draw, with_options=False, games=GAMES):
    """`with_options` adds straddles, bomb pots and double boards."""
    game = draw(st.sampled_from(list(games.values())))
    stack = st.integers(1, 30) | st.integers(1, 600)
    boards = draw(st.sampled_from([1, 1, 2])) if with_options and game.boards == 1 else 1
    bomb_ante = draw(st.sampled_from([0, 0, 0, 25])) if with_options else 0
    stacks = draw(st.lists(stack, min_size=2, max_size=game.most_players(boards)))
    may_post = range(0) if bomb_ante else range(2, len(stacks))
    posts = tuple(10 if seat in may_post and draw(st.integers(0, 9)) == 9 else 0 for seat in range(len(stacks)))
    setup = standard_setup(
        game,
        draw(st.sampled_from(Limit)),
        tuple(stacks),
        5,
        10,
        ante=draw(st.sampled_from([0, 0, 1, 7])),
        raked=draw(st.booleans()),
        button_posts_big_blind=draw(st.booleans()),
        posts=posts,
        dead_blinds=tuple(5 if post and draw(st.booleans()) else 0 for post in posts),
        house=HouseRules(draw(st.booleans()), draw(st.booleans()), draw(st.booleans())),
        bomb_ante=bomb_ante,
        boards=boards,
    )
    straddler = draw(st.sampled_from([None, *Straddler])) if with_options else None
    return setup.with_straddle(straddler) if straddler and not setup.why_no_straddle(straddler) else setup


played_hands = st.builds(random_steps, setups(), st.randoms(use_true_random=True))
played_hands_of_every_kind = st.builds(
    random_steps, setups(with_options=True), st.randoms(use_true_random=True), st.booleans()
)
"""Plain hands, and those with any of the options H1 to H4."""
played_hands_of_one_board_games = st.builds(
    random_steps, setups(with_options=True, games=ONE_BOARD_GAMES), st.randoms(use_true_random=True), st.booleans()
)
