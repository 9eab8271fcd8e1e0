#include "search/timed/zone_renamer.h"

#include "base/disjoint.h"
#include "models/steps/prices.h"
#include "models/steps/words.h"

enum {
    PRICE_OF_PLACE = 10,
};

ZoneRenamer *zone_renamer_new(const TimedRules *rules, Renamer *renamer)
{
    uint32_t clock_count = rules->network->clock_count + 1;
    ZoneRenamer *zones = g_new(ZoneRenamer, 1);
    *zones = (ZoneRenamer){
        .renamer = renamer,
        .frame = frame_new(rules),
        .state = g_new(Word, rules->layout->word_count),
        .framed = g_new0(Word, rules->layout->word_count),
        .ages = g_new0(int32_t, clock_count),
        .sources = disjoint_new(clock_count),
        .key = g_array_new(FALSE, TRUE, sizeof(Word)),
    };
    return zones;
}

void zone_renamer_free(ZoneRenamer *zones)
{
    renamer_free(zones->renamer);
    frame_free(zones->frame);
    g_free(zones->state);
    g_free(zones->framed);
    g_free(zones->ages);
    g_free(zones->sources);
    g_array_unref(zones->key);
    g_free(zones);
}

static bool rename_state(ZoneRenamer *zones, const Frame *frame, const Visit *visit)
{
    state_copy(zones->state, visit->state, frame->rules->layout->word_count);
    key_find_ages(frame, visit->key, zones->ages);
    bool has_renamed = renamer_rename(zones->renamer, zones->state, zones->ages);
    for (uint32_t place = 1; place < frame->shape.size; place++)
        zones->ages[frame->shape.ceilings[place].clock] = 0;
    zones->work += key_rename_price(frame);
    return has_renamed;
}

/* The analysis of ceilings need not treat equivalent states alike, and a key means nothing under
 * other ceilings. Keeping a state as it is does no harm. */
static bool find_frame(ZoneRenamer *zones, const Frame *frame)
{
    uint64_t looks = frame_move(zones->frame, zones->framed, zones->state);
    state_copy(zones->framed, zones->state, frame->rules->layout->word_count);
    renamer_clock_sources(zones->renamer, zones->sources);
    zones->work += PRICE_OF_PROCESS * looks + (uint64_t)PRICE_OF_PLACE * frame->shape.size;
    return frame_is_renaming(zones->frame, frame, zones->sources);
}

const Frame *zone_renamer_rename(ZoneRenamer *zones, const Frame *frame, Visit *visit)
{
    zones->has_renamed =
        frame->cut_count == 0 && rename_state(zones, frame, visit) && find_frame(zones, frame);
    if (!zones->has_renamed)
        return frame;
    g_array_set_size(zones->key,
                     MAX(zones->key->len, (visit->key.size + WIDEST_VECTOR) / sizeof(Word)));
    visit->state = zones->state;
    visit->key = key_rename(zones->frame, frame, zones->sources, visit->key, zones->key->data);
    zones->work += key_rename_price(frame);
    return zones->frame;
}
