"""What the characters say. No line tells of a card that has not been shown, or of whether a bet was a bluff."""

from enum import Enum, auto


class Occasion(Enum):
    BUSTED = auto()
    GOT_LUCKY = auto()
    """Behind on the turn, and won at showdown."""
    OUTDRAWN = auto()
    SCOOPED = auto()
    WON_BIG = auto()
    LOST_BIG = auto()
    TOOK_IT_DOWN = auto()
    """Won a fair pot without showing."""
    GAVE_UP = auto()
    """Folded with much in the pot."""


BY_STYLE: dict[str, dict[Occasion, tuple[str, ...]]] = {
    "nit": {
        Occasion.BUSTED: ("All that waiting, for this.", "I knew I should have folded.", "That took me all night."),
        Occasion.GOT_LUCKY: ("I don’t make a habit of that.", "Oh. How embarrassing.", "Please forget you saw that."),
        Occasion.OUTDRAWN: ("This is why I fold.", "Always the river.", "I had a feeling."),
        Occasion.SCOOPED: ("All of it? How nice.", "No need to share, then."),
        Occasion.WON_BIG: ("Worth the wait.", "That will do for today.", "Patience pays."),
        Occasion.LOST_BIG: ("Back to folding.", "That will keep me up tonight.", "Never again."),
        Occasion.TOOK_IT_DOWN: ("Nice and quiet.", "No fuss. Good.", "I’ll put these away."),
        Occasion.GAVE_UP: ("Too rich for me.", "I can wait.", "Better safe."),
    },
    "tight-aggressive": {
        Occasion.BUSTED: ("Well played. That’s all of it.", "So it goes.", "I’ll go over that one later."),
        Occasion.GOT_LUCKY: ("I needed that card.", "Got there. Sorry.", "I owe the deck one."),
        Occasion.OUTDRAWN: ("Ahead until the last card.", "That’s the game.", "It evens out. Slowly."),
        Occasion.SCOOPED: ("Nothing left to split.", "That’s what we play for."),
        Occasion.WON_BIG: ("Good pot.", "That one went to plan.", "Thank you, dealer."),
        Occasion.LOST_BIG: ("Nice hand.", "Noted.", "An expensive lesson."),
        Occasion.TOOK_IT_DOWN: ("I’ll take it.", "Next hand.", "They all count."),
        Occasion.GAVE_UP: ("It’s yours.", "Not at that price.", "Another time."),
    },
    "loose-aggressive": {
        Occasion.BUSTED: ("Worth a shot.", "Keep those warm for me.", "At least I went down swinging."),
        Occasion.GOT_LUCKY: ("Never in doubt.", "Right on time.", "I ordered that card."),
        Occasion.OUTDRAWN: ("Hey, that’s my trick.", "You’re joking.", "Who shuffled this?"),
        Occasion.SCOOPED: ("I don’t do halves.", "Mine, and also mine."),
        Occasion.WON_BIG: ("Slide them over.", "Now we’re playing.", "I’ll need more room here."),
        Occasion.LOST_BIG: ("Call it a loan.", "Enjoy them while you can.", "I’ll remember that."),
        Occasion.TOOK_IT_DOWN: ("You’ll never know.", "No takers?", "Wouldn’t you like to see?"),
        Occasion.GAVE_UP: ("Fine. This once.", "Don’t get used to it.", "Have that one on me."),
    },
    "calling-station": {
        Occasion.BUSTED: ("Oh, was that all my chips?", "Well, I had a lovely time.", "They go so quickly."),
        Occasion.GOT_LUCKY: ("See? You have to stay in!", "Ooh, there it is!", "I do love a river."),
        Occasion.OUTDRAWN: ("Oh. That changed things.", "I liked it better before.", "Wasn’t I winning?"),
        Occasion.SCOOPED: ("All of it is mine?", "I win twice? Lovely!"),
        Occasion.WON_BIG: ("Oh, is that me?", "Good thing I stayed!", "Look at all these!"),
        Occasion.LOST_BIG: ("I just had to see.", "Well, now I know.", "It looked so promising."),
        Occasion.TOOK_IT_DOWN: ("Where did everyone go?", "Oh! Over already?", "That’s kind of you."),
        Occasion.GAVE_UP: ("Even I have limits.", "Folding feels so odd.", "Now I’ll always wonder."),
    },
    "maniac": {
        Occasion.BUSTED: ("What a ride!", "No regrets!", "They were slowing me down!"),
        Occasion.GOT_LUCKY: ("Boom! Called it!", "Ha! The river loves me!", "All part of the plan!"),
        Occasion.OUTDRAWN: ("Nooo! Deal it again!", "The one time I’m ahead!", "Robbed! Robbed!"),
        Occasion.SCOOPED: ("Everything! Gimme!", "The whole cake!"),
        Occasion.WON_BIG: ("Again! Again!", "More ammunition!", "Who’s next?"),
        Occasion.LOST_BIG: ("Only chips!", "Ha! Deal faster!", "Just warming up!"),
        Occasion.TOOK_IT_DOWN: ("Come on, somebody play!", "Too loud for you?", "Mine, mine, mine!"),
        Occasion.GAVE_UP: ("Ugh. Boring.", "That hurt my pride.", "Next one, I’m raising!"),
    },
}

CATCHPHRASES = {
    "Gus": "Sandwiches are on me.",
    "Pia": "Wait till I tell my sister!",
    "Benny": "It’s the lucky socks.",
    "Dot": "Better than bingo, this.",
    "Kiki": "Turn the music up!",
    "Lola": "Applause, please.",
    "Fritz": "I saw that in a film.",
    "Milo": "Just like in chapter four.",
    "Suki": "My heart is still racing.",
    "Otto": "That’s the van paid off.",
    "Wanda": "My horoscope was right.",
    "Bruno": "Make way for Bruno!",
    "Paco": "A little spice never hurts.",
    "Elsa": "Downhill, no brakes.",
    "Carla": "Loser does the dishes.",
    "Theo": "That goes in the spreadsheet.",
    "Jamal": "Smooth and steady.",
    "Abel": "Straight into savings.",
    "Omar": "Tea for the whole table.",
    "Yuri": "We have lift-off!",
    "Rex": "Big dog has to eat.",
    "Lena": "Keep up, everyone.",
    "Mina": "Neat and tidy.",
    "Hugo": "A fine vintage, that pot.",
    "Tess": "Measured twice, cut once.",
    "Nadia": "And that’s checkmate.",
    "Vera": "Forty years of practice.",
    "Zara": "Blink and it’s gone.",
    "Dario": "With style, always.",
    "Malik": "Feel the tempo change?",
    "Ines": "I rest my case.",
    "Felix": "Landed on my feet.",
    "Priya": "The data agrees with me.",
    "Greta": "On schedule.",
    "Noor": "Still water runs deep.",
    "Anton": "The books balance.",
    "Kenji": "One hand among many.",
    "Leila": "It had a nice shape.",
    "Cato": "As it had to be.",
    "Sasha": "Just the right frequency.",
    "Viktor": "Hm. Adequate.",
    "Amara": "Shall we continue?",
    "Ravi": "An elegant little proof.",
    "Ingrid": "Cold, clear weather.",
    "Yuna": "Same as in practice.",
}
"""Each character's own words for a big win."""
