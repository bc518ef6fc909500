"""Working out a spot off the GUI thread. A new question drops the answers to the last."""

import time
from collections.abc import Mapping
from contextlib import closing
from dataclasses import replace
from functools import lru_cache, partial

from PySide6.QtCore import QObject, Signal

from rundown_bots.coach.likely import likely_range
from rundown_bots.odds.equity import is_cheap_to_count, sharpening
from rundown_bots.odds.next_cards import next_cards
from rundown_bots.odds.spot import Spot
from rundown_bots.odds.spot_text import FieldError, read_spot
from rundown_desktop.screens.tools.odds.from_replay import LIKELY, OddsQuestion
from rundown_desktop.services.jobs import drop_jobs, run_job, send_to_window
from rundown_engine.errors import InvalidInputError
from rundown_engine.progress import current_progress

_MOST_TRIALS = 50_000_000
_MOST_SECONDS = 10
_SECONDS_BETWEEN_UPDATES = 0.1
_likely_range = lru_cache(maxsize=10)(likely_range)


def spot_of(question: OddsQuestion, saved: Mapping[str, str]) -> Spot:
    is_likely = [text.strip().lower() == LIKELY for _, text in question.hands]
    texts = [text.rstrip() if not likely else "" for (_, text), likely in zip(question.hands, is_likely, strict=True)]
    hands = [text or "random" for text in texts]
    spot = read_spot(
        question.game, hands, question.board, question.dead, saved, question.second_board, question.third_board
    )
    holdings = list(spot.holdings)
    for place in (place for place, likely in enumerate(is_likely) if likely):
        unseen = question.unseen[place] if question.unseen else None
        if unseen is None or unseen.view.game != question.game:
            cause = InvalidInputError(f"“{LIKELY}” is only for an unseen player of a replay, in that hand’s game")
            raise FieldError(f"hand {place + 1}", place, cause)
        holdings[place] = _likely_range(*unseen)
    return replace(spot, holdings=tuple(holdings))


class Calculation(QObject):
    understood = Signal(object)
    refused = Signal(object)
    sharpened = Signal(object, float)
    """The odds so far, and how much of the work is done."""
    next_card = Signal(object, object)
    finished = Signal()

    def ask(self, question: OddsQuestion, saved: Mapping[str, str]) -> None:
        work = partial(self._work, question, saved)
        run_job(self, work, lambda _: self.finished.emit(), self.refused.emit, key="odds", catch=InvalidInputError)

    def stop(self) -> None:
        drop_jobs(self)

    def _work(self, question: OddsQuestion, saved: Mapping[str, str]) -> None:
        progress, spot = current_progress(), spot_of(question, saved)
        send_to_window(self.understood.emit, spot)
        cards, began, shown = next_cards(spot), time.monotonic(), 0.0
        with closing(sharpening(spot, trials=None if is_cheap_to_count(spot) else _MOST_TRIALS)) as steps:
            for odds in steps:
                progress.checkpoint()
                done = max(odds.progress, (time.monotonic() - began) / _MOST_SECONDS)
                if done >= 1:
                    break
                # Part of an exact count is no estimate, and has no error.
                if time.monotonic() - shown > _SECONDS_BETWEEN_UPDATES and not is_cheap_to_count(spot):
                    send_to_window(self.sharpened.emit, odds, done)
                    shown = time.monotonic()
                if card := next(cards, None):
                    send_to_window(self.next_card.emit, *card)
        send_to_window(self.sharpened.emit, odds, 1.0)
        for card in cards:
            progress.checkpoint()
            send_to_window(self.next_card.emit, *card)
