from rundown_engine.commentary import Commentator
from rundown_engine.events import Award
from rundown_engine.notation import deal


def test_the_player_is_named_first_among_those_who_share_a_pot():
    hand = deal("holdem", [100] * 2, holes="2c3d 2d3c")
    hand = hand.play("call check AsKsQh check check Jd check check Tc check check show show")
    awards = [event for event in hand.log if isinstance(event, Award)]
    assert Commentator(hand.setup.game, ("Abel", "You")).headline(awards, 1) == "You and Abel share the pot (20)"
