#include "bench/generate.h"
#include "cli/commands.h"

#include <stdio.h>

Status command_generate(const Arguments *arguments, const Options *options, GError **error)
{
    uint32_t size = 0;
    if (!number_read("SIZE", arguments_operand(arguments, 1), 0, UINT32_MAX, &size, error))
        return STATUS_ERROR;
    g_autofree char *model =
        generate_model(arguments_operand(arguments, 0), size, options->method.seed, error);
    if (!model) {
        g_prefix_error(error, "error: ");
        return STATUS_ERROR;
    }
    (void)fputs(model, stdout);
    return STATUS_SATISFIED;
}
