#include "models/steps/native/native.h"

#include "models/steps/instruction.h"
#include "models/steps/native/expansion.h"
#include "models/steps/native/toolchain.h"
#include "models/steps/native/translation.h"

#include <dlfcn.h>
#include <stdatomic.h>

/* A compiler starts once the run has taken a fraction of the time that it will need. Past the limit
 * it would need too much memory, and the code would not fit in the processor's caches. */
enum {
    PATIENCE_FOR_EXPANSION = 10000, /* microseconds */
    PATIENCE_FOR_STEPS = 250000,    /* single routines gain less */
    PATIENCE_FOR_EACH_PART = 20,
    MAX_PARTS = 50000,
    COMPILER_BYTES = 48 << 20,
    BYTES_FOR_EACH_PART = 32 << 10,
    SHORTEST_NATIVE_ROUTINE = 8, /* instructions */
};

struct Native {
    const Rules *rules;
    int64_t start;
    int64_t parts; /* instructions and edges */
    atomic_bool has_started, is_ready;
    NativeUse use;
    GThread *thread;
    Toolchain *toolchain;
    void *library;
    GArray *table; /* a copy, because the network's own moves as its pool grows */
    NativeCode code;
};

Native *native_new(const Rules *rules)
{
    Native *native = g_new0(Native, 1);
    native->rules = rules;
    native->start = g_get_monotonic_time();
    native->parts = (int64_t)rules->program->code->len + rules->network->edge_count;
    native->toolchain = toolchain_new();
    native->table = g_array_copy(rules->network->pool->table);
    return native;
}

void native_free(Native *native)
{
    toolchain_cancel(native->toolchain);
    if (native->thread)
        g_thread_join(native->thread);
    if (native->library)
        dlclose(native->library);
    toolchain_free(native->toolchain);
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

static NativeRoutine **import_routines(const Native *native, const GArray *routines)
{
    NativeRoutine *const *exported = dlsym(native->library, "routines");
    if (!exported || routines->len == 0)
        return NULL;
    NativeRoutine **by_routine = g_new0(NativeRoutine *, native->rules->program->code->len);
    for (uint32_t i = 0; i < routines->len; i++)
        by_routine[g_array_index(routines, Routine, i)] = exported[i];
    return by_routine;
}

static void *build(void *data)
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
        return NULL;
    export_routines(source, routines);
    native->library = toolchain_build(native->toolchain, source);
    if (!native->library)
        return NULL;
    native->code = (NativeCode){
        import_routines(native, routines), (NativeExpansion *)dlsym(native->library, "expand"),
        (const int32_t *)(void *)native->table->data, expansion.most_successors};
    native->is_ready = true;
    return NULL;
}

static bool is_due(const Native *native, NativeUse use)
{
    int64_t patience = use == NATIVE_FOR_STEPS ? PATIENCE_FOR_STEPS : PATIENCE_FOR_EXPANSION;
    return native->parts <= MAX_PARTS && g_get_monotonic_time() - native->start >=
                                             patience + native->parts * PATIENCE_FOR_EACH_PART;
}

/* In a container the compiler's memory counts with ours, and the search grows while it runs. */
static bool has_room(const Native *native, const Budget *budget)
{
    uint64_t needed = COMPILER_BYTES + (uint64_t)native->parts * BYTES_FOR_EACH_PART;
    return !budget || budget_peak_memory() + needed <= budget->memory_limit;
}

const NativeCode *native_poll(Native *native, NativeUse use, const Budget *budget)
{
    if (native->is_ready)
        return &native->code;
    if (!native->has_started && is_due(native, use) &&
        !atomic_exchange(&native->has_started, true) && has_room(native, budget)) {
        native->use = use;
        native->thread = g_thread_try_new("compiler", build, native, NULL);
    }
    return NULL;
}

bool native_compile(Native *native, NativeUse use)
{
    if (!atomic_exchange(&native->has_started, true)) {
        native->use = use;
        build(native);
    }
    return native->is_ready;
}
