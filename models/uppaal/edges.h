/* Adds the locations and edges of the process being built, whose names are all declared. */
#pragma once

#include "models/uppaal/lowering.h"

void lower_automaton(Lowering *lowering, const Node *process);
