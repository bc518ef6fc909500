"""The all-in's sweat, the beats at the end of a hand, the characters' reactions and the career's rooms."""

from dataclasses import replace
from itertools import pairwise
from statistics import fmean

import pytest
from hypothesis import given
from PySide6.QtCore import Qt
from PySide6.QtSvg import QSvgRenderer

from rundown_bots.career.ladder import RUNGS
from rundown_bots.play.cast import CHARACTERS
from rundown_bots.play.levels import STYLES
from rundown_desktop import theme
from rundown_desktop.amounts import Amounts
from rundown_desktop.felt import layout
from rundown_desktop.felt.composition import PictureKind, compose
from rundown_desktop.felt.faces import Mood, face_svg
from rundown_desktop.felt.frame import beats, opening_frame
from rundown_desktop.felt.live_view import LiveFelt
from rundown_desktop.felt.moments import moment_of, nets
from rundown_desktop.felt.reaction import Reaction, reaction_pictures
from rundown_desktop.felt.rooms import ROOMS
from rundown_desktop.felt.run_out import shares_over
from rundown_desktop.felt.sweat import outs_on_the_turn, outs_words
from rundown_desktop.services.settings import Settings, Speed
from rundown_desktop.table.table_talk import QUIET_HANDS, TableTalk, occasions
from rundown_desktop.table.talk_lines import BY_STYLE, CATCHPHRASES, Occasion
from rundown_engine.cards import DECK, UNKNOWN, cards_text, parse_cards
from rundown_engine.games import GAMES, Limit
from rundown_engine.notation import deal
from rundown_engine.view import seen_by
from rundown_resources import FOLDER
from tests.desktop.test_felt import luminance, record_of
from tests.random_play import played_hands

BIG_POT = 300
WRAP_AGAINST_A_SET = "KsKhQsQh 9s8s7h6h Ts5dKd 4c 7c"


def ending(hand, own=0):
    """As the player in seat `own` has seen it."""
    return list(beats(opening_frame(record_of(hand), own), (seen_by(own, event) for event in hand.log)))[-1].frame


def all_in(app, speed):
    app.library.preferences.change(speed=speed)
    app.sit([300, 300], cards=WRAP_AGAINST_A_SET, limit=Limit.NO)
    app.wait_for()
    app.press("a", "r")


def test_an_all_in_is_turned_a_card_at_a_time_with_its_odds_and_outs_and_ends_in_its_moment(app):
    all_in(app, Speed.FAST)
    boards, odds = [], set()
    app.director.beat_shown.connect(lambda beat: boards.append(len(beat.frame.board)))
    app.until(lambda: app.picture(PictureKind.SHARE))
    assert [app.picture(PictureKind.BOARD, place=place).card for place in range(5)] == [UNKNOWN] * 5

    def outs():
        odds.add(app.picture(PictureKind.SHARE).text)
        return getattr(app.picture(PictureKind.READOUT), "words", "")

    app.until(outs)
    assert (outs(), app.picture(PictureKind.SHARE).text) == ("You have 13 outs", "↑ 32%")
    assert len(odds) > 4
    pills = [app.picture(PictureKind.SHARE, chair) for chair in (0, 1)]
    assert [pills[0].edge, pills[1].fill] == [colour for _, colour, _ in app.picture(PictureKind.TITLE).parts]
    app.until(lambda: app.picture(PictureKind.STAMP, 1))
    assert [count for count in boards if count] == [1, 2, 3, 4, 5, 5]
    assert (app.picture(PictureKind.RIBBON).title, app.picture(PictureKind.SHARE)) == ("Stacked", None)
    app.until(lambda: app.picture(PictureKind.BUBBLE))


def test_space_skips_a_sweat_to_its_result_and_then_the_result(app):
    all_in(app, Speed.NORMAL)
    app.until(lambda: app.picture(PictureKind.SHARE))
    shown = []
    app.director.beat_shown.connect(shown.append)
    app.press(Qt.Key.Key_Space)
    app.until(lambda: shown)
    assert shown[0].frame.is_paid_out
    app.press(Qt.Key.Key_Space)
    app.until(lambda: len(shown) > 1)
    assert (app.picture(PictureKind.RIBBON), app.picture(PictureKind.BUBBLE)) == (None, None)


