/* Turns the workers' lineages into a path, by making their choices again from an initial state. */
#pragma once

#include "search/blind/sweep/crew.h"

/* The path to the state with this serial, and under PATH_TO_STEP_FAULT one step on. The crew keeps
 * lineage, and its other threads wait or have ended. */
Path *ancestry_path(const Crew *crew, uint64_t serial, PathEnd end);
