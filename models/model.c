#include "models/model.h"

#include "models/format.h"
#include "models/query_text.h"

#include <string.h>

size_t setting_name_length(const char *text)
{
    return query_text_find((Position){&(Source){.text = text}, 0, strlen(text)}, '=');
}

static bool add_setting(Model *model, const char *text, GError **error)
{
    Arena *arena = model->network->pool->arena;
    size_t length = setting_name_length(text);
    const char *name = g_strstrip(arena_strndup(arena, text, length));
    const char *value = g_strstrip(arena_strdup(arena, text + length + (text[length] == '=')));
    if (!*name || !*value) {
        g_set_error(error, DOWSER_ERROR, DOWSER_ERROR_USAGE,
                    "error: --set takes NAME=VALUE, not '%s'", text);
        return false;
    }
    for (uint32_t i = 0; i < model->setting_count; i++)
        if (g_str_equal(model->settings[i].name, name)) {
            g_set_error(error, DOWSER_ERROR, DOWSER_ERROR_USAGE, "error: --set names '%s' twice",
                        name);
            return false;
        }
    model->settings[model->setting_count++] = (Setting){name, value, .suggestion.typed = name};
    return true;
}

static bool add_settings(Model *model, const char *const *settings, GError **error)
{
    guint count = settings ? g_strv_length((char **)settings) : 0;
    model->settings = ARENA_NEW(model->network->pool->arena, Setting, count);
    for (guint i = 0; i < count; i++)
        if (!add_setting(model, settings[i], error))
            return false;
    return true;
}

bool setting_claim(Model *model, Setting *setting, const char *constant)
{
    suggestion_consider(&setting->suggestion, constant);
    if (setting->suggestion.best == constant)
        setting->suggestion.best = arena_strdup(model->network->pool->arena, constant);
    bool is_claimed = g_str_equal(setting->name, constant);
    setting->is_used |= is_claimed;
    return is_claimed;
}

static bool settings_were_used(const Model *model, const char *name, GError **error)
{
    for (uint32_t i = 0; i < model->setting_count; i++)
        if (!model->settings[i].is_used) {
            g_autofree char *advice = suggestion_text(&model->settings[i].suggestion);
            g_set_error(error, DOWSER_ERROR, DOWSER_ERROR_USAGE,
                        "%s: error: --set names '%s', which is no constant of this model%s", name,
                        model->settings[i].name, advice);
            return false;
        }
    return true;
}

Model *model_read(const char *name, GBytes *bytes, const char *format, const char *const *settings,
                  GError **error)
{
    const Reader *reader =
        format ? format_by_name(format, error) : format_by_content(name, bytes, error);
    if (!reader)
        return NULL;
    g_autoptr(Model) model = g_new(Model, 1);
    *model = (Model){.reader = reader,
                     .network = network_new(),
                     .formulas = g_ptr_array_new(),
                     .warnings = g_ptr_array_new_with_free_func(g_free)};
    GError *cause = NULL; /* readers rely on having one, and `error` may be NULL */
    if (!add_settings(model, settings, &cause) || !reader->read(model, name, bytes, &cause) ||
        !settings_were_used(model, name, &cause)) {
        g_propagate_error(error, cause);
        return NULL;
    }
    network_finish(model->network);
    return g_steal_pointer(&model);
}

void model_free(Model *model)
{
    if (model->scope)
        model->reader->free_scope(model->scope);
    network_free(model->network);
    g_ptr_array_unref(model->formulas);
    g_ptr_array_unref(model->warnings);
    g_free(model);
}
