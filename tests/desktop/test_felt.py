from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given
from PySide6.QtGui import QColor
from PySide6.QtSvg import QSvgRenderer

from rundown_bots.play.cast import CHARACTERS
from rundown_desktop import theme
from rundown_desktop.felt import layout
from rundown_desktop.felt.chips import MOST_IN_A_BET, chip_count
from rundown_desktop.felt.composition import PictureKey, PictureKind
from rundown_desktop.felt.faces import backdrop_of, face_svg
from rundown_desktop.felt.frame import beats, opening_frame
from rundown_desktop.felt.view import FeltView
from rundown_desktop.screens.review.hands.steps import replay_steps
from rundown_desktop.services.settings import Settings
from rundown_engine.games import ONE_BOARD_GAMES
from rundown_engine.history.record import HandRecord
from rundown_engine.notation import deal
from rundown_engine.table.config import most_chairs
from tests.engine.history.samples import BY_SITE, outcomes
from tests.random_play import played_hands


def record_of(hand):
    count = len(hand.stacks)
    return HandRecord("1", hand, tuple("ABCDEFGHIJ"[:count]), tuple(range(count)), count, hero=0)


def test_pokernow_players_go_by_their_names_without_their_ids():
    record = outcomes(BY_SITE["pokernow"])[0].record
    assert sorted(opening_frame(record, 0).names) == ["Ada", 'B "o" @ x', "Cy"]


@pytest.mark.parametrize("game", ONE_BOARD_GAMES.values(), ids=ONE_BOARD_GAMES)
def test_nothing_overlaps_or_leaves_the_scene_at_any_table_size(game):
    rows = [row for boards in ((2,), (2, 3), (2, 4), (3,)) for row in layout.board_rows(*boards)]
    boards = [*layout.BOARD, *(rect for row in rows for rect in (*row, layout.board_number(row)))]
    middle = (layout.POT, layout.TITLE, layout.READOUT, layout.CAPTION, layout.CLOCK, layout.COUNTDOWN)
    for count in range(2, most_chairs(game) + 1):
        groups = [boards, *([rect] for rect in middle)]
        for place in layout.places(count):
            cards = place.cards(game.hole_size, split=game.is_arranged)
            hud = [] if place.is_own else [place.hud, place.tag.translated(0, layout.BELOW_THE_HUD)]
            assert not any(card.intersects(part) for card in cards for part in hud)
            # A seat's own cards, plate and tag are meant to touch.
            groups += [[place.plate, place.tag, *cards, *hud], [place.bet], [place.button]]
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
        assert (frame.boards or (frame.board,)) == hand.boards


def test_motion_cut_short_leaves_the_table_as_it_would_be_without(qtbot):
    moving, still = FeltView(), FeltView()
    hand = deal("holdem", [100] * 3, holes="2c7d AsAh KsKh").play("30 fold call Ad8c4h 20 fold")
    for step in replay_steps(record_of(hand)):
        moving.show_beat(step, Settings())
    still.show_frame(step.frame, Settings())
    qtbot.waitUntil(lambda: moving.grab().toImage() == still.grab().toImage())


def shown(record, step=-1, **settings):
    view = FeltView()
    view.show_frame(replay_steps(record)[step].frame, Settings(**settings))
    return view


def test_a_face_and_its_colour_come_from_the_name_and_not_the_chair(qtbot):
    record = record_of(deal("omaha", [100] * 3))
    here, moved = shown(record).pictures(), shown(replace(record, chairs=(4, 0, 2), chair_count=6)).pictures()
    assert here[PictureKey(PictureKind.PLATE, 1)] == moved[PictureKey(PictureKind.PLATE, 0)]
    assert {key.chair for key in moved if key.kind is PictureKind.EMPTY_SEAT} == {1, 3, 5}
    assert len({face_svg(name) for name in CHARACTERS}) == len(CHARACTERS)
    assert (backdrop_of("Vera"), backdrop_of("Rex")) == ("#e59c5c", "#5cc6d0")  # On any machine, in any run.


