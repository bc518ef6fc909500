/* The solver's inner loops. They know no rules: tree.py says how the betting can go and what each end pays, and
 * boards.py which hand beats which. twin.py does the same steps in numpy. native.py lays out every argument.
 *
 * A pass serves one player. The other's reach flows down the tree, and the player's values come back up. Each is a row
 * with a number for each hand, where a hand is a holding, or on a later street maybe a bucket of them. */

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#ifdef _WIN32
#define EXPORT __declspec(dllexport)
#else
#define EXPORT __attribute__((visibility("default")))
#endif
#ifdef _MSC_VER
#define restrict __restrict
#endif
/* Where the loader can choose, a second copy uses wider vectors. Both add in the same order, so the results are equal. */
#if defined(__x86_64__) && defined(__GLIBC__) && defined(__GNUC__) && !defined(__clang__)
#define HOT static __attribute__((target_clones("avx2", "default")))
#else
#define HOT static
#endif

enum { LANES = 16, ROWS = 4, BLOCK = 8, NEVER_WINS = -1 };
enum { LEARN, BEST_RESPONSE, FOLLOW };

#define EACH_LANE for (int lane = 0; lane < LANES; lane++)
#define EACH_HAND for (int hand = 0; hand < hands; hand++)
#define TINY 1e-20f
#define STRAY 1e-4f /* twin.py says why. */

/* Compilers do not reliably turn a short loop over lanes into vector instructions, so where they can be told, they are. */
#ifdef __GNUC__
typedef float Eight __attribute__((vector_size(32), aligned(4), may_alias));
typedef union {
    float each[LANES];
    Eight eights[2];
} Lanes;
#define EACH_PART for (int part = 0; part < 2; part++)
#define PART(lanes) (lanes).eights[part]
#define ZERO_PART (Eight){0}
#define INLINE static inline __attribute__((always_inline))
#else
typedef struct {
    float each[LANES];
} Lanes;
#define EACH_PART for (int part = 0; part < LANES; part++)
#define PART(lanes) (lanes).each[part]
#define ZERO_PART 0
#define INLINE static inline
#endif

typedef struct {
    float *regrets, *average; /* [board][row][hand] */
    const float *floors;      /* [row][hand], or NULL: how often each action must at least be taken. */
    const float *alive;       /* [board][hand], where hands are holdings: 0 for one that holds the new card. */
    const float *into, *back; /* Where hands are buckets: [board][earlier hand][hand], and its transpose. */
    const float *against;     /* [other's hand][hand], or NULL. Among buckets, the share won. On the first street, how
                                 much the real share at the next street's start differs from the buckets' own. */
    const int32_t *card_sets; /* [hand][odd_sets + even_sets]: the sums that it reads, one for each set of its cards. */
    const int32_t *added_sets; /* Likewise, those that it adds to. */
    const int16_t *own_ranks, *other_ranks;  /* [board][comparison][place], rising. */
    const uint16_t *own_order, *other_order; /* The hand at each of those places. */
    const int32_t *reach_rows;               /* By node: the last node at which this player's reach changed. */
    const float *flat;                       /* By end: what it pays this player whatever the cards. */
    int32_t hands, rows, odd_sets, even_sets;
} Side;

typedef struct {
    Side sides[2];
    const int32_t *players, *first_children, *child_counts, *first_rows; /* By node. The player is -1 at an end or leaf. */
    const int32_t *ends, *leaves;                                        /* Nodes. The showdowns are the first ends. */
    const float *end_pots, *leaf_pots;
    const float *chances;        /* By board. */
    const int32_t *first_boards; /* By board, and one more: where its boards of the next street begin. */
    const float *comparison_shares;
    int32_t nodes, end_count, showdowns, leaf_count, comparisons, set_count;
} Street;

typedef struct {
    float *reach, *values; /* [node][hand] */
    float *strategy;       /* [action][hand] */
    Lanes *sums, *lanes_in, *lanes_out;
} Work;

typedef struct {
    int32_t player, mode;
    float gains_kept, losses_kept, average_weight;
} Pass;

EXPORT uint32_t source_checksum(void) { return SOURCE_CHECKSUM; }

/* Strategies */

/* Each action as often as its weight says, where that is above 0; all alike where none is. */
INLINE void in_proportion(const float *restrict weights, int actions, int hands, float *restrict strategy) {
    float *restrict total = strategy + (size_t)actions * hands;
    EACH_HAND total[hand] = 0;
    for (int action = 0; action < actions; action++) EACH_HAND {
        float weight = weights[action * hands + hand];
        total[hand] += strategy[action * hands + hand] = weight > TINY ? weight : TINY;
    }
    EACH_HAND total[hand] = 1 / total[hand];
    for (int action = 0; action < actions; action++) EACH_HAND strategy[action * hands + hand] *= total[hand];
}

