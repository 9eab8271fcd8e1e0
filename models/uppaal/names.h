/* The names inside processes, as queries use them: `P.x`, `Train(2).Cross`. */
#pragma once

#include "models/uppaal/repeat.h"

/* Whether `node` is a template's name, with or without arguments. */
bool is_process_name(const Lowering *lowering, const Node *node);

/* The symbol of the NODE_MEMBER `node`, whose left names a process; NULL after an error. A location
 * is a value: whether the process is there. The symbol may be made in `scratch`. */
const Symbol *find_member(Lowering *lowering, const Node *node, Symbol *scratch);

/* How much a quantifier's body needs unrolling. A loop cannot test clocks or call the functions of
 * processes, and it hides their locations from the heuristics. */
Unrolling unrolling_needed(const Lowering *lowering, const Node *body);
