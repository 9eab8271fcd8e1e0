#include "models/steps/native/native.h"

#include "models/steps/instruction.h"
#include "models/steps/native/errand.h"
#include "models/steps/native/expansion.h"
#include "models/steps/native/translation.h"

#include <dlfcn.h>

/* A compiler starts once bytecode has cost a fraction of what compiling will. Past the limit it
 * would need too much memory, and the code would not fit in the processor's caches. */
enum {
    WORK_BEFORE_EXPANSION = 6000000,
    WORK_FOR_EACH_PART = 12000,
    ROUTINE_RELUCTANCE = 5, /* single routines gain less */
    MAX_PARTS = 50000,
    SHORTEST_NATIVE_ROUTINE = 8, /* instructions */
};

/* One library, and what its users have spent for lack of it. */
typedef struct {
    Errand *errand;
    _Atomic uint64_t spent;
    uint64_t patience;
} Product;

struct Native {
    const Rules *rules;
    uint64_t parts; /* instructions and edges */
    Expansion survey;
    GArray *table; /* a copy, because the network's own moves as its pool grows */
    Product for_routines, for_expansion;
    NativeRoutine **routines;
    NativeExpansion *expansion;
};

static ErrandJob build_routines, build_expansion;

Native *native_new(const Rules *rules)
{
    Native *native = g_new0(Native, 1);
    native->rules = rules;
    native->parts = (uint64_t)rules->program->code->len + rules->network->edge_count;
    if (native->parts <= MAX_PARTS && !rules->tokens)
        native->survey = expansion_survey(rules);
    native->table = g_array_copy(rules->network->pool->table);
    native->for_expansion.errand = errand_new(build_expansion, native);
    native->for_expansion.patience = WORK_BEFORE_EXPANSION + native->parts * WORK_FOR_EACH_PART;
    native->for_routines.errand = errand_new(build_routines, native);
    native->for_routines.patience = ROUTINE_RELUCTANCE * native->for_expansion.patience;
    return native;
}

void native_free(Native *native)
{
    errand_free(native->for_routines.errand);
    errand_free(native->for_expansion.errand);
    g_array_unref(native->table);
    g_free(native->routines);
    g_free(native);
}

const int32_t *native_table(const Native *native)
{
    return (const int32_t *)(void *)native->table->data;
}

Expansion native_survey(const Native *native)
{
    return native->survey;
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

static bool build_routines(Errand *errand, void *data)
{
    Native *native = data;
    const Program *program = native->rules->program;
    g_autoptr(GArray) routines = long_routines(program);
    if (routines->len == 0)
        return false;
    g_autoptr(GString) source = g_string_new(NULL);
    translate_program(source, program, true);
    export_routines(source, routines);
    void *library = errand_build(errand, source);
    NativeRoutine *const *exported = library ? dlsym(library, "routines") : NULL;
    if (!exported)
        return false;
    native->routines = g_new0(NativeRoutine *, program->code->len);
    for (uint32_t i = 0; i < routines->len; i++)
        native->routines[g_array_index(routines, Routine, i)] = exported[i];
    return true;
}

static bool build_expansion(Errand *errand, void *data)
{
    Native *native = data;
    g_autoptr(GString) source = g_string_new(NULL);
    translate_program(source, native->rules->program, false);
    translate_expansion(source, native->rules);
    void *library = errand_build(errand, source);
    native->expansion = library ? (NativeExpansion *)dlsym(library, "expand") : NULL;
    return native->expansion;
}

static bool is_ready(const Native *native, Product *product, uint64_t spent, const Budget *budget)
{
    if (errand_has_ended(product->errand))
        return errand_is_done(product->errand);
    if (native->parts <= MAX_PARTS &&
        atomic_fetch_add(&product->spent, spent) + spent >= product->patience &&
        errand_claim(product->errand))
        errand_start(product->errand, native->parts, budget);
    return false;
}

NativeRoutine *const *native_poll_routines(Native *native, uint64_t instructions,
                                           const Budget *budget)
{
    return is_ready(native, &native->for_routines, instructions, budget) ? native->routines : NULL;
}

NativeExpansion *native_poll_expansion(Native *native, uint64_t work, const Budget *budget)
{
    return is_ready(native, &native->for_expansion, work, budget) ? native->expansion : NULL;
}

bool native_expansion_is_pending(const Native *native)
{
    return native->survey.exists && !errand_has_ended(native->for_expansion.errand);
}

static bool compile_at_once(Errand *errand)
{
    if (errand_claim(errand))
        errand_run(errand);
    return errand_is_done(errand);
}

bool native_compile(Native *native)
{
    bool has_routines = compile_at_once(native->for_routines.errand);
    return (native->survey.exists && compile_at_once(native->for_expansion.errand)) || has_routines;
}
