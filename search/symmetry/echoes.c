#include "search/symmetry/echoes.h"

#include "base/disjoint.h"
#include "search/symmetry/inside.h"
#include "search/symmetry/sheet.h"

enum {
    PRICE_OF_POINT = 2,
    PRICE_OF_ENTRY = 4,
    PRICE_OF_STEP = 8,
};

struct Echoes {
    const Action *action;
    Sheet sheet;
    bool *keeps_state; /* by generator */
    uint32_t *images;  /* by place in the zone; each is its own between calls */
    uint64_t work;
};

Echoes *echoes_new(const Search *search)
{
    if (!symmetry_applies(search->symmetry, search->network, search->goal))
        return NULL;
    const Action *action = search->symmetry->action;
    Echoes *echoes = g_new(Echoes, 1);
    *echoes =
        (Echoes){action, sheet_make(action, search->layout), g_new(bool, action->generator_count),
                 .images = disjoint_new(search->network->clock_count + 1)};
    return echoes;
}

void echoes_free(Echoes *echoes)
{
    sheet_release(&echoes->sheet);
    g_free(echoes->keeps_state);
    g_free(echoes->images);
    g_free(echoes);
}

static uint32_t place_of(const Action *action, const uint32_t *places, uint32_t point)
{
    return places[action->clocks[point - action_first_clock(action)]];
}

/* Whether the row and the column of a place are those of its image. */
static bool keeps_place(Echoes *echoes, const Dbm *zone, uint32_t place)
{
    const uint32_t *images = echoes->images;
    echoes->work += (uint64_t)PRICE_OF_ENTRY * zone->size;
    for (uint32_t other = 0; other < zone->size; other++)
        if (dbm_at(zone, place, other) != dbm_at(zone, images[place], images[other]) ||
            dbm_at(zone, other, place) != dbm_at(zone, images[other], images[place]))
            return false;
    return true;
}

/* `clocks` is the part of a generator that moves them. An inactive clock is at place 0. */
static bool keeps_zone(Echoes *echoes, Permutation clocks, const Dbm *zone, const uint32_t *places)
{
    const Action *action = echoes->action;
    bool keeps = true;
    for (uint32_t i = 0; i < clocks.count && keeps; i++) {
        uint32_t place = place_of(action, places, clocks.mappings[i].point);
        uint32_t image = place_of(action, places, clocks.mappings[i].image);
        keeps = (place == 0) == (image == 0);
        echoes->images[place] = keeps ? image : place;
    }
    for (uint32_t i = 0; i < clocks.count && keeps; i++) {
        uint32_t place = place_of(action, places, clocks.mappings[i].point);
        keeps = place == 0 || keeps_place(echoes, zone, place);
    }
    for (uint32_t i = 0; i < clocks.count; i++) {
        uint32_t place = place_of(action, places, clocks.mappings[i].point);
        echoes->images[place] = place;
    }
    return keeps;
}

static bool keeps_state(Echoes *echoes, Permutation rest, const Dbm *zone, const uint32_t *places)
{
    const Content *contents = echoes->sheet.contents;
    uint32_t first_clock = action_first_clock(echoes->action);
    for (; rest.count > 0 && rest.mappings->point < first_clock; rest.mappings++, rest.count--) {
        echoes->work += PRICE_OF_POINT;
        if (contents[rest.mappings->point].value != contents[rest.mappings->image].value)
            return false;
    }
    return keeps_zone(echoes, rest, zone, places);
}

bool echoes_enter(Echoes *echoes, const Word *state, const Dbm *zone, const uint32_t *places)
{
    echoes->work += sheet_read(&echoes->sheet, state);
    bool has_any = false;
    for (uint32_t g = 0; g < echoes->action->generator_count; g++) {
        echoes->keeps_state[g] = keeps_state(echoes, echoes->action->on_points[g], zone, places);
        has_any |= echoes->keeps_state[g];
    }
    return has_any;
}

static bool delays_a_move(const Action *action, uint32_t generator, const Step *step)
{
    for (uint32_t i = 0; i < step->move_count; i++) {
        uint32_t edge = action->first_twins[step->moves[i].edge];
        if (permutation_image(action->on_edges[generator], edge) > edge)
            return true;
    }
    return false;
}

bool echoes_include(Echoes *echoes, const Step *step)
{
    const Action *action = echoes->action;
    for (uint32_t i = 0; i < step->move_count; i++) {
        const GArray *generators = action->advancers[action->first_twins[step->moves[i].edge]];
        for (uint32_t k = 0; generators && k < generators->len; k++) {
            uint32_t generator = g_array_index(generators, uint32_t, k);
            echoes->work += PRICE_OF_STEP;
            if (echoes->keeps_state[generator] &&
                (step->move_count == 1 || !delays_a_move(action, generator, step)))
                return true;
        }
    }
    return false;
}

uint64_t echoes_work(const Echoes *echoes)
{
    return echoes->work;
}
