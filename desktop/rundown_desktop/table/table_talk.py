"""Who reacts to the end of a hand, now and then. It goes by the frame alone, which holds no hidden card."""

import random
from collections import Counter
from collections.abc import Iterator

from rundown_bots.play.cast import CHARACTERS
from rundown_bots.play.levels import USUAL_STYLE
from rundown_desktop.felt.faces import Mood
from rundown_desktop.felt.frame import Frame
from rundown_desktop.felt.moments import nets, scooper
from rundown_desktop.felt.reaction import Reaction
from rundown_desktop.table.talk_lines import BY_STYLE, CATCHPHRASES, Occasion
from rundown_engine.games import FULL_BOARD

QUIET_HANDS = 3
"""After a reaction, only a player who busts speaks for this many hands."""
_FAIR_POT = 1 / 3  # Of a big one.
_CHANCES = {Occasion.BUSTED: 1, Occasion.GOT_LUCKY: 0.8, Occasion.OUTDRAWN: 0.8, Occasion.TOOK_IT_DOWN: 0.3}
_USUAL_CHANCE = 0.5
_MOODS = {
    Occasion.BUSTED: Mood.SORE,
    Occasion.GOT_LUCKY: Mood.GLAD,
    Occasion.OUTDRAWN: Mood.SHOCKED,
    Occasion.SCOOPED: Mood.GLAD,
    Occasion.WON_BIG: Mood.GLAD,
    Occasion.LOST_BIG: Mood.SORE,
    Occasion.TOOK_IT_DOWN: Mood.SLY,
    Occasion.GAVE_UP: Mood.SORE,
}


def occasions(frame: Frame, big_pot: int) -> Iterator[tuple[int, Occasion]]:
    """Each opponent who has cause to speak, by chair."""
    gained, leaders = nets(frame), _leaders_on_the_turn(frame)
    is_showdown = any(seat.shown for seat in frame.seats.values())
    for chair, net in gained.items():
        seat = frame.seats[chair]
        if chair == frame.own_chair or (seat.stack and abs(net) < _FAIR_POT * big_pot):
            continue
        if not seat.stack:
            yield chair, Occasion.BUSTED
        elif not is_showdown:
            yield chair, Occasion.TOOK_IT_DOWN if net > 0 else Occasion.GAVE_UP
        elif leaders and seat.shown and net > 0 and not any(frame.seats[each].won for each in leaders):
            yield chair, Occasion.GOT_LUCKY
        elif chair in leaders and not seat.won:
            yield chair, Occasion.OUTDRAWN
        elif chair == scooper(frame):
            yield chair, Occasion.SCOOPED
        elif abs(net) >= big_pot / 2 and (seat.shown or net < 0):
            yield chair, Occasion.WON_BIG if net > 0 else Occasion.LOST_BIG


def _leaders_on_the_turn(frame: Frame) -> list[int]:
    """Among the shown hands, where the pot has one winner on one board."""
    shown = [chair for chair in frame.chairs if frame.seats[chair].shown]
    if len(frame.game.halves) > 1 or frame.boards or len(frame.board) < FULL_BOARD or len(shown) < 2:
        return []
    made = {chair: frame.game.halves[0].best(frame.seats[chair].cards, frame.board[:-1]) for chair in shown}
    strengths = {chair: hand.strength for chair, hand in made.items() if hand}
    return [chair for chair, strength in strengths.items() if strength == max(strengths.values())]


class TableTalk:
    """At most one speaks a hand, and no line comes again before the others that fit have been used."""

    def __init__(self, sitting: str) -> None:
        self._rng = random.Random(sitting)
        self._said: Counter[str] = Counter()
        self._quiet_until = 0

    def react(self, frame: Frame, hand_number: int, big_pot: int) -> Reaction | None:
        causes = list(occasions(frame, big_pot))
        causes = [cause for cause in causes if cause[1] is Occasion.BUSTED] or causes
        if not causes:
            return None
        chair, occasion = self._rng.choice(causes)
        is_too_soon = hand_number < self._quiet_until and occasion is not Occasion.BUSTED
        if is_too_soon or self._rng.random() >= _CHANCES.get(occasion, _USUAL_CHANCE):
            return None
        character = frame.seats[chair].name.partition(" ")[0]  # A namesake has an initial.
        lines = BY_STYLE[CHARACTERS.get(character, USUAL_STYLE)][occasion]
        lines = tuple(self._rng.sample(lines, len(lines)))
        if occasion is Occasion.WON_BIG and character in CATCHPHRASES:
            lines = (CATCHPHRASES[character], *lines)
        words = min(lines, key=self._said.__getitem__)
        self._said[words] += 1
        self._quiet_until = hand_number + QUIET_HANDS + 1
        return Reaction(chair, _MOODS[occasion], words)
