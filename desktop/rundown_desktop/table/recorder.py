"""Storing a live game's hands, with what each changes in the bankroll, the career or the match."""

from dataclasses import replace
from datetime import date

from rundown_bots.career.ladder import rung_at
from rundown_bots.career.matches import DuplicateHand, Match, MatchHand
from rundown_bots.career.progress import UnratedHand
from rundown_desktop.services.account import Account
from rundown_desktop.services.profile import Profile, ProfileStore
from rundown_engine.cards import cards_text, sorted_for_reading
from rundown_engine.history.record import HandRecord
from rundown_engine.table.cash import CashGame
from rundown_engine.table.live import LiveGame, save
from rundown_engine.table.saved_hand import hand_text


class HandRecorder:
    def __init__(self, game: LiveGame, account: Account, profile: ProfileStore) -> None:
        self._game, self._account, self._profile = game, account, profile
        self.is_career = isinstance(game, CashGame) and game.state.is_career
        self.is_match = isinstance(game, CashGame) and game.state.is_match

    @property
    def bankroll(self) -> int:
        return self._profile.career.bankroll if self.is_career else self._account.bankroll

    @property
    def cannot_afford_the_table(self) -> bool:
        """Whether the career bankroll is too small for this table, so that the player must leave it."""
        career, table = self._profile.career, self._game.table
        is_out = career.is_broke and not table.human.stack
        return self.is_career and (is_out or rung_at(table.config.big_blind) > career.rung)

    def store_hand(self, record: HandRecord, seat: int, bankroll_change: int, *, hinted: bool) -> None:
        """With all that it changes in one transaction, so that a kill loses all of it or none."""
        profile = (
            self._after_match_hand(record, seat, hinted) if self.is_match else self._after_hand(record, seat, hinted)
        )
        self._account.store_hand(self._game.state.id, record, bankroll_change, save(self._game), profile)

    def _after_hand(self, record: HandRecord, seat: int, hinted: bool) -> Profile:
        profile, hand, big_blind = self._profile.value, record.hand, record.hand.setup.big_blind
        opponents = profile.opponents.after_hand(record.names, [net / big_blind for net in hand.nets], seat)
        if not self.is_career:
            return replace(profile, opponents=opponents)
        to_rate = None if hinted else UnratedHand(hand_text(hand), seat, big_blind, record.habits)
        return replace(profile, opponents=opponents, career=profile.career.after_hand(hand.nets[seat], to_rate))

    def _after_match_hand(self, record: HandRecord, seat: int, hinted: bool) -> Profile:
        profile, hand, sitting, table = self._profile.value, record.hand, self._game.state.id, self._game.table.state
        match = profile.matches.of_sitting(sitting) or Match(sitting, table.seed or 0, date.today())
        played = MatchHand(
            table.hand_number,
            DuplicateHand(hand.nets[seat], hand_text(hand)),
            hinted=hinted,
            position=hand.setup.positions[seat],
            cards=cards_text(sorted_for_reading(hand.holes[seat])),
        )
        return replace(profile, matches=profile.matches.with_match(match.with_hand(played)))
