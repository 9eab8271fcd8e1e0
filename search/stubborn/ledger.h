/* What one thread's stubborn sets have cost and saved, and so what effort they deserve. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint64_t states, offered_steps, pruned_steps;
} Score;

typedef struct {
    Score total;

    /* Sets are tried on some states, and then rest for the longer the more trials have failed. */
    Score trial;
    uint32_t rest_left, failures;

    int64_t debt; /* the work on further seeds, less what they have earned */
} Ledger;

/* One state's steps and work, after its first seed and after all. */
typedef struct {
    uint32_t offered, first_taken, taken;
    uint64_t first_work, work;
} Outcome;

void ledger_add(Ledger *ledger, Outcome outcome);

/* Whether a state may try more than one seed. */
bool ledger_allows_seeds(const Ledger *ledger);

/* As `stubborn_is_due` and `stubborn_is_hopeless`. */
bool ledger_is_due(Ledger *ledger, uint32_t count);
bool ledger_is_hopeless(const Ledger *ledger);
