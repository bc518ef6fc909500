from itertools import combinations

import pytest
from hypothesis import given
from PySide6.QtGui import QColor

from rundown_desktop import theme
from rundown_desktop.felt import layout
from rundown_desktop.felt.frame import beats, opening_frame
from rundown_desktop.felt.view import FeltView
from rundown_desktop.screens.hands.steps import replay_steps
from rundown_desktop.services.settings import Settings
from rundown_engine.games import GAMES
from rundown_engine.history.record import HandRecord
from rundown_engine.notation import deal
from rundown_engine.table.config import most_chairs
from tests.random_play import played_hands


def record_of(hand):
    count = len(hand.stacks)
    return HandRecord("1", hand, tuple("ABCDEFGHIJ"[:count]), tuple(range(count)), count, hero=0)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_nothing_overlaps_or_leaves_the_scene_at_any_table_size(game):
    for count in range(2, most_chairs(game) + 1):
        # A seat's own cards, plate and tag are meant to touch.
        groups = [
            [layout.POT],
            list(layout.BOARD),
            [layout.READOUT],
            [layout.CAPTION],
            [layout.CLOCK],
            [layout.COUNTDOWN],
        ]
        for place in layout.places(count):
            groups += [
                [place.plate, place.tag, *place.cards(game.hole_size, split=game.is_arranged)],
                [place.bet],
                [place.button],
            ]
        assert all(layout.SCENE.contains(rect) for group in groups for rect in group)
        clashes = [(a, b) for one, other in combinations(groups, 2) for a in one for b in other if a.intersects(b)]
        assert not clashes, f"{count} seats"


def test_every_seats_two_sohe_hands_lie_apart():
    for place in layout.places(7):
        cards = place.cards(6, split=True)
        assert cards[2].left() - cards[1].right() >= 8


@given(played_hands)
def test_the_table_shows_the_engines_amounts_after_every_action(steps):
    frame = opening_frame(record_of(steps[0]), 0)
    for hand in steps:
        frame = [frame, *(beat.frame for beat in beats(frame, hand.events))][-1]
        assert tuple(seat.stack for seat in frame.seats.values()) == hand.stacks
        assert tuple(seat.bet for seat in frame.seats.values()) == hand.round.bets
        assert frame.total_pot == hand.round.pot


def test_motion_cut_short_leaves_the_table_as_it_would_be_without(qtbot):
    moving, still = FeltView(), FeltView()
    hand = deal("holdem", [100] * 3, holes="2c7d AsAh KsKh").play("30 fold call Ad8c4h 20 fold")
    for step in replay_steps(record_of(hand)):
        moving.show_beat(step, Settings())
    still.show_frame(step.frame, Settings())
    qtbot.waitUntil(lambda: moving.grab().toImage() == still.grab().toImage())


def luminance(colour):
    parts = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in QColor(colour).getRgbF()[:3]]
    return 0.2126 * parts[0] + 0.7152 * parts[1] + 0.0722 * parts[2]


def test_text_has_a_contrast_of_at_least_4_5():
    inks = (theme.TEXT, theme.QUIET, theme.ACCENT, theme.GOOD, theme.BAD, *theme.FOUR_COLOURS_ON_DARK)
    pairs = [(ink, ground) for ink in inks for ground in (theme.GROUND, theme.PANEL)]
    pairs += [(theme.CARD_FACE, ink) for ink in theme.FOUR_COLOURS] + [(theme.ACCENT, theme.FELT_LABEL)]
    for light, dark in pairs:
        assert (luminance(light) + 0.05) / (luminance(dark) + 0.05) >= 4.5, (light, dark)
