/* Fuzzes the reader that FUZZ_FORMAT names. An input is a model, and then perhaps a line "%%" and a
 * query file of any kind, whose formulas are also read as hints. */
#include "models/format.h"
#include "models/model.h"
#include "models/query.h"
#include "tests/fuzz/target.h"

#include <string.h>

#define SEPARATOR "\n%%\n"

/* Whatever is refused must come with a diagnostic. */
static void check_outcome(const void *result, GError **error)
{
    g_assert((result == NULL) == (*error != NULL));
    g_assert(result || strstr((*error)->message, "error: "));
    g_clear_error(error);
}

static void read_formulas(Model *model, const GPtrArray *formulas)
{
    GError *error = NULL;
    for (uint32_t i = 0; i < formulas->len; i++) {
        const Query *query = query_read(model, formulas->pdata[i], &error);
        check_outcome(query, &error);
        if (!query)
            check_outcome(query_read_hint(model, formulas->pdata[i], &error), &error);
    }
}

static void read_query_file(Model *model, GBytes *bytes)
{
    GError *error = NULL;
    g_autoptr(GPtrArray) formulas = query_file_read(model, "queries", bytes, 0, &error);
    check_outcome(formulas, &error);
    if (formulas)
        read_formulas(model, formulas);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const uint8_t *separator = memmem(data, size, SEPARATOR, strlen(SEPARATOR));
    size_t model_size = separator ? (size_t)(separator - data) : size;
    size_t queries_start = separator ? model_size + strlen(SEPARATOR) : size;
    g_autoptr(GBytes) text = g_bytes_new(data, model_size);
    g_autoptr(GBytes) queries = g_bytes_new(data + queries_start, size - queries_start);

    /* Guessing the format compiles patterns, which is slower than reading, so it is done rarely. */
    bool guesses = g_bytes_hash(text) % 64 == 0;
    GError *error = NULL;
    g_autoptr(Model) model =
        model_read("model", text, guesses ? NULL : g_getenv("FUZZ_FORMAT"), NULL, &error);
    check_outcome(model, &error);
    if (model) {
        read_formulas(model, model->formulas);
        read_query_file(model, queries);
    }
    return 0;
}
