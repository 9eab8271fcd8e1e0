/* A projection is a relaxation that keeps some processes whole, clocks and all. Each of the others
 * shrinks to one location, where it offers at any time what the kept ones need of it to
 * synchronise.
 *
 * Every real run is a run of the projection once the steps that move no kept process are left out.
 * The kept cells then have the same values, so the distance to the goal is no greater. */
#pragma once

#include "abstraction/timed/pattern.h"
#include "models/relaxation.h"

/* The pattern is closed. The network has no priorities, and the goal does not test for deadlock.
 * The offers are the edges without an origin. */
Relaxation *projection_new(const Network *network, const Expr *goal, const Pattern *pattern);
