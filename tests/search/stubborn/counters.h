/* Random UPPAAL models in which a few short processes test and change a few counters, in each of
 * the ways that footprints tell apart. The usual samples are too tangled for one such difference to
 * decide a set. */
#pragma once

#include "tests/support/sample.h"

/* Heeds FEATURE_FAULTS, FEATURE_COMMITTED and FEATURE_DEADLOCK_GOALS. The caller frees both texts.
 */
char *counters_draw(uint32_t seed, Features features, char **query);
