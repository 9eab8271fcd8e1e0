#include "search/symmetry/painter.h"

#include "base/disjoint.h"
#include "models/access.h"

enum {
    MAX_ARCS = 1 << 22,
    PRICE_OF_CELL = 20,
    PRICE_OF_ORIGIN = 100,
    PRICE_OF_BOUNDING = 20, /* for each node */
};

typedef struct {
    Sort sort;
    int32_t value;
} Origin;

static int compare_origins(const void *left, const void *right)
{
    const Origin *a = left;
    const Origin *b = right;
    if (a->sort != b->sort)
        return a->sort < b->sort ? -1 : 1;
    return (a->value > b->value) - (a->value < b->value);
}

Sort painter_leader(Painter *painter, Sort sort)
{
    return disjoint_find((Sort *)painter->leaders->data, sort);
}

static Sort cell_sort(const Network *network, uint32_t cell)
{
    bool is_counted = network->net || network->cells[cell].kind == CELL_LOCATION;
    return is_counted ? SORT_NUMBER : cell + 1;
}

static void share_temps(Access access, void *data)
{
    Painter *painter = data;
    for (uint32_t at = access.first; access.storage == STORAGE_TEMP && at <= access.last; at++)
        painter->temp_sorts[at] = painter->network->cell_count + 1 + at;
}

Painter *painter_new(const Network *network, Meter *meter)
{
    meter_count(meter, (uint64_t)PRICE_OF_CELL * network->cell_count, 0);
    Painter *painter = g_new(Painter, 1);
    *painter = (Painter){
        .network = network,
        .meter = meter,
        .lens = lens_new(network),
        .scheduler = scheduler_new(network, meter),
        .is_pinned = order_sensitive_receivers(network, meter),
        .leaders = g_array_new(FALSE, FALSE, sizeof(Sort)),
        .temp_sorts = g_new(Sort, network->pool->temp_count),
        .first_local = 1 + network->cell_count + network->pool->temp_count,
        .origins = g_array_new(FALSE, FALSE, sizeof(Origin)),
        .blocks = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
        .tables =
            g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL),
    };
    while (painter->next_sort < painter->first_local)
        painter_new_sort(painter);
    for (uint32_t c = 0; c < network->cell_count; c++)
        paint_value(painter, cell_sort(network, c), network->cells[c].initial);
    return painter;
}

void painter_free(Painter *painter)
{
    lens_free(painter->lens);
    scheduler_free(painter->scheduler);
    g_free(painter->is_pinned);
    g_array_unref(painter->leaders);
    g_free(painter->temp_sorts);
    g_array_unref(painter->origins);
    g_array_unref(painter->blocks);
    g_hash_table_unref(painter->tables);
    g_free(painter);
}

/* Leaves those of the sorts that are not numbers, in order. */
static void settle_origins(Painter *painter)
{
    Origin *origins = (Origin *)painter->origins->data;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < painter->origins->len; i++) {
        origins[kept] = (Origin){painter_leader(painter, origins[i].sort), origins[i].value};
        kept += origins[kept].sort != SORT_NUMBER;
    }
    meter_count(painter->meter, (uint64_t)PRICE_OF_ORIGIN * kept, 0);
    g_array_sort(g_array_set_size(painter->origins, kept), compare_origins);
}

void painter_start_pass(Painter *painter, Picture *picture)
{
    const Network *network = painter->network;
    painter->picture = picture;
    if (picture)
        settle_origins(painter);
    painter->next_sort = painter->first_local;
    for (uint32_t temp = 0; temp < network->pool->temp_count; temp++)
        painter->temp_sorts[temp] = SORT_NUMBER;
    for (uint32_t e = 0; e < network->edge_count; e++)
        if (network->edges[e].prepare)
            expr_visit_accesses(network->edges[e].prepare, share_temps, painter);
}

bool painter_goes_on(Painter *painter)
{
    painter->has_given_up |= budget_spent(painter->meter->budget) ||
                             painter->origins->len > MAX_ARCS ||
                             (painter->picture && painter->picture->arc_count > MAX_ARCS);
    return !painter->has_given_up;
}

