/* Recognises a token that nothing can ever take, because each of its consumers lacks a token on a
 * place that only such transitions could fill. The case cannot complete properly then, whatever the
 * other branches still do. */
#pragma once

#include "base/budget.h"
#include "search/soundness/workflow.h"

typedef struct Stranding Stranding;

Stranding *stranding_new(const Net *net);
void stranding_free(Stranding *stranding);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stranding, stranding_free)

/* Looks at the tokens that `fired` has just given, but for those on a sink. It may miss some. */
bool stranding_follows(Stranding *stranding, const int32_t *marking, uint32_t fired, Meter *meter);
