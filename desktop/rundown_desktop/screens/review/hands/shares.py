"""A seat's share of the pot through a replay: counted where every hand is in sight, and else the coach's own figure."""

from collections.abc import Mapping, Sequence

from PySide6.QtWidgets import QWidget

from rundown_bots.coach.wording import percent
from rundown_desktop import theme
from rundown_desktop.coach.wrapping import wrapping
from rundown_desktop.felt.frame import Frame
from rundown_desktop.felt.run_out import shares_over
from rundown_desktop.widgets.basics import column
from rundown_desktop.widgets.plot import Axis, Curve, Plot
from rundown_engine.cards import UNKNOWN, Cards
from rundown_engine.hand import Hand
from rundown_engine.naming import possessive
from rundown_engine.progress import current_progress


class SharePlot(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.heading, self.plot = wrapping("note"), Plot("share of the pot")
        self.setLayout(column(self.heading, self.plot, spacing=0))

    def show_shares(
        self, name: str, counted: Mapping[int, float], estimated: Mapping[int, float], step: int, steps: int
    ) -> None:
        """Both are by step. The curve ends at the step on show, so that it gives nothing away."""
        shares = {at: share for at, share in sorted({**estimated, **counted}.items()) if at <= step}
        words = f"{possessive(name)} share of the pot"
        if step in counted:
            words += f": {percent(counted[step])}, against the cards on show"
        elif shares and (latest := max(shares)) in estimated:
            words += f" at the last decision: {percent(estimated[latest])}, against the likely hands"
        self.heading.setText(words)
        curve = Curve(list(shares), list(shares.values()), theme.GOOD, has_end_dot=True)
        note = "" if shares else "From the first decision on"
        self.plot.show_curves([curve], Axis(0, max(1, steps - 1), {}), Axis(0, 1, {0: "0%", 1: "100%"}), note)


def counted_shares(hand: Hand, seat: int, frames: Sequence[Frame]) -> dict[int, float]:
    """Of the main pot, were the hand checked down, at each step that shows every live hand."""
    if not _is_known(hand, seat) or any(UNKNOWN in board for board in hand.boards):
        return {}
    shares = {}
    for step, frame in enumerate(frames):
        current_progress().checkpoint()
        live = {other: frame.seats[chair] for other, chair in enumerate(frame.chairs) if frame.seats[chair].in_hand}
        if seat not in live:
            break
        if len(live) > 1 and all(UNKNOWN not in each.cards and _is_known(hand, other) for other, each in live.items()):
            holes, boards = tuple(map(hand.playing_cards, live)), _runs_so_far(frame, frames[-1].boards)
            shares[step] = shares_over(hand.setup.game, holes, boards)[list(live).index(seat)]
    return shares


def _is_known(hand: Hand, seat: int) -> bool:
    game = hand.setup.game
    is_over_before_the_flops = game.boards > 1 and not hand.board
    return hand.can_show(seat) and bool(hand.middle.chosen[seat] or not game.is_arranged or is_over_before_the_flops)


def _runs_so_far(frame: Frame, all_runs: Sequence[Cards]) -> tuple[Cards, ...]:
    """A run that has yet to be dealt holds the cards that all share."""
    begun = frame.boards or (frame.board,)
    shared = tuple(card for card in begun[0] if all(card in run for run in all_runs))
    return begun + (shared,) * (len(all_runs) - len(begun))