void painter_open_scope(Painter *painter)
{
    painter->scope_start = painter->next_sort;
}

Sort painter_new_sort(Painter *painter)
{
    if (painter->next_sort == painter->leaders->len)
        g_array_append_val(painter->leaders, painter->next_sort);
    return painter->next_sort++;
}

Sort painter_unite(Painter *painter, Sort left, Sort right)
{
    left = painter_leader(painter, left);
    right = painter_leader(painter, right);
    g_array_index(painter->leaders, Sort, MAX(left, right)) = MIN(left, right);
    return MIN(left, right);
}

Interval painter_bound(Painter *painter, const Expr *expr)
{
    meter_count(painter->meter, (uint64_t)PRICE_OF_BOUNDING * expr->size, 0);
    return interval_meet(lens_values(painter->lens, expr), expr->range);
}

bool painter_has_used_temp(const Painter *painter, uint32_t temp)
{
    Sort sort = painter->temp_sorts[temp];
    return sort >= painter->scope_start || (sort != SORT_NUMBER && sort < painter->first_local);
}

Sort painter_sort_at(Painter *painter, Storage storage, uint32_t address)
{
    if (storage == STORAGE_CELL)
        return cell_sort(painter->network, address);
    if (!painter_has_used_temp(painter, address))
        painter->temp_sorts[address] = painter_new_sort(painter);
    return painter->temp_sorts[address];
}

bool painter_knows_value(Painter *painter, Sort sort, int32_t value)
{
    Origin origin = {painter_leader(painter, sort), value};
    return origin.sort == SORT_NUMBER ||
           g_array_binary_search(painter->origins, &origin, compare_origins, NULL);
}

Vertex paint_value(Painter *painter, Sort sort, int32_t number)
{
    Picture *picture = painter->picture;
    sort = painter_leader(painter, sort);
    if (!picture && sort != SORT_NUMBER)
        g_array_append_vals(painter->origins, &(Origin){sort, number}, 1);
    if (sort == SORT_NUMBER)
        return picture_vertex(picture, (Label){VERTEX_NUMBER, .traits = {number}}, NULL, 0);
    Vertex kind = picture_vertex(picture, (Label){VERTEX_SORT, .name = (int32_t)sort}, NULL, 0);
    return picture_vertex(picture, (Label){VERTEX_VALUE, .name = number}, &kind, 1);
}

Vertex paint_cell(Painter *painter, G_GNUC_UNUSED Sort sort, int32_t number)
{
    const Network *network = painter->network;
    int32_t initial = network->cells[number].initial;
    Sort own = painter_leader(painter, cell_sort(network, (uint32_t)number));
    if (own != SORT_NUMBER) {
        Vertex value = paint_value(painter, own, initial);
        return picture_vertex(painter->picture, (Label){VERTEX_CELL, .name = number}, &value, 1);
    }
    Label label = {VERTEX_CELL, {initial}, number};
    int32_t process = cell_process(network, (uint32_t)number);
    if (process != NO_PROCESS) {
        label.traits[1] = painter->is_pinned[process] ? process + 1 : -1;
        label.traits[2] = network->processes[process].priority;
    }
    return picture_vertex(painter->picture, label, NULL, 0);
}

Vertex paint_temp(Painter *painter, G_GNUC_UNUSED Sort sort, int32_t number)
{
    return picture_vertex(painter->picture, (Label){VERTEX_TEMP, .traits = {number}}, NULL, 0);
}

Vertex paint_clock(Painter *painter, G_GNUC_UNUSED Sort sort, int32_t number)
{
    Label label = {VERTEX_CLOCK, {number == ZERO_CLOCK}, number};
    return picture_vertex(painter->picture, label, NULL, 0);
}

Vertex paint_channel(Painter *painter, G_GNUC_UNUSED Sort sort, int32_t number)
{
    const Channel *channel = &painter->network->channels[number];
    Label label = {
        VERTEX_CHANNEL, {channel->is_broadcast, channel->is_urgent, channel->priority}, number};
    return picture_vertex(painter->picture, label, NULL, 0);
}
