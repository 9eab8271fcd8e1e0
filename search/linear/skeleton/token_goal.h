/* The goal of a network, told by the tokens of its skeleton. */
#pragma once

#include "models/net/predicate.h"
#include "search/linear/skeleton/tokens.h"

/* A predicate that holds for every state in which the goal may, and only while no step is under
 * way. The net has all its places, and the predicate lives in its arena. */
const Predicate *token_goal(Tokens *tokens, const Expr *goal);
