/* An audit puts small questions to one workflow net, and gathers the flaws that they show. */
#pragma once

#include "search/soundness/branches.h"
#include "search/soundness/soundness.h"

#define REACHABILITY_METHOD "reachability"

typedef struct {
    /* A copy of the net, sorted by branch. Flaws have its numbers until the audit is freed. */
    Network *network;
    Workflow workflow;
    Numbering originals;

    Search search;       /* with no goal, and the whole budget */
    Method method;       /* the default search, content with any path */
    uint64_t glance;     /* the work of a few passes over the net, in which efforts are reckoned */
    uint64_t first_turn; /* the work for the first attempt at a ruling */
    uint64_t side_question; /* the work for each question after the ruling */
    Soundness *soundness;
    Flaw *flaws[FLAW_KINDS];

    /* By transition: it can fire or, for relaxed soundness, is on a run that completes. */
    bool *busy;
} Audit;

Audit *audit_new(const Workflow *workflow, const Method *method, Budget *budget,
                 Soundness *soundness);

/* Hands the flaws to the result. */
void audit_free(Audit *audit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Audit, audit_free)

/* Takes `flaw`, in place of any of its kind, and rules that the net is unsound.
 * `method` is what found it. */
void audit_add(Audit *audit, Flaw *flaw, const char *method);

/* What a question came to. With neither a run nor a proof, it is worth more work or it is not. */
typedef struct {
    GArray *run; /* the caller frees it */
    bool is_complete, wants_more;
    uint32_t lower_bound;
} Reply;

/* Counts the finding's states, and frees its path. `budget` is the fork that it was found with. */
Reply audit_reply(Audit *audit, Finding finding, Budget *budget);

/* Asks for a run to `goal`, in the audit's network or in another. */
Reply audit_reach(Audit *audit, const Method *method, const Network *network, const Expr *goal,
                  uint64_t allowance);

/* Something that tries to get a ruling with so much work. It says whether more might help. */
typedef bool Attempt(Audit *audit, uint64_t allowance);

/* Lets two attempts take turns with ever more work, until there is a ruling or a limit. */
void audit_alternate(Audit *audit, Attempt *first, Attempt *second);
