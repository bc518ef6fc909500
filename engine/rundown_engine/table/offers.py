"""The table's two questions: whether to straddle (H1), and whether to run it twice (H4)."""

from rundown_engine.actions import Reply
from rundown_engine.dealer import randomness
from rundown_engine.hand import Hand
from rundown_engine.table.options import Offer, When
from rundown_engine.table.state import TableState

BOT_STRADDLES = 0.5
BOT_STRADDLES_FROM_BIG_BLINDS = 40


def open_offer(state: TableState, hand: Hand) -> tuple[Offer | None, tuple[int, ...]]:
    """The question that the hand waits for, if any, and the seats that have yet to answer it."""
    options = state.config.options
    if options.straddle is When.ASK and not hand.actions and not hand.setup.why_no_straddle(options.straddler):
        seat = options.straddler.seat(len(hand.stacks))
        # A player who has just posted to come in already has a live blind out.
        if not hand.setup.posts[seat] and seat not in state.replies:
            return Offer.STRADDLE, (seat,)
    if options.run_it_twice is When.ASK and hand.can_run_twice and all(state.replies.values()):
        waiting = tuple(seat for seat, live in enumerate(hand.round.live) if live and seat not in state.replies)
        if waiting:
            return Offer.RUN_IT_TWICE, waiting
    return None, ()


def is_to_be_run_twice(state: TableState, hand: Hand) -> bool:
    when = state.config.options.run_it_twice
    if when is When.NEVER or not hand.can_run_twice:
        return False
    return when is When.ALWAYS or all(state.replies.get(seat) for seat, live in enumerate(hand.round.live) if live)


def bots_reply(state: TableState, hand: Hand, offer: Offer, seat: int) -> Reply:
    """A bot always agrees to a second run, which costs nothing, and with a deep stack straddles half of the time."""
    if offer is Offer.RUN_IT_TWICE:
        return Reply(seat, accepts=True)
    is_deep = hand.stacks[seat] >= BOT_STRADDLES_FROM_BIG_BLINDS * hand.setup.big_blind
    return Reply(seat, is_deep and randomness(state.seed, f"straddle {state.hand_number}").random() < BOT_STRADDLES)
