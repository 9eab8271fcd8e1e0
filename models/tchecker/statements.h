/* The statements of TChecker's `do` attribute. */
#pragma once

#include "models/tchecker/cases.h"
#include "models/tchecker/scope.h"

/* Elaborates a list of statements. Its locals are temps from 0, and are in `scope` only meanwhile.
 */
const Expr *tchecker_elaborate_statements(Elaborator *elaborator, TcheckerScope *scope,
                                          Cases *cases, const Phrase *list);