INLINE void raise_to_floors(const float *restrict floors, int actions, int hands, float *restrict strategy) {
    float *restrict unbound = strategy + (size_t)actions * hands;
    EACH_HAND unbound[hand] = 1;
    for (int action = 0; action < actions; action++) EACH_HAND unbound[hand] -= floors[action * hands + hand];
    for (int action = 0; action < actions; action++)
        EACH_HAND strategy[action * hands + hand] =
            floors[action * hands + hand] + unbound[hand] * strategy[action * hands + hand];
}

HOT void spread_reach(const Street *street, int board, const Pass *pass, const Work *work) {
    const Side *side = street->sides + !pass->player;
    const int hands = side->hands;
    const float weight = pass->average_weight, stray = STRAY / (float)hands;
    for (int node = 0; node < street->nodes; node++) {
        if (street->players[node] != !pass->player) continue;
        const int actions = street->child_counts[node];
        const size_t row = (size_t)street->first_rows[node] * hands, place = (size_t)board * side->rows * hands + row;
        const float *restrict reach = work->reach + (size_t)side->reach_rows[node] * hands;
        in_proportion((pass->mode == LEARN ? side->regrets : side->average) + place, actions, hands, work->strategy);
        /* The average was made of strategies that already kept to the floors. */
        if (side->floors && pass->mode == LEARN) raise_to_floors(side->floors + row, actions, hands, work->strategy);
        for (int action = 0; action < actions; action++) {
            const float *restrict strategy = work->strategy + action * hands;
            float *restrict after = work->reach + (size_t)(street->first_children[node] + action) * hands;
            float *restrict average = side->average + place + action * hands;
            /* Numbers too small for a float are very slow, so a reach that has all but gone becomes 0. */
            EACH_HAND {
                float left = reach[hand] * strategy[hand];
                after[hand] = left > 1e-15f ? left : 0;
            }
            if (pass->mode == LEARN) EACH_HAND average[hand] += weight * (after[hand] + stray * strategy[hand]);
        }
    }
}

INLINE void mean_by(const float *restrict strategy, const float *restrict after, int actions, int hands,
                           float *restrict values) {
    EACH_HAND values[hand] = strategy[hand] * after[hand];
    for (int action = 1; action < actions; action++)
        EACH_HAND values[hand] += strategy[action * hands + hand] * after[action * hands + hand];
}

HOT void gather_values(const Street *street, int board, const Pass *pass, const Work *work) {
    const Side *side = street->sides + pass->player;
    const int hands = side->hands;
    const float gains_kept = pass->gains_kept, losses_kept = pass->losses_kept;
    for (int node = street->nodes - 1; node >= 0; node--) {
        if (street->players[node] < 0) continue;
        const int actions = street->child_counts[node];
        const float *restrict after = work->values + (size_t)street->first_children[node] * hands;
        float *restrict values = work->values + (size_t)node * hands;
        if (street->players[node] != pass->player) {
            EACH_HAND values[hand] = after[hand];
            for (int action = 1; action < actions; action++) EACH_HAND values[hand] += after[action * hands + hand];
            continue;
        }
        const size_t row = (size_t)street->first_rows[node] * hands, place = (size_t)board * side->rows * hands + row;
        if (pass->mode == BEST_RESPONSE) {
            EACH_HAND values[hand] = after[hand];
            for (int action = 1; action < actions; action++) EACH_HAND {
                float value = after[action * hands + hand];
                values[hand] = value > values[hand] ? value : values[hand];
            }
        } else {
            in_proportion((pass->mode == LEARN ? side->regrets : side->average) + place, actions, hands, work->strategy);
            mean_by(work->strategy, after, actions, hands, values);
        }
        for (int action = 0; pass->mode == LEARN && action < actions; action++) {
            float *restrict regrets = side->regrets + place + action * hands;
            EACH_HAND {
                float regret = regrets[hand];
                float kept = regret > 0 ? gains_kept : regret < -TINY ? losses_kept : 0;
                regrets[hand] = regret * kept + (after[action * hands + hand] - values[hand]);
            }
        }
        if (side->floors && pass->mode != FOLLOW) {
            float *restrict forced = work->strategy;
            EACH_HAND forced[hand] = 0;
            for (int action = 0; action < actions; action++)
                EACH_HAND forced[hand] +=
                    side->floors[row + action * hands + hand] * (after[action * hands + hand] - values[hand]);
            EACH_HAND values[hand] += forced[hand];
        }
    }
}

