/* Lowers the declarations of the model or of a process, in order. */
#pragma once

#include "models/uppaal/lowering.h"

void lower_declarations(Lowering *lowering, const Node *list);