@pytest.mark.parametrize("name", [*CHARACTERS, "", "<b>$hair", "\ud800"], ids=ascii)
def test_any_name_has_a_face_that_can_be_drawn(qtbot, name):
    assert QSvgRenderer(face_svg(name).encode()).isValid()


@pytest.mark.parametrize("big_blind", [2, 10, 1000])
def test_a_larger_amount_has_a_larger_pile_at_any_stakes(big_blind):
    counts = [chip_count(round(size * big_blind), big_blind, MOST_IN_A_BET) for size in (0.5, 1, 3.5, 10, 30, 100, 900)]
    assert counts == [1, 2, 4, 7, 10, 13, 15]


def test_the_felt_names_the_game_and_takes_the_chosen_colours(qtbot):
    record = record_of(deal("omaha5-8", [100] * 3, holes="As2s3h4h5d").play("call call check"))
    usual, chosen = shown(record), shown(record, felt="blue", card_back="red")
    assert usual.pictures()[PictureKey(PictureKind.TITLE)].text == "Pot-Limit 5-Card Omaha Hi/Lo"
    assert (
        usual.pictures()[PictureKey(PictureKind.POT)].collected,
        chosen.pictures()[PictureKey(PictureKind.HOLE, 1)].back,
    ) == (30, "red")
    cloth = [view.grab().toImage().pixelColor(view.mapFromScene(200, 400)) for view in (usual, chosen)]
    assert cloth[0].green() > cloth[0].blue() and cloth[1].green() < cloth[1].blue()
    assert shown(record, felt="no such", card_back="no such").grab().toImage() == usual.grab().toImage()


def test_the_cloth_follows_the_size_of_the_table_and_comes_back_after_hiding(qtbot):
    record = record_of(deal("omaha", [100] * 3))
    resized, fresh = shown(record), shown(record)
    for view, sizes in ((resized, ((700, 500), (1100, 640))), (fresh, ((1100, 640),))):
        for size in sizes:
            view.resize(*size)
            view.show()
            view.grab()
    assert resized.grab().toImage() == fresh.grab().toImage()
    resized.hide()
    resized.show()
    assert resized.grab().toImage() == fresh.grab().toImage()


def luminance(colour):
    parts = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in QColor(colour).getRgbF()[:3]]
    return 0.2126 * parts[0] + 0.7152 * parts[1] + 0.0722 * parts[2]


def test_text_has_a_contrast_of_at_least_4_5():
    inks = (theme.TEXT, theme.QUIET, theme.ACCENT, theme.GOOD, theme.BAD, *theme.FOUR_COLOURS_ON_DARK)
    pairs = [(ink, ground) for ink in inks for ground in (theme.GROUND, theme.PANEL)]
    pairs += [(theme.CARD_FACE, ink) for ink in theme.FOUR_COLOURS]
    pairs += [(theme.CARD_FACE, felt.centre) for felt in theme.FELTS.values()]
    for light, dark in pairs:
        assert (luminance(light) + 0.05) / (luminance(dark) + 0.05) >= 4.5, (light, dark)


@pytest.mark.parametrize(
    "game, hole, board, lit",
    [
        # Four spades in the hand and one on the board are no flush, and four hearts on the board need two more.
        ("omaha", "AsKs7s2s", "Ad9s4c", "As Ks Ad 9s 4c"),
        ("omaha", "AhKs3d2c", "KhQh9h 8h", "Ah Ks Kh Qh 9h"),
        ("holdem", "Ah2c", "KhQh9h 8h", "Ah Kh Qh 9h 8h"),
        ("omaha8", "As2dKcKd", "Kh7s4c 3d", "AsLo 2dLo KcHi KdHi KhHi 7sHiLo 4cHiLo 3dLo"),
    ],
)
def test_the_cards_that_play_light_up_by_the_games_own_rule(qtbot, game, hole, board, lit):
    record = record_of(deal(game, [100] * 2, holes=hole).play("call check " + " check check ".join(board.split())))

    def marked(**settings):
        cards = [each for each in shown(record, **settings).pictures().values() if getattr(each, "lit", False)]
        return {str(each.card) + each.mark.replace(" ", "") for each in cards}

    assert (marked(lights_playing_cards=True), marked()) == (set(lit.split()), set())
