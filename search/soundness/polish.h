/* Makes a flaw's run short, and then names the places at its end. */
#pragma once

#include "search/soundness/audit.h"

/* Only a run to a deadlock or a leftover gets a lower bound, or can be proved shortest. */
void flaw_polish(Flaw *flaw, Audit *audit, bool wants_shortest);
