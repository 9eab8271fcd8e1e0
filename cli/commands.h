/* Each command returns its exit status. If it sets `error`, that is STATUS_ERROR. */
#pragma once

#include "cli/options.h"
#include "cli/output.h"

typedef Status Command(const Arguments *arguments, const Options *options, GError **error);

Command command_check, command_explore, command_replay, command_abstract, command_generate,
    command_soundness;
