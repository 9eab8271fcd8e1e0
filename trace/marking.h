/* Markings and firings of a net, in words. */
#pragma once

#include "models/net/drawing.h"

/* "idle=1, buffer=3": the first few places that have tokens, or "no tokens". */
void marking_append(GString *out, const Net *net, const int32_t *marking);

/* "take  {idle=0, busy=1}", where the places that have lost tokens come first. */
void marking_append_firing(GString *out, const Net *net, uint32_t transition, const int32_t *after);

/* For a transition that is not enabled: "needs a token on fork", "needs 3 tokens on buffer, which
 * has 1", and so on for the first few arcs that stop it. */
void marking_append_lack(GString *out, const Net *net, uint32_t transition, const int32_t *marking);

/* For a deadlock: a summary of what stops each transition that has any of its tokens. */
void marking_add_waiting_lines(GPtrArray *lines, const Net *net, const int32_t *marking);
