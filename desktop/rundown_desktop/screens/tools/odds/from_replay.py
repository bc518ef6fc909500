"""A moment of a hand as a question for the Odds screen."""

from typing import NamedTuple

from rundown_bots.odds.spot_text import holding_text
from rundown_desktop.felt.composition import reading_order
from rundown_desktop.felt.frame import Frame, SeatFrame
from rundown_engine.betting_state import BettingState
from rundown_engine.cards import UNKNOWN, Cards, cards_text
from rundown_engine.events import Acted, BoardDealt, Dropped, Event, Mucked, Posted, Returned, Verb, boards_in
from rundown_engine.hand_setup import Setup, standard_setup
from rundown_engine.view import SeatView

LIKELY = "likely"
"""As a hand, it stands for the range that a replayed player's actions suggest."""


class UnseenPlayer(NamedTuple):
    """A player whose cards the replay does not show, and the betting as an opponent saw it."""

    view: SeatView
    seat: int


class OddsQuestion(NamedTuple):
    game: str
    hands: list[tuple[str, str]]
    """Each player's name and hand."""
    board: str = ""
    dead: str = ""
    second_board: str | None = None
    unseen: tuple[UnseenPlayer | None, ...] = ()
    """For each hand, what `LIKELY` is judged from."""
    third_board: str | None = None


def question_at(frame: Frame) -> OddsQuestion:
    """Only the cards that the frame shows. Once one player is left, the last to give up counts as still in."""
    chairs = [chair for chair in frame.chairs if frame.seats[chair].in_hand]
    gave_up = [e for e in frame.story if isinstance(e, Mucked) or (isinstance(e, Acted) and e.verb is Verb.FOLD)]
    story = frame.story
    if len(chairs) < 2:
        chairs.append(frame.chairs[gave_up[-1].seat])
        story = story[: story.index(gave_up[-1])]
    chairs.sort(key=lambda chair: chair != frame.own_chair)
    seats = [frame.chairs.index(chair) for chair in chairs]
    unseen = tuple(_unseen(frame, story, seat, seats[1] if seat == seats[0] else seats[0]) for seat in seats)
    hands = [
        (frame.seats[chair].name, LIKELY if judged else _hand_text(frame, frame.seats[chair]))
        for chair, judged in zip(chairs, unseen, strict=True)
    ]
    boards: tuple[Cards, ...] = (frame.board,)
    if frame.is_side_by_side:
        boards = frame.boards if all(frame.boards) else ((),) * len(frame.boards)  # Every board needs its flop.
    dead = [card for chair in frame.chairs if chair not in chairs for card in frame.seats[chair].cards]
    dead += {card: None for other in frame.boards for card in other if card not in sum(boards, ())}
    dead_text = cards_text(card for card in dead if card != UNKNOWN)
    second, third = (*map(cards_text, boards[1:]), None, None)[:2]
    return OddsQuestion(frame.game.name, hands, cards_text(boards[0]), dead_text, second, unseen, third)


def _hand_text(frame: Frame, seat: SeatFrame) -> str:
    if set(seat.cards) <= {UNKNOWN}:
        return ""
    if frame.game.boards > 1 and not seat.arranged:
        return f"({cards_text(reading_order(frame.game, seat))})"
    if frame.game.is_arranged and not seat.arranged:
        return (
            f"({cards_text(reading_order(frame.game, seat)).replace('??', '*')})"  # As a range, it is split sensibly.
        )
    return holding_text(reading_order(frame.game, seat), frame.game)


def _unseen(frame: Frame, story: tuple[Event, ...], seat: int, viewer: int) -> UnseenPlayer | None:
    """None where some card shows, or the player has yet to do anything to be judged by, or the game has no ranges."""
    log = tuple(event for event in story if isinstance(event, Posted | Dropped | Acted | Returned | BoardDealt))
    actions = {place: event.seat for place, event in enumerate(log) if isinstance(event, Acted)}
    if set(frame.seats[frame.chairs[seat]].cards) - {UNKNOWN} or seat not in actions.values() or frame.game.boards > 1:
        return None
    # Cards that came after the last action tell nothing more.
    log, setup = log[: max(actions) + 1], _setup_of(frame)
    state, (board, *other_boards) = BettingState.after_events(setup, log), boards_in(log, setup.boards)
    if UNKNOWN in board:
        return None
    chips = state.round
    view = SeatView(
        game=frame.game.name,
        limit=setup.limit,
        seat=viewer,
        position=setup.positions[viewer],
        hole=(UNKNOWN,) * frame.game.hole_size,
        pair=(),
        board=board,
        street=state.street,
        pot=chips.pot,
        to_call=chips.price(viewer),
        min_to=None,
        max_to=None,
        current_bet=chips.current_bet,
        stack=chips.stacks[viewer],
        big_blind=frame.big_blind,
        opponents=sum(chips.live) - 1,
        stacks=chips.stacks,
        bets=chips.bets,
        live=chips.live,
        log=log,
        setup=setup,
        other_boards=tuple(other_boards),
    )
    return UnseenPlayer(view, seat)


def _setup_of(frame: Frame) -> Setup:
    """Near enough to judge ranges by: a frame knows the chips and the big blind, but not the limit."""
    seats = [frame.seats[chair] for chair in frame.chairs]
    stacks = [max(0, seat.stack - seat.won) for seat in seats]
    for event in frame.story:
        if isinstance(event, Acted):
            stacks[event.seat] += event.added
        elif isinstance(event, Posted):
            stacks[event.seat] += event.amount
        elif isinstance(event, Returned):
            stacks[event.seat] -= event.amount
    return standard_setup(
        frame.game,
        frame.game.default_limit,
        tuple(max(1, stack) for stack in stacks),
        frame.big_blind // 2,
        frame.big_blind,
        bomb_ante=frame.big_blind if frame.is_bomb_pot else 0,
        boards=2 if frame.is_side_by_side else 1,
    )
