/* The inside of a symmetry, for the files that make and use it. */
#pragma once

#include "search/symmetry/chain.h"
#include "search/symmetry/symmetry.h"

struct Symmetry {
    const Network *network;
    const Expr *goal;
    Action *action;
    Chain chain;
};
