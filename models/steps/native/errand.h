/* An errand makes native code in the background, at most once. Any thread may use it; none waits.
 */
#pragma once

#include "base/budget.h"

typedef struct Errand Errand;

/* Writes the source, calls `errand_build`, and says whether there now is code. */
typedef bool ErrandJob(Errand *errand, void *data);

Errand *errand_new(ErrandJob *job, void *data);

/* Stops a compiler that is still running, and unloads the code. */
void errand_free(Errand *errand);

/* For the job: a handle for `dlsym`, or NULL if anything fails. */
void *errand_build(Errand *errand, const GString *source);

/* True for the first caller only, who then calls one of the next two. */
bool errand_claim(Errand *errand);

/* Runs the job on a thread of its own, if compiling so many `parts` (instructions or the like) fits
 * in `budget`, which may be NULL. */
void errand_start(Errand *errand, uint64_t parts, const Budget *budget);

/* Runs the job at once. */
void errand_run(Errand *errand);

/* Whether the job has made code. If so, all that it wrote is visible. */
bool errand_is_done(Errand *errand);

/* Whether the job has ended, with or without code, or could not be started. */
bool errand_has_ended(Errand *errand);
