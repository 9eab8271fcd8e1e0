/* Committed and urgent locations, and urgent channels, stop time. */
#pragma once

#include "trace/scene.h"

/* Whether time may pass at all. If not, `refusal` says why. */
bool urgency_allows_delay(const Scene *scene, GString *refusal);
