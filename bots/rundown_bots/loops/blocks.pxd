# What the modules of the equity kernel share. blocks.py explains it.

cdef enum:
    LANES = 256
    DECK = 52
    BOARD = 5
    BLOCK = DECK * LANES

cdef class Dealer:
    cdef unsigned char* cards
    cdef int deal(self) noexcept nogil

cdef class Ranker:
    cdef readonly int seat_count, half_count, board_count
    cdef void rank(self, unsigned char* cards, unsigned short* strengths) noexcept nogil