def test_without_motion_a_moment_is_there_at_once_and_nothing_flies_or_speaks_unasked(app):
    app.library.preferences.change(table_talk=False)
    all_in(app, Speed.NONE)
    app.until(lambda: app.director.frame.is_paid_out)
    kinds = {key.kind for key in app.table.felt.pictures()}
    assert (app.picture(PictureKind.RIBBON).opened, {PictureKind.FLYING, PictureKind.BUBBLE} & kinds) == (1, set())


def test_the_odds_after_two_cards_of_a_flop_are_the_mean_of_those_after_three():
    game, holes, board = GAMES["omaha8"], (parse_cards("AsAh2s3h"), parse_cards("KsKhQsQh")), parse_cards("Kd7c")
    after = [shares_over(game, holes, ((*board, card),))[0] for card in DECK if card not in sum(holes, board)]
    assert shares_over(game, holes, (board,))[0] == pytest.approx(fmean(after))


@pytest.mark.parametrize(
    "game, holes, board, words, cards",
    [
        ("holdem", "AsAh KsKh", "2c7d9hJd", "B has 2 outs", "KdKc"),
        ("holdem", "AsAh KsKh", "AcAd9hJd", "B is drawing dead", ""),
        ("holdem", "AsKh Ad2c", "AhQd7s5h", "B has 3 outs", "2s2h2d"),
        ("holdem", "Ts9h 2c3d", "QsJd8c7h", "B is drawing dead", ""),
        ("holdem", "Ts2h 3c4d", "AsKdQcJh", "B has 3 outs to share the pot", "ThTdTc"),
        # The four spades in B's hand and the one on the board are no flush, since only two of them play.
        ("omaha", "AhAdKhKd 9s8s7s6s", "AcKcQd4s", "B is drawing dead", ""),
    ],
)
def test_outs_are_the_river_cards_that_win_against_the_hands_on_show(game, holes, board, words, cards):
    outs = outs_on_the_turn(GAMES[game], tuple(map(parse_cards, holes.split())), parse_cards(board), 0)
    assert (outs_words(outs, "AB"[outs.place]), cards_text(outs.cards)) == (words, cards)


ACES_WIN = "2c7d9h Jd 3s"
MOMENTS = [
    ("holdem", [1000, 1000], "AsAh KsKh", "30 fold", False, None),
    ("holdem", [1000, 1000], "AsAh KsKh", "300 call 2c7d9h 50 fold", False, ("Big pot", "You +300")),
    ("holdem", [100, 1000], "AsAh KsKh", f"100 call show show {ACES_WIN}", False, ("Double up", "You +100")),
    ("holdem", [1000, 100], "AsAh KsKh", f"100 call show show {ACES_WIN}", False, ("Stacked", "B is out of chips")),
    ("holdem", [100, 1000], "KsKh AsAh", f"100 call show show {ACES_WIN}", True, ("Knock-out", "You are out")),
    ("holdem", [500, 500], "AsKh AdKc", f"500 call show show {ACES_WIN}", False, None),
    ("omaha8", [30, 90], "AsAh2s3h KsKhQsQh", "30 call show show Ad7c8d 4c Jd", False, ("Scoop", "You +30")),
    ("omaha8", [30, 90], "As5h2s3h KsKhQsQh", "30 call show show Kd7c8d 4c Jd", False, None),
]


@pytest.mark.parametrize("game, stacks, holes, line, is_tournament, told", MOMENTS)
def test_which_endings_are_moments(game, stacks, holes, line, is_tournament, told):
    frame = ending(deal(game, stacks, holes=holes).play(line))
    moment = moment_of(frame, Amounts(), BIG_POT, is_tournament=is_tournament)
    assert (moment and (moment.title, moment.detail)) == told
    assert not (moment and moment.sound) or (FOLDER / "sounds" / f"{moment.sound}.wav").exists()


@given(played_hands)
def test_any_ending_is_counted_as_the_engine_does_and_reactions_ignore_the_players_hidden_cards(steps):
    frame = ending(steps[-1])
    assert tuple(nets(frame).values()) == steps[-1].nets
    own = frame.seats[0]
    hidden = own if own.shown else replace(own, cards=(UNKNOWN,) * len(own.cards))
    assert list(occasions(frame, 30)) == list(occasions(replace(frame, seats={**frame.seats, 0: hidden}), 30))


