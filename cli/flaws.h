/* The flaws of a workflow net in the user's terms, where they are called faults. */
#pragma once

#include "search/soundness/soundness.h"
#include "trace/json.h"

/* Such as "tokens left behind: the case ends with a token too many on p3". It names only the first
 * few nodes. The caller frees it. */
char *flaw_describe(const Flaw *flaw, const Net *net);

/* An invariant that the flaw's run violates. The caller frees it. */
char *flaw_query(const Flaw *flaw, const Workflow *workflow);

/* All but what concerns its evidence. */
json_t *flaw_to_json(const Flaw *flaw, const Net *net);

/* The names that `flaw_to_json` gives to these kinds, each once. */
json_t *flaw_kinds_to_json(FlawKinds kinds);

/* Their headings, with commas. The caller frees it. */
char *flaw_kinds_describe(FlawKinds kinds);
