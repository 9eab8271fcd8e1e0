/* Fuzzes what `dowser replay` does with a trace file: it is read, bound to the model that
 * FUZZ_MODEL and FUZZ_FORMAT name, replayed and shown. */
#include "models/model.h"
#include "tests/fuzz/target.h"
#include "trace/page/page.h"
#include "trace/replay.h"
#include "trace/text.h"

#include <string.h>

static const Expr *read_goal(Model *model, const char *text)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    const Source *formula = source_decode(model->network->pool->arena, "query", bytes, NULL);
    const Query *query = formula ? query_read(model, formula, NULL) : NULL;
    return query && query->kind != QUERY_UNSUPPORTED ? replay_goal(model->network, query) : NULL;
}

static void replay_file(Model *model, const TraceFile *file)
{
    const Expr *goal = file->query ? read_goal(model, file->query) : NULL;
    g_autoptr(BoundTrace) bound = trace_file_bind(file, model->network);
    goal = bound->mismatch ? NULL : goal;
    g_autoptr(Replay) replay = replay_new(model->network, bound->trace, goal, NULL);
    g_autoptr(Explanation) explanation =
        goal && !replay->failure && !replay->fault.check
            ? explanation_of_goal(model->network, replay->state, goal)
            : explanation_new("");
    g_free(trace_to_text(model->network, bound->trace));
    Cover cover = {{"model", file->query, NULL}, "replayed", true, explanation};
    g_free(trace_to_html(model->network, bound->trace, &cover));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GBytes) bytes = g_bytes_new(data, size);
    g_autoptr(GError) error = NULL;
    g_autoptr(TraceFile) file = trace_file_read("trace", bytes, &error);
    g_assert((file == NULL) == (error != NULL));
    const char *path = g_getenv("FUZZ_MODEL");
    g_autoptr(GBytes) text = file ? source_read_bytes(path, NULL) : NULL;
    g_autoptr(Model) model = text ? model_read(path, text, g_getenv("FUZZ_FORMAT"),
                                               (const char *const *)file->settings, NULL)
                                  : NULL;
    if (model)
        replay_file(model, file);
    return 0;
}