@pytest.mark.parametrize(
    "holes, line, occasion",
    [
        ("AsAh KsKh", "400 call 2c7d9h check check Jd check check Kd check check show show", Occasion.GOT_LUCKY),
        ("KsKh AsAh", "400 call 2c7d9h check check Jd check check Kd check check show show", Occasion.OUTDRAWN),
        ("KsKh AsAh", "400 call 2c7d9h check check Jd check check 3d check check show show", Occasion.WON_BIG),
        # A hand that is mucked was ahead on the turn too, but nobody may learn that.
        ("KsKh AsAh", "400 call 2c7d9h check check Jd check check Kd check check show muck", Occasion.LOST_BIG),
        ("KsKh AsAh", "400 call 2c7d9h check 100 fold", Occasion.TOOK_IT_DOWN),
        ("KsKh 3s4h", "400 call 2c7d9h check 100 fold", Occasion.TOOK_IT_DOWN),
    ],
)
def test_a_character_reacts_to_what_everyone_saw(holes, line, occasion):
    assert list(occasions(ending(deal("holdem", [1000] * 2, holes=holes).play(line)), BIG_POT)) == [(1, occasion)]


def test_a_character_speaks_in_their_own_way_now_and_then_without_repeating_themselves():
    line = "400 call 2c7d9h check check Jd check check 3d check check show show"
    frame = ending(deal("holdem", [1000] * 2, holes="KsKh AsAh").play(line))
    frame = replace(frame, seats={**frame.seats, 1: replace(frame.seats[1], name="Vera B.")})
    talk = TableTalk("an evening")
    said = {number: each.words for number in range(60) if (each := talk.react(frame, number, BIG_POT))}
    assert min(later - earlier for earlier, later in pairwise(said)) > QUIET_HANDS
    assert set(list(said.values())[:4]) == {CATCHPHRASES["Vera"], *BY_STYLE["nit"][Occasion.WON_BIG]}


def test_every_character_has_words_for_every_occasion_and_a_face_for_every_mood(qtbot):
    assert CATCHPHRASES.keys() == CHARACTERS.keys()
    assert all(BY_STYLE[style].keys() == set(Occasion) for style in STYLES)
    assert all(QSvgRenderer(face_svg("Rex", mood).encode()).isValid() for mood in Mood)


@pytest.mark.parametrize("chairs", range(2, 11))
def test_a_bubble_stays_on_the_felt_and_off_every_card(qtbot, chairs):
    frame = ending(deal("omaha", [1000] * chairs).play("call " * (chairs - 1) + "check 2c7d9h"))
    placed = [each for each in compose(frame, Settings()) if each[0].kind is not PictureKind.TITLE]
    cards = [rect for key, _, rect in placed if key.kind in (PictureKind.HOLE, PictureKind.BOARD)]
    for chair in range(1, chairs):
        reaction = Reaction(chair, Mood.GLAD, max(CATCHPHRASES.values(), key=len))
        *_, (_, _, bubble) = reaction_pictures(reaction, frame, placed)
        assert layout.SCENE.contains(bubble)
        assert not any(bubble.intersects(card) for card in cards), chair


def test_each_room_of_the_career_looks_its_own_and_its_lettering_can_be_read(qtbot):
    assert len(ROOMS) == len(RUNGS)
    looks = set()
    for rung in (None, *range(len(ROOMS))):
        felt = LiveFelt(rung)
        felt.resize(500, 330)
        picture = felt.grab().toImage()
        cloth, floor = (picture.pixelColor(felt.mapFromScene(*point)) for point in ((500, 300), (20, 330)))
        looks |= {("cloth", cloth.name()), ("floor", floor.name())}
        assert (luminance(theme.CARD_FACE) + 0.05) / (luminance(cloth) + 0.05) >= 4.5
    assert len(looks) == 2 * (len(ROOMS) + 1)


def test_a_career_table_is_in_its_room(app):
    app.window.play.host.play_career(0, seed=1)
    assert app.table.felt.room == 0
