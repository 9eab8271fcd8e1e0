/* Structural reduction of a net, by those rules that keep what a question needs. Each place of the
 * result is a place of the original, and each transition stands for a run of the original. */
#pragma once

#include "base/budget.h"
#include "models/net/net.h"
#include "models/net/predicate.h"

/* What a rule preserves. The table in rules.c gives it for each rule. */
typedef enum {
    KEEPS_GOAL = 1 << 0,      /* whether the goal is reachable, and how far watched places get */
    KEEPS_DEADLOCK = 1 << 1,  /* whether a dead marking is reachable */
    KEEPS_LENGTHS = 1 << 2,   /* of the shortest runs to either */
    KEEPS_LIVENESS = 1 << 3,  /* whether the net is live, and whether it is bounded */
    KEEPS_LINEAR = 1 << 4,    /* LTL without X over the watched places */
    KEEPS_BRANCHING = 1 << 5, /* CTL without X over them */
    KEEPS_ALL = (1 << 6) - 1,
} Keep;

typedef uint32_t Keeps;

/* Which changes to the tokens of a place are of interest. */
typedef enum {
    WANTS_MORE = 1 << 0,
    WANTS_FEWER = 1 << 1,
    WANTS_BOTH = WANTS_MORE | WANTS_FEWER,
} Want;

typedef uint8_t Wants;

typedef struct {
    Keeps keeps;           /* besides what the goal needs */
    const Predicate *goal; /* or NULL */
    const Wants *watched;  /* NULL, or by place: those that are not 0 stay, and count as before */
} NetQuestion;

#define NO_PLACE UINT32_MAX

typedef struct {
    const Net *original;    /* outlives the reduction and its net */
    Net *net;               /* finished, and not lowered; the caller may steal it */
    const Predicate *goal;  /* over the new places */
    const uint32_t *places; /* by original place: its new number, or NO_PLACE */
    Keeps keeps;            /* by all the rules that were applied */
    const uint32_t *counts; /* by rule, how often it was */

    const struct Recipe *opening;  /* leads to the new initial marking */
    const struct Recipe **recipes; /* by new transition */
    bool ends_dead;                /* the goal is a deadlock */
    Arena *arena;
} NetReduction;

/* NULL if nothing changes, or if the goal is not linear. The effort is linear in the net, and a
 * budget that runs out only makes it stop sooner. */
NetReduction *net_reduce(const Net *net, NetQuestion question, Budget *budget);
void net_reduction_free(NetReduction *reduction);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NetReduction, net_reduction_free)

/* The opening, and then the original transitions that these stand for, as uint32_t. They need not
 * be a run. NULL if the budget runs out. */
GArray *net_reduction_unfold(const NetReduction *reduction, const uint32_t *transitions,
                             uint32_t count, Budget *budget);

/* The same for a run. If the goal is a deadlock, the run must end in one, and so does the result.
 * NULL also if that would take a place past MAX_TOKENS. */
GArray *net_reduction_lift(const NetReduction *reduction, const uint32_t *transitions,
                           uint32_t count, Budget *budget);