/* Products of rows with one matrix. They wait until there are ROWS of them, so that the matrix is read once for all. */

typedef struct {
    const float *matrix; /* [length][columns], where the columns are a multiple of LANES. */
    int length, columns, count;
    const float *rows[ROWS];
    float scales[ROWS], *outs[ROWS];
} Products;

INLINE void finish_products(Products *waiting) {
    if (!waiting->count) return;
    const float *rows[ROWS];
    for (int row = 0; row < ROWS; row++) rows[row] = waiting->rows[row < waiting->count ? row : 0];
    for (int first = 0; first < waiting->columns; first += LANES) {
        Lanes sums[ROWS];
        for (int row = 0; row < ROWS; row++) EACH_PART PART(sums[row]) = ZERO_PART;
        for (int place = 0; place < waiting->length; place++) {
            const Lanes *line = (const Lanes *)(waiting->matrix + (size_t)place * waiting->columns + first);
            for (int row = 0; row < ROWS; row++) EACH_PART PART(sums[row]) += rows[row][place] * PART(*line);
        }
        for (int row = 0; row < ROWS; row++)
            if (row < waiting->count)
                EACH_PART PART(*(Lanes *)(waiting->outs[row] + first)) += waiting->scales[row] * PART(sums[row]);
    }
    waiting->count = 0;
}

/* out += scale * row * matrix, by the time that finish_products has been called. */
INLINE void add_product(Products *waiting, const float *row, float scale, float *out) {
    const int place = waiting->count++;
    waiting->rows[place] = row, waiting->scales[place] = scale, waiting->outs[place] = out;
    if (waiting->count == ROWS) finish_products(waiting);
}

/* Ends among holdings.
 *
 * The reach that shares no card with a hand is all of it, less what holds each of the hand's cards, plus what holds each
 * two of them, and so on. So a running sum is kept for every set of cards, the other's hands are added weakest first,
 * and each own hand reads the sums as its rank comes up. LANES ends are done at once. Sum 0 is of all hands, and sum 1
 * stays 0 for the sets that only the player has. Those that only the other has go to spare sums that nobody reads. */

INLINE void add_hand(const Side *other, int hand, const Work *work) {
    const int count = other->odd_sets + other->even_sets;
    const int32_t *sets = other->added_sets + (size_t)hand * count;
    Lanes *sums = work->sums, reach;
    EACH_PART PART(reach) = PART(work->lanes_in[hand]);
    EACH_PART PART(sums[0]) += PART(reach);
    for (int index = 0; index < count; index++) {
        Lanes *sum = sums + sets[index];
        EACH_PART PART(*sum) += PART(reach);
    }
}

INLINE void read_hand(const Side *own, int hand, const Work *work, const Lanes *scale) {
    const int32_t *sets = own->card_sets + (size_t)hand * (own->odd_sets + own->even_sets);
    const Lanes *sums = work->sums;
    Lanes odd, even;
    EACH_PART PART(even) = PART(sums[0]), PART(odd) = ZERO_PART;
    for (int index = 0; index < own->odd_sets; index++) EACH_PART PART(odd) += PART(sums[sets[index]]);
    sets += own->odd_sets;
    for (int index = 0; index < own->even_sets; index++) EACH_PART PART(even) += PART(sums[sets[index]]);
    EACH_PART PART(work->lanes_out[hand]) += PART(*scale) * (PART(even) - PART(odd));
}

/* Returns how many of the other's hands it has added. */
INLINE int compare_hands(const Side *own, const Side *other, size_t list, const Work *work, const Lanes *pots) {
    const int16_t *ranks = own->own_ranks + list * own->hands, *their_ranks = other->other_ranks + list * other->hands;
    const uint16_t *order = own->own_order + list * own->hands, *their_order = other->other_order + list * other->hands;
    Lanes halves;
    EACH_LANE halves.each[lane] = pots->each[lane] / 2;
    int added = 0;
    for (int first = 0, last; first < own->hands; first = last) {
        const int rank = ranks[first];
        for (last = first + 1; last < own->hands && ranks[last] == rank;) last++;
        if (rank == NEVER_WINS) continue;
        while (added < other->hands && their_ranks[added] < rank) add_hand(other, their_order[added++], work);
        const int has_ties = added < other->hands && their_ranks[added] == rank;
        for (int place = first; place < last; place++) read_hand(own, order[place], work, has_ties ? &halves : pots);
        if (!has_ties) continue;
        while (added < other->hands && their_ranks[added] == rank) add_hand(other, their_order[added++], work);
        for (int place = first; place < last; place++) read_hand(own, order[place], work, &halves);
    }
    return added;
}

