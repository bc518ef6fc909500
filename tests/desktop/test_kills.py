"""T6: the real process, killed at random moments. It plays with no pauses, so that few kills find it idle."""

import random
import subprocess
import sys
import time
from contextlib import closing

import pytest

from rundown_bots.career.ladder import FIRST_BANKROLL
from rundown_bots.career.matches import MATCHES
from rundown_bots.career.opponents import OPPONENTS
from rundown_bots.career.progress import CAREER
from rundown_engine.cards import cards_text
from rundown_engine.library.ledger import STARTING_BANKROLL
from rundown_engine.library.store import LIBRARY_FILE, Store
from rundown_engine.table.live import resume
from rundown_engine.table.saved import SAVED_GAME

PLAYER = """
import sys
from rundown_desktop.services.data_folder import data_folder
from rundown_desktop.shell.app import application, lock_folder
from rundown_desktop.services.library import Library
from rundown_desktop.shell.selftest import press_something, wait_until
from rundown_desktop.table import loop
from rundown_desktop.widgets.buttons import GuardedButton
from rundown_desktop.shell.window import Window
from rundown_engine.table.config import listed_table
from rundown_engine.table.structures import TournamentConfig

GuardedButton.GUARD_SECONDS = loop.BOT_THINKING_MS = 0
loop.hold_time = lambda *_: 0
application()
lock = lock_folder(data_folder())
window = Window(library := Library(data_folder()))
window.show()
library.hand_store.hand_stored.connect(lambda _: print(flush=True))

def play():
    if window.play.table:
        press_something(window.play.table)
    elif library.account.saved_game:
        window.play.lobby.play.click()
    elif sys.argv[1] == "cash":
        window.play.host.play(listed_table("sohe", stakes=(10, 20), chairs=3))
    elif sys.argv[1] == "career":
        window.play.host.play_career(0)
    elif sys.argv[1] == "duplicate":
        window.play.host.play_match(1)
    else:
        window.play.host.enter(TournamentConfig(entrants=5, chairs=3, pace="turbo"))

wait_until(lambda: False, "the kill", play)
"""


def play_and_kill(kind, rng):
    with subprocess.Popen([sys.executable, "-c", PLAYER, kind], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as app:
        stored_a_hand = app.stdout.readline()
        time.sleep(rng.random() * 0.6)
        app.kill()
        assert stored_a_hand
        assert b"Traceback" not in app.stderr.read()


@pytest.mark.parametrize("kind", ["career", "duplicate"])
def test_the_career_the_match_and_the_opponents_agree_with_the_stored_hands_after_each_kill(data_folder, kind):
    rng = random.Random(kind)
    for _ in range(2):
        play_and_kill(kind, rng)
        with closing(Store(data_folder / LIBRARY_FILE)) as store:
            nets = [net for (net,) in store.rows("SELECT net FROM hands ORDER BY id")]
            assert store.bankroll() == STARTING_BANKROLL
            if kind == "duplicate":
                (match,) = MATCHES.read(store.document(MATCHES.name)).played
                assert [(hand.number, hand.own.net) for hand in match.hands] == list(enumerate(nets, 1))
                continue
            career, opponents = (each.read(store.document(each.name)) for each in (CAREER, OPPONENTS))
        assert (career.bankroll, career.hands) == (FIRST_BANKROLL + sum(nets), len(nets))
        assert [each.hands for each in opponents.by_name.values()] == [len(nets)] * 5


@pytest.mark.parametrize("kind", ["cash", "tournament"])
def test_everything_adds_up_after_each_kill_and_the_same_deck_plays_on(data_folder, kind):
    rng, decks = random.Random(kind), {}
    for _ in range(4):
        play_and_kill(kind, rng)
        with closing(Store(data_folder / LIBRARY_FILE)) as store, store.transaction() as connection:
            assert store.kept_aside is None
            hands = connection.execute("SELECT sitting, number, net, bankroll_change, id FROM hands").fetchall()
            (moved,) = connection.execute("SELECT total(amount) FROM transfers").fetchone()
            assert store.bankroll() == STARTING_BANKROLL + moved + sum(hand[3] for hand in hands)
            for sitting, number, *_, hand_id in hands:
                hand = store.hand(hand_id).hand
                dealt = cards_text(card for cards in (*hand.holes, hand.board) for card in cards)
                assert decks.get((sitting, number), dealt).startswith(dealt)
            if (document := store.document(SAVED_GAME.name)) is None:
                continue
            game = resume(SAVED_GAME.read(document))
        table, own = game.table, [hand for hand in hands if hand[0] == game.state.id]
        decks[game.state.id, str(table.state.hand_number)] = table.state.deck if table.in_hand else ""
        decks = {key: deck for key, deck in decks.items() if deck}
        if kind == "cash":
            assert [int(hand[1]) for hand in own] == list(range(1, table.state.hand_number + 1 - table.in_hand))
            assert game.state.net == sum(hand[2] for hand in own)
            assert (table.human.stack - game.state.net) % 2000 == 0  # Buy-ins and results, and nothing else.
        else:
            assert sum(game.stacks) == 5 * 2500
            assert table.human.stack == 2500 + sum(hand[2] for hand in own)
