#include "models/dve/variables.h"

#include "models/dve/parse.h"
#include "models/syntax/names.h"
#include "models/syntax/parts.h"

/* The value of the setting for this constant, or NULL. A local is `P->N`, or `P.N`, which needs no
 * quotes in a shell. */
static const Source *take_setting(Model *model, const char *owner, const Node *name,
                                  const char *full_name)
{
    g_autofree char *dotted = owner ? g_strconcat(owner, ".", name->text, NULL) : NULL;
    for (uint32_t i = 0; i < model->setting_count; i++) {
        Setting *setting = &model->settings[i];
        if (g_str_equal(setting->name, full_name) || g_strcmp0(setting->name, dotted) == 0) {
            setting->is_used = true;
            return source_new(model->network->pool->arena, "--set", setting->value);
        }
    }
    return NULL;
}

/* Missing values are 0 and surplus ones are dropped. The caller frees the array. */
static int32_t *initial_values(Lowering *lowering, const Symbol *symbol, const Node *initialiser)
{
    int32_t *values = g_new0(int32_t, symbol->length);
    if (!initialiser)
        return values;
    if (symbol->is_array != (initialiser->kind == NODE_LIST)) {
        position_fail(initialiser->position, lowering->error, DOWSER_ERROR_INPUT,
                      symbol->is_array ? "array '%s' needs its values in braces"
                                       : "'%s' is not an array",
                      symbol->name);
        return values;
    }
    const Node *item = symbol->is_array ? list_first(initialiser) : initialiser;
    g_autofree char *what = g_strdup_printf("the value of '%s'", symbol->name);
    for (uint32_t i = 0; item && i < symbol->length; i++, item = item->next)
        values[i] = lower_constant(lowering, item, symbol->range, what);
    return values;
}

static const Symbol *add_constant(Lowering *lowering, Symbol symbol, const int32_t *values,
                                  Position position)
{
    ExprPool *pool = lowering->network->pool;
    if (!symbol.is_array)
        return symbol_of_value(lowering->network, symbol.name, expr_constant(pool, values[0]));
    if (pool->table->len + symbol.length > MAX_CELLS)
        position_fail(position, lowering->error, DOWSER_ERROR_INPUT,
                      "constant arrays hold more than the limit of %d integers", MAX_CELLS);
    symbol.name = arena_strdup(pool->arena, symbol.name);
    symbol.storage = STORAGE_TABLE;
    symbol.first = expr_pool_add_table(pool, values, symbol.length);
    return arena_copy(pool->arena, &symbol, sizeof symbol);
}

static const Symbol *add_variable(Lowering *lowering, Symbol model, const int32_t *values,
                                  Position position)
{
    const DveProcess *process = ((const DveScope *)lowering->scope)->current;
    const Symbol *symbol =
        parts_add_symbol(lowering, model, process ? process->number : NO_PROCESS, position);
    for (uint32_t i = 0; symbol && i < symbol->length; i++)
        lowering->network->cells[symbol->first + i].initial = values[i];
    return symbol;
}

static void declare(Lowering *lowering, Model *model, const char *owner, const Node *declaration,
                    const Node *declarator)
{
    const DveScope *scope = model->scope;
    const Node *name = declarator->parts[0];
    const Node *size = declarator->parts[1];
    const Node *initialiser = declarator->parts[2];
    bool is_constant = declaration->kind == DVE_CONSTANTS;
    g_autofree char *full_name =
        owner ? g_strconcat(owner, "->", name->text, NULL) : g_strdup(name->text);
    Symbol symbol = {
        .kind = SYMBOL_VARIABLE,
        .name = full_name,
        .range = dve_type_range(declaration->parts[0]),
        .length = size ? lower_constant(lowering, size, (Interval){1, MAX_CELLS}, "the size") : 1,
        .is_array = size != NULL};
    const Source *setting = is_constant ? take_setting(model, owner, name, full_name) : NULL;
    if (setting && symbol.is_array)
        position_fail(name->position, lowering->error, DOWSER_ERROR_USAGE,
                      "--set cannot override an array");
    else if (setting)
        initialiser =
            dve_parse(model->network->pool->arena, DVE_EXPRESSION, setting, lowering->error);
    g_autofree int32_t *values = initial_values(lowering, &symbol, initialiser);
    const Symbol *declared =
        (is_constant ? add_constant : add_variable)(lowering, symbol, values, name->position);
    if (declared)
        names_declare(owner ? scope->current->locals : scope->globals, name, declared, "variable",
                      lowering->error);
}

void dve_declare_variables(Lowering *lowering, Model *model, const char *owner,
                           const Node *declaration)
{
    for (const Node *item = list_first(declaration->parts[1]); item && lowering_ok(lowering);
         item = item->next)
        declare(lowering, model, owner, declaration, item);
}
