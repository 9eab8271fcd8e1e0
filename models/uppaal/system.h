/* Templates, and the processes that the system line makes of them. A template that it does not
 * reach is never lowered. */
#pragma once

#include "models/uppaal/lowering.h"

/* NODE_PROCESS or NODE_INSTANTIATION. */
void declare_template(Lowering *lowering, const Node *node);

void lower_system(Lowering *lowering, const Node *node);