HOT void settle_holdings(const Street *street, int board, const Pass *pass, const Work *work) {
    const Side *own = street->sides + pass->player, *other = street->sides + !pass->player;
    for (int first = 0; first < street->end_count; first += LANES) {
        const int used = street->end_count - first < LANES ? street->end_count - first : LANES;
        Lanes flat = {{0}}, pots = {{0}};
        const float *rows[LANES];
        EACH_LANE rows[lane] =
            work->reach + (size_t)other->reach_rows[street->ends[first + (lane < used ? lane : 0)]] * other->hands;
        for (int hand = 0; hand < other->hands; hand++) EACH_LANE work->lanes_in[hand].each[lane] = rows[lane][hand];
        memcpy(flat.each, own->flat + first, used * sizeof(float));
        memset(work->lanes_out, 0, own->hands * sizeof(Lanes));

        const int comparisons = first < street->showdowns ? street->comparisons : 0;
        const uint16_t *order = NULL;
        int added = 0;
        for (int index = 0; index < comparisons; index++) {
            const size_t list = (size_t)board * comparisons + index;
            for (int lane = 0; lane < used; lane++)
                pots.each[lane] = street->end_pots[first + lane] * street->comparison_shares[index];
            memset(work->sums, 0, street->set_count * sizeof(Lanes));
            added = compare_hands(own, other, list, work, &pots);
            order = other->other_order + list * other->hands;
        }
        if (!comparisons) memset(work->sums, 0, street->set_count * sizeof(Lanes));
        for (; added < other->hands; added++) add_hand(other, order ? order[added] : added, work);
        for (int hand = 0; hand < own->hands; hand++) read_hand(own, hand, work, &flat);

        for (int start = 0; start < own->hands; start += BLOCK)
            for (int lane = 0; lane < used; lane++) {
                float *restrict values = work->values + (size_t)street->ends[first + lane] * own->hands + start;
                for (int hand = 0; hand < BLOCK; hand++) values[hand] = work->lanes_out[start + hand].each[lane];
            }
    }
}

HOT void settle_buckets(const Street *street, const Pass *pass, const Work *work) {
    const Side *own = street->sides + pass->player, *other = street->sides + !pass->player;
    const int hands = own->hands;
    Products products = {.matrix = own->against, .length = other->hands, .columns = hands};
    for (int end = 0; end < street->end_count; end++) {
        const float *restrict reach = work->reach + (size_t)other->reach_rows[street->ends[end]] * other->hands;
        float *values = work->values + (size_t)street->ends[end] * hands;
        float parts[BLOCK] = {0}, total = 0;
        for (int start = 0; start < other->hands; start += BLOCK)
            for (int hand = 0; hand < BLOCK; hand++) parts[hand] += reach[start + hand];
        for (int hand = 0; hand < BLOCK; hand++) total += parts[hand];
        EACH_HAND values[hand] = own->flat[end] * total;
        if (end < street->showdowns && total > 0) add_product(&products, reach, street->end_pots[end], values);
    }
    finish_products(&products);
}

/* From one street to the next and back. Leaf number n of a street leads to node number n of the next. */

HOT void deal(const Street *street, int board, const Pass *pass, const float *reach, const Work *next) {
    const Side *before = street->sides + !pass->player, *after = street[1].sides + !pass->player;
    const int hands = after->hands;
    Products products = {.length = before->hands, .columns = hands};
    if (after->into) products.matrix = after->into + (size_t)board * before->hands * hands;
    for (int leaf = 0; leaf < street->leaf_count; leaf++) {
        const float *restrict from = reach + (size_t)before->reach_rows[street->leaves[leaf]] * before->hands;
        float *to = next->reach + (size_t)leaf * hands;
        if (after->alive) {
            EACH_HAND to[hand] = from[hand] * after->alive[(size_t)board * hands + hand];
        } else {
            EACH_HAND to[hand] = 0;
            add_product(&products, from, 1, to);
        }
    }
    finish_products(&products);
}

