/* The answer to whether one net is sound, which `check` gives too. */
#pragma once

#include "cli/job.h"

/* Checks, saves and prints. `index` counts from 1 if there are several nets, and is otherwise 0. */
Status soundness_answer(Job *job, uint32_t index, GError **error);
