"""Random but legal hands, for the tests of every layer."""

from hypothesis import strategies as st

from rundown_engine.actions import Call, Fold, Muck, Raise, Show, Split
from rundown_engine.dealer import dealers_action, shuffled
from rundown_engine.games import GAMES, Limit
from rundown_engine.hand import Hand, Phase
from rundown_engine.hand_setup import HouseRules, standard_setup


def random_decision(hand, rng):
    if hand.phase is Phase.ARRANGING:
        seat = rng.choice(hand.to_arrange)
        return Split(seat, tuple(rng.sample(hand.holes[seat], 2)))
    if hand.turn is None:
        return rng.choice([Show, Muck])(hand.to_show[0])
    turn, roll = hand.turn, rng.random()
    if roll < (0.2 if turn.call else 0.02):
        return Fold(turn.seat)
    if roll > 0.7 and turn.can_raise:
        return Raise(turn.seat, rng.choice([turn.min_to, turn.max_to, rng.randint(turn.min_to, turn.max_to)]))
    return Call(turn.seat)


def random_steps(setup, rng):
    """The hand before and after each action."""
    deck = shuffled(rng)
    steps = [Hand.start(setup)]
    while not (hand := steps[-1]).finished:
        assert len(steps) < 2000, "the hand does not end"
        steps.append(hand.apply(dealers_action(hand, deck) or random_decision(hand, rng)))
    return steps


@st.composite
def setups(draw):
    game = draw(st.sampled_from(list(GAMES.values())))
    stack = st.integers(1, 30) | st.integers(1, 600)
    stacks = draw(st.lists(stack, min_size=2, max_size=game.max_players))
    posts = tuple(10 * (seat >= 2 and draw(st.integers(0, 9)) == 9) for seat in range(len(stacks)))
    return standard_setup(
        game,
        draw(st.sampled_from(Limit)),
        tuple(stacks),
        5,
        10,
        ante=draw(st.sampled_from([0, 0, 1, 7])),
        raked=draw(st.booleans()),
        button_posts_big_blind=draw(st.booleans()),
        posts=posts,
        dead_blinds=tuple(5 * (post > 0 and draw(st.booleans())) for post in posts),
        house=HouseRules(draw(st.booleans()), draw(st.booleans()), draw(st.booleans())),
    )


played_hands = st.builds(random_steps, setups(), st.randoms(use_true_random=True))
