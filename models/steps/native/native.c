#include "models/steps/native/native.h"

#include "models/steps/instruction.h"
#include "models/steps/native/errand.h"
#include "models/steps/native/expansion.h"
#include "models/steps/native/translation.h"

#include <dlfcn.h>

/* A compiler starts once the run has taken a fraction of the time that it will need. Past the limit
 * it would need too much memory, and the code would not fit in the processor's caches. */
enum {
    PATIENCE_FOR_EXPANSION = 10000, /* microseconds */
    PATIENCE_FOR_STEPS = 2000000,   /* single routines gain less */
    PATIENCE_FOR_EACH_PART = 20,
    MAX_PARTS = 50000,
    SHORTEST_NATIVE_ROUTINE = 8, /* instructions */
};

struct Native {
    const Rules *rules;
    int64_t start;
    int64_t parts; /* instructions and edges */
    NativeUse use;
    Errand *errand;
    GArray *table; /* a copy, because the network's own moves as its pool grows */
    NativeCode code;
};

static ErrandJob build;

Native *native_new(const Rules *rules)
{
    Native *native = g_new0(Native, 1);
    native->rules = rules;
    native->start = g_get_monotonic_time();
    native->parts = (int64_t)rules->program->code->len + rules->network->edge_count;
    native->errand = errand_new(build, native);
    native->table = g_array_copy(rules->network->pool->table);
    return native;
}

void native_free(Native *native)
{
    errand_free(native->errand);
    g_array_unref(native->table);
    g_free(native->code.routines);
    g_free(native);
}

/* The routines that gain from a call into machine code. */
static GArray *long_routines(const Program *program)
{
    GArray *routines = g_array_new(FALSE, FALSE, sizeof(Routine));
    for (uint32_t i = 0; i < program->starts->len; i++) {
        Routine routine = g_array_index(program->starts, Routine, i);
        if (program_routine_end(program, i) - routine >= SHORTEST_NATIVE_ROUTINE)
            g_array_append_val(routines, routine);
    }
    return routines;
}

static void export_routines(GString *source, const GArray *routines)
{
    g_string_append(source, "uint64_t (*const routines[])(Word *, const Context *) = {\n");
    for (uint32_t i = 0; i < routines->len; i++)
        g_string_append_printf(source, "r%u,\n", g_array_index(routines, Routine, i));
    g_string_append(source, "0};\n");
}

static NativeRoutine **import_routines(const Native *native, void *library, const GArray *routines)
{
    NativeRoutine *const *exported = dlsym(library, "routines");
    if (!exported || routines->len == 0)
        return NULL;
    NativeRoutine **by_routine = g_new0(NativeRoutine *, native->rules->program->code->len);
    for (uint32_t i = 0; i < routines->len; i++)
        by_routine[g_array_index(routines, Routine, i)] = exported[i];
    return by_routine;
}

static bool build(Errand *errand, void *data)
{
    Native *native = data;
    const Rules *rules = native->rules;
    g_autoptr(GString) source = g_string_new(NULL);
    translate_program(source, rules->program);
    Expansion expansion = {0};
    if (native->use == NATIVE_FOR_EXPANSION)
        expansion = translate_expansion(source, rules);
    g_autoptr(GArray) routines = long_routines(rules->program);
    if (expansion.is_total)
        g_array_set_size(routines, 0);
    if (!expansion.exists && routines->len == 0)
        return false;
    export_routines(source, routines);
    void *library = errand_build(errand, source);
    if (!library)
        return false;
    native->code = (NativeCode){
        import_routines(native, library, routines), (NativeExpansion *)dlsym(library, "expand"),
        (const int32_t *)(void *)native->table->data, expansion.most_successors};
    return true;
}

static bool is_due(const Native *native, NativeUse use)
{
    int64_t patience = use == NATIVE_FOR_STEPS ? PATIENCE_FOR_STEPS : PATIENCE_FOR_EXPANSION;
    return native->parts <= MAX_PARTS && g_get_monotonic_time() - native->start >=
                                             patience + native->parts * PATIENCE_FOR_EACH_PART;
}

const NativeCode *native_poll(Native *native, NativeUse use, const Budget *budget)
{
    if (errand_is_done(native->errand))
        return &native->code;
    if (is_due(native, use) && errand_claim(native->errand)) {
        native->use = use;
        errand_start(native->errand, (uint64_t)native->parts, budget);
    }
    return NULL;
}

bool native_is_pending(const Native *native)
{
    return native->parts <= MAX_PARTS && !errand_has_ended(native->errand);
}

bool native_compile(Native *native, NativeUse use)
{
    if (errand_claim(native->errand)) {
        native->use = use;
        errand_run(native->errand);
    }
    return errand_is_done(native->errand);
}
