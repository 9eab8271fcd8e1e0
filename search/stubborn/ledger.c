#include "search/stubborn/ledger.h"

#include "base/haste.h"

#include <glib.h>

enum {
    TRIAL_STATES = UNLESS_HASTY(256, 4),
    MOST_DOUBLINGS = 8,  /* of the rest */
    PAYING_PERCENT = 15, /* of the steps, pruned */
    HOPEFUL_STATES = UNLESS_HASTY(2048, 64),
    HOPEFUL_PERCENT = 20,

    /* Further seeds earn a share of the first ones' work, and for each step that they save so many
     * times the work on its state. */
    SHARE_OF_SEEDS = 8,
    WORTH_OF_STEP = 8,
    MOST_DEBT = UNLESS_HASTY(1 << 20, 1 << 8),
};

static void score_add(Score *score, Outcome outcome)
{
    score->states++;
    score->offered_steps += outcome.offered;
    score->pruned_steps += outcome.offered - outcome.taken;
}

static bool prunes(Score score, uint32_t percent)
{
    return 100 * score.pruned_steps >= percent * score.offered_steps;
}

static void end_trial(Ledger *ledger)
{
    ledger->failures =
        prunes(ledger->trial, PAYING_PERCENT) ? 0 : MIN(ledger->failures + 1, MOST_DOUBLINGS);
    ledger->rest_left = TRIAL_STATES * ((1U << ledger->failures) - 1);
    ledger->trial = (Score){0};
}

void ledger_add(Ledger *ledger, Outcome outcome)
{
    score_add(&ledger->total, outcome);
    score_add(&ledger->trial, outcome);
    if (ledger->trial.states == TRIAL_STATES)
        end_trial(ledger);
    if (outcome.first_work == 0)
        return;
    uint64_t saved = outcome.first_taken - outcome.taken;
    uint64_t earned = outcome.first_work / SHARE_OF_SEEDS + WORTH_OF_STEP * saved * outcome.work;
    uint64_t spent = outcome.work - outcome.first_work;
    ledger->debt = MAX(ledger->debt + (int64_t)spent - (int64_t)earned, 0);
}

bool ledger_allows_seeds(const Ledger *ledger)
{
    return ledger->debt < MOST_DEBT;
}

bool ledger_is_due(Ledger *ledger, uint32_t count)
{
    if (ledger->rest_left == 0)
        return true;
    ledger->rest_left -= MIN(count, ledger->rest_left);
    return false;
}

bool ledger_is_hopeless(const Ledger *ledger)
{
    return ledger->total.states >= HOPEFUL_STATES && !prunes(ledger->total, HOPEFUL_PERCENT);
}
