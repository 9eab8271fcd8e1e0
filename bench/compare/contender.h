/* A contender is one method in a comparison: a program, and the way to run it. */
#pragma once

#include "bench/compare/result.h"
#include "bench/compare/subject.h"

/* What all runs share. */
typedef struct {
    const char *dowser;
    const char *scratch; /* a folder for files that do not outlive the comparison */
    Limits limits;
    uint32_t repeats;
} Conditions;

typedef struct Contender Contender;
typedef Result Runner(const Contender *contender, const Subject *subject,
                      const Conditions *conditions);

struct Contender {
    char *name; /* as typed */
    Runner *run;
    char **arguments;    /* dowser's command and options, or a peer's setting */
    const char *program; /* a peer's, which must be on PATH; otherwise NULL */
    double start_up_bytes;
};

/* Reads NAME[=VALUE][@THREADS], or a list of options for `dowser check`. */
Contender *contender_new(const char *text, GError **error);
void contender_free(Contender *contender);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Contender, contender_free)

/* Measures the start-up memory. Call it before the first run. */
bool contender_calibrate(Contender *contender, const Conditions *conditions, GError **error);

/* The fastest of the repeated runs, checked against what is known of the subject. */
Result contender_run(const Contender *contender, const Subject *subject,
                     const Conditions *conditions);

Runner run_dowser, run_tchecker, run_spin, run_lola, run_verifypn;

bool tchecker_has_setting(const char *name);