HOT void collect(const Street *street, int board, const Pass *pass, const Work *next, float *values) {
    const Side *after = street[1].sides + pass->player;
    const int hands = street->sides[pass->player].hands;
    const float chance = street[1].chances[board];
    Products products = {.length = after->hands, .columns = hands};
    if (after->back) products.matrix = after->back + (size_t)board * after->hands * hands;
    for (int leaf = 0; leaf < street->leaf_count; leaf++) {
        const float *restrict from = next->values + (size_t)leaf * after->hands;
        float *to = values + (size_t)street->leaves[leaf] * hands;
        if (after->alive)
            EACH_HAND to[hand] += chance * from[hand] * after->alive[(size_t)board * hands + hand];
        else
            add_product(&products, from, chance, to);
    }
    finish_products(&products);
}

static void clear_leaves(const Street *street, const Pass *pass, float *values) {
    const size_t hands = street->sides[pass->player].hands;
    for (int leaf = 0; leaf < street->leaf_count; leaf++)
        memset(values + street->leaves[leaf] * hands, 0, hands * sizeof(float));
}

HOT void correct_leaves(const Street *street, const Pass *pass, const Work *work) {
    const Side *own = street->sides + pass->player, *other = street->sides + !pass->player;
    Products products = {.matrix = own->against, .length = other->hands, .columns = own->hands};
    for (int leaf = 0; leaf < street->leaf_count; leaf++) {
        const int node = street->leaves[leaf];
        add_product(&products, work->reach + (size_t)other->reach_rows[node] * other->hands, street->leaf_pots[leaf],
                    work->values + (size_t)node * own->hands);
    }
    finish_products(&products);
}

/* A pass is these three in turn. The middle one can be shared among threads, each with values and work of its own. */

EXPORT void go_down(const Street *street, int32_t board, const Pass *pass, const Work *work) {
    const Side *own = street->sides + pass->player;
    spread_reach(street, board, pass, work);
    if (own->card_sets)
        settle_holdings(street, board, pass, work);
    else
        settle_buckets(street, pass, work);
    clear_leaves(street, pass, work->values);
    if (own->card_sets && own->against) correct_leaves(street, pass, work);
}

EXPORT void go_up(const Street *street, int32_t board, const Pass *pass, const Work *work) {
    gather_values(street, board, pass, work);
}

/* Adds to the values of this street's leaves what these boards of the next street bring. */
EXPORT void go_through(const Street *street, int32_t first, int32_t last, const Pass *pass, const float *reach,
                       float *values, const Work *next) {
    for (int board = first; board < last; board++) {
        deal(street, board, pass, reach, next);
        go_down(street + 1, board, pass, next);
        if (street[1].leaf_count)
            go_through(street + 1, street[1].first_boards[board], street[1].first_boards[board + 1], pass, next->reach,
                       next->values, next + 1);
        go_up(street + 1, board, pass, next);
        collect(street, board, pass, next, values);
    }
}

/* counts[hand][other's hand] += 2 for each board on which it wins, and 1 for each tie. The ranks are [board][hand]. */
HOT void count_each_win(const int16_t *own, int hands, const int16_t *other, int others, int boards, int16_t *counts) {
    for (int hand = 0; hand < hands; hand++) {
        int16_t *restrict row = counts + (size_t)hand * others;
        for (int board = 0; board < boards; board++) {
            const int16_t rank = own[(size_t)board * hands + hand], *restrict theirs = other + (size_t)board * others;
            for (int place = 0; place < others; place++)
                row[place] = (int16_t)(row[place] + (rank > theirs[place]) + (rank >= theirs[place]));
        }
    }
}

EXPORT void count_wins(const int16_t *own, int32_t hands, const int16_t *other, int32_t others, int32_t boards,
                       int16_t *counts) {
    count_each_win(own, hands, other, others, boards, counts);
}

/* counts[board][hand] = how many of the others beat it there, of those that it can meet. apart is [hand][other]. */
HOT void count_each_loss(const int16_t *own, int hands, const int16_t *other, int others, int boards, const int16_t *apart,
                         int16_t *counts) {
    for (int hand = 0; hand < hands; hand++)
        for (int board = 0; board < boards; board++) {
            const int16_t rank = own[(size_t)board * hands + hand], *restrict theirs = other + (size_t)board * others;
            const int16_t *restrict can_meet = apart + (size_t)hand * others;
            int16_t count = 0;
            for (int place = 0; place < others; place++) count += (int16_t)((theirs[place] > rank) & can_meet[place]);
            counts[(size_t)board * hands + hand] = count;
        }
}

EXPORT void count_losses(const int16_t *own, int32_t hands, const int16_t *other, int32_t others, int32_t boards,
                         const int16_t *apart, int16_t *counts) {
    count_each_loss(own, hands, other, others, boards, apart, counts);
}
