/* The order in which the factors of a forest are merged. */
#pragma once

#include "abstraction/forest.h"

/* Merges roots for as long as the forest's composition order finds a pair worth it. False if the
 * budget runs out. */
bool forest_compose(Forest *forest);
