/* The goal of a walk on a net. It follows the marking place by place, and keeps the value of each
 * distinct linear atom. While the goal is false, some false leaves show why: one operand of each
 * conjunction, and all of a disjunction. Nothing else is looked at until one of those comes true.
 *
 * To steer, a walk takes an *aim*: atoms that together imply the goal. The *gap* is the sum of the
 * tokens by which they fail. */
#pragma once

#include "models/net/net.h"
#include "models/net/predicate.h"
#include "search/walk/dice.h"

#define NO_LEAF UINT32_MAX

typedef struct {
    int64_t value;          /* it holds at 0 and below */
    uint32_t first_sleeper; /* of the leaves that wait for it to hold */
    bool is_aimed_at, is_alarmed;
    LinearSum sum;
} Atom;

typedef struct {
    uint32_t atom;
    int32_t factor;
} Share;

typedef struct {
    Atom *atoms;
    Share *shares;          /* in order of place */
    uint32_t *first_shares; /* by place, and one more */
    uint32_t *alarms;       /* atoms that may hold although leaves wait for them */
    uint32_t alarm_count;
    uint32_t *aim;
    uint32_t aim_count;
    int64_t gap;
    uint64_t work;

    bool is_restless; /* some leaf is not linear, or tests `deadlock` */
    struct Formula *formula;
} Beacon;

/* NOLINTBEGIN(bugprone-macro-parentheses): `share` is being declared */
#define FOR_EACH_SHARE(share, beacon, place)                                                       \
    for (const Share *share = (beacon)->shares + (beacon)->first_shares[place],                    \
                     *share##_end = (beacon)->shares + (beacon)->first_shares[(place) + 1];        \
         share != share##_end; share++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* It starts at the initial marking, with an empty aim. It reads `marking` only to test. */
Beacon beacon_make(const Network *network, const Expr *goal, int32_t *marking, Arena *arena);

typedef enum {
    SIGNAL_NONE,
    SIGNAL_GOAL,
    SIGNAL_FAULT,
} Signal;

Signal beacon_review(Beacon *beacon, bool is_deadlock);

/* After any signal but none, the beacon is of no further use. */
static inline Signal beacon_test(Beacon *beacon, bool is_deadlock)
{
    return beacon->alarm_count > 0 || beacon->is_restless ? beacon_review(beacon, is_deadlock)
                                                          : SIGNAL_NONE;
}

/* Of each disjunction, the aim takes the nearest operand with a chance of `focus` per cent, and
 * otherwise any. */
void beacon_aim(Beacon *beacon, Dice *dice, uint32_t focus);

/* How the gap would change if the transition fired so many times. */
int64_t beacon_rise(Beacon *beacon, const NetTransition *transition, int32_t times);

static inline void beacon_change_atom(Beacon *beacon, Atom *atom, int64_t change)
{
    int64_t before = MAX(atom->value, 0);
    atom->value += change;
    beacon->gap += atom->is_aimed_at * (MAX(atom->value, 0) - before);
}

/* Notes that a place has gained so many tokens. */
static inline void beacon_shift(Beacon *beacon, uint32_t place, int32_t tokens)
{
    FOR_EACH_SHARE (share, beacon, place) {
        Atom *atom = &beacon->atoms[share->atom];
        beacon_change_atom(beacon, atom, (int64_t)share->factor * tokens);
        beacon->work += 2;
        if (atom->first_sleeper != NO_LEAF && atom->value <= 0 && !atom->is_alarmed) {
            atom->is_alarmed = true;
            beacon->alarms[beacon->alarm_count++] = share->atom;
        }
    }
}
