"""A hand dealt from a solved spot, as the felt shows it."""

from collections.abc import Sequence

from rundown_bots.study.practice import PracticeHand
from rundown_desktop.felt.frame import Frame, SeatFrame
from rundown_desktop.screens.tools.study.words import full_name
from rundown_engine.cards import UNKNOWN
from rundown_engine.naming import SECOND_PERSON


def frame_of(hand: PracticeHand, names: Sequence[str]) -> Frame:
    """The opponents' cards are face down until the hand is over."""
    game, chips, is_over = hand.street.spot.game, hand.state.round, hand.net is not None
    last_actions = {each.seat: each.action for each in hand.actions_taken if each.street == hand.state.street}
    seats = {
        seat: SeatFrame(
            f"{SECOND_PERSON}, {name}" if seat == hand.student else name,
            chips.stacks[seat],
            cards=hand.cards(seat) if is_over or seat == hand.student else (UNKNOWN,) * game.hole_size,
            arranged=game.is_arranged,
            shown=is_over and chips.live[seat],
            in_hand=chips.live[seat],
            bet=chips.bets[seat],
            note=full_name(last_actions[seat]) if seat in last_actions else "",
        )
        for seat, name in enumerate(names)
        if seat in hand.holes
    }
    is_double_board = len(hand.boards) > 1
    return Frame(
        game,
        hand.street.big_blind,
        chair_count=len(names),
        own_chair=hand.student,
        seats=seats,
        chairs=tuple(range(len(names))),
        board=hand.boards[0],
        pots=(chips.pot - sum(chips.bets),),
        boards=hand.boards if is_double_board else (),
        is_side_by_side=is_double_board,
    )
