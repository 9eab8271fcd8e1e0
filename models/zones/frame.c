#include "models/zones/frame.h"

#include "base/hash.h"

#include <string.h>

Frame *frame_new(const TimedRules *rules)
{
    uint32_t clock_count = rules->network->clock_count + 1;
    Frame *frame = g_new0(Frame, 1);
    frame->rules = rules;
    frame->profiles = g_new(const Profile *, rules->network->process_count + 1);
    frame->shape.ceilings = g_new0(Ceiling, clock_count);
    frame->shape.rows = g_new0(uint32_t, clock_count);
    frame->places = g_new0(uint32_t, clock_count);
    frame->cuts = g_new(Cut, rules->ceilings->diagonals->count);
    frame->scratch = g_new(Ceiling, clock_count);
    return frame;
}

void frame_free(Frame *frame)
{
    g_free(frame->profiles);
    g_free(frame->shape.ceilings);
    g_free(frame->shape.rows);
    g_free(frame->places);
    g_free(frame->cuts);
    g_free(frame->scratch);
    g_free(frame);
}

/* Merges a list into `scratch`, which `places` indexes meanwhile, and returns the new size. */
static inline uint32_t merge(Frame *frame, CeilingList list, uint32_t size)
{
    for (const Ceiling *ceiling = list.items; list.count-- > 0; ceiling++) {
        uint32_t place = frame->places[ceiling->clock];
        if (place == 0) {
            frame->places[ceiling->clock] = size;
            frame->scratch[size++] = *ceiling;
        } else {
            Ceiling *known = &frame->scratch[place];
            known->lower = MAX(known->lower, ceiling->lower);
            known->upper = MAX(known->upper, ceiling->upper);
        }
    }
    return size;
}

static void place_clocks(Frame *frame, uint32_t size)
{
    Shape *shape = &frame->shape;
    uint32_t front = 1;
    uint32_t back = size;
    uint32_t row_count = 1;
    for (uint32_t i = 1; i < size; i++) {
        Ceiling ceiling = frame->scratch[i];
        bool has_column = ceiling.upper != NO_CEILING;
        back -= !has_column;
        uint32_t place = has_column ? front : back;
        front += has_column;
        shape->ceilings[place] = ceiling;
        frame->places[ceiling.clock] = place;
    }
    for (uint32_t place = 1; place < size; place++) {
        shape->rows[row_count] = place;
        row_count += shape->ceilings[place].lower != NO_CEILING;
    }
    shape->size = size;
    shape->row_count = row_count;
    shape->column_count = front;
}

static void place_cuts(Frame *frame)
{
    const Diagonals *diagonals = frame->rules->ceilings->diagonals;
    frame->cut_count = 0;
    for (uint32_t place = 1; place < frame->shape.size; place++) {
        uint32_t clock = frame->shape.ceilings[place].clock;
        if (clock == frame->rules->network->clock_count)
            continue;
        for (uint32_t i = diagonals->first[clock]; i < diagonals->first[clock + 1]; i++) {
            Cut cut = diagonals->cuts[i];
            if (frame->places[cut.right])
                frame->cuts[frame->cut_count++] =
                    (Cut){place, frame->places[cut.right], cut.first, cut.count};
        }
    }
}

static void lay_out(Frame *frame)
{
    const Ceilings *ceilings = frame->rules->ceilings;
    for (uint32_t place = 1; place < frame->shape.size; place++)
        frame->places[frame->shape.ceilings[place].clock] = 0;
    uint32_t size = merge(frame, ceilings->everywhere, 1);
    frame->code = 0;
    for (uint32_t i = 0; i < frame->profile_count; i++) {
        size = merge(frame, frame->profiles[i]->ceilings, size);
        frame->code += frame->profiles[i]->code;
    }
    place_clocks(frame, size);
    if (ceilings->diagonals->count > 0)
        place_cuts(frame);
}

void frame_set(Frame *frame, const Word *state)
{
    uint32_t count = 0;
    for (uint32_t p = 0; p < frame->rules->network->process_count; p++) {
        frame->profiles[count] = timed_rules_profile(frame->rules, p, state);
        count += frame->profiles[count] != NULL;
    }
    frame->profile_count = count;
    lay_out(frame);
}

/* Moves come mostly in rising order of process, so the search starts from the end. */
static void replace_profile(Frame *frame, uint32_t process, const Profile *profile)
{
    const Profile **profiles = frame->profiles;
    uint32_t end = frame->profile_count;
    while (end > 0 && profiles[end - 1]->process > process)
        end--;
    uint32_t start = end - (end > 0 && profiles[end - 1]->process == process);
    uint32_t new_end = start + (profile != NULL);
    if (new_end != end)
        memmove(profiles + new_end, profiles + end,
                (frame->profile_count - end) * sizeof(Profile *));
    if (profile)
        profiles[start] = profile;
    frame->profile_count = frame->profile_count - end + new_end;
}

uint32_t frame_move(Frame *frame, const Word *old, const Word *state)
{
    enum {
        PROCESSES_FOR_CHANGE = 16, /* a pass over so many costs as much as one replacement */
        MOST_CHANGES = 64,         /* for each may shift all profiles */
    };
    const TimedRules *rules = frame->rules;
    uint32_t process_count = rules->network->process_count;
    uint32_t most =
        frame->shape.size > 0 ? MIN(process_count / PROCESSES_FOR_CHANGE, MOST_CHANGES) : 0;
    uint32_t changes = 0;
    Alarms alarms = watches_alarms(&rules->watches, old, state);
    for (uint32_t process; changes < most && alarms_next(&alarms, &process); changes++)
        replace_profile(frame, process, timed_rules_profile(rules, process, state));
    if (changes == most) {
        frame_set(frame, state);
        return process_count;
    }
    lay_out(frame);
    return changes * PROCESSES_FOR_CHANGE;
}

FrameCache frame_cache_make(const TimedRules *rules)
{
    enum {
        CACHED_CLOCKS = 1 << 12, /* in all frames together, which then fit the processor's cache */
        CLOCKS_OF_OVERHEAD = 8,
    };
    uint32_t count =
        CACHED_CLOCKS / (rules->network->clock_count + rules->network->process_count / 4 +
                         CLOCKS_OF_OVERHEAD + rules->ceilings->diagonals->count);
    count = rules->has_frame_codes ? MAX(count, 1) : 1;
    return (FrameCache){g_new0(Frame *, count), count};
}

void frame_cache_clear(FrameCache *cache)
{
    for (uint32_t i = 0; i < cache->count; i++)
        g_clear_pointer(&cache->frames[i], frame_free);
    g_free(cache->frames);
}

static uint64_t code_of(const Profile *profile)
{
    return profile ? profile->code : 0;
}

const Frame *frame_after(const Frame *from, const Word *state, const Move *moves, uint32_t count,
                         const Word *next, FrameCache *cache)
{
    const TimedRules *rules = from->rules;
    bool has_changed = false;
    uint64_t code = from->code;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t process = rules->network->edges[moves[i].edge].process;
        const Profile *old = timed_rules_profile(rules, process, state);
        const Profile *profile = timed_rules_profile(rules, process, next);
        has_changed |= profile != old;
        code += code_of(profile) - code_of(old);
    }
    if (!has_changed)
        return from;
    Frame **slot = &cache->frames[hash_scale(hash_word(code), cache->count)];
    if (!*slot)
        *slot = frame_new(rules);
    else if ((*slot)->code == code && rules->has_frame_codes)
        return *slot;
    Frame *frame = *slot;
    memcpy(frame->profiles, from->profiles, from->profile_count * sizeof(Profile *));
    frame->profile_count = from->profile_count;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t process = rules->network->edges[moves[i].edge].process;
        const Profile *profile = timed_rules_profile(rules, process, next);
        if (profile != timed_rules_profile(rules, process, state))
            replace_profile(frame, process, profile);
    }
    lay_out(frame);
    return frame;
}

void frame_add_invariants(const Frame *frame, Machine *machine, const Word *state,
                          Conjunction *conjunction)
{
    for (uint32_t i = 0; i < frame->profile_count; i++)
        clause_add(&frame->profiles[i]->invariant, machine, state, frame->places, conjunction);
}

bool frame_is_renaming(const Frame *frame, const Frame *original, const uint32_t *sources)
{
    if (frame->shape.size != original->shape.size || frame->cut_count || original->cut_count)
        return false;
    for (uint32_t place = 1; place < frame->shape.size; place++) {
        Ceiling own = frame->shape.ceilings[place];
        uint32_t source = original->places[sources[own.clock]];
        const Ceiling *other = &original->shape.ceilings[source];
        if (source == 0 || own.lower != other->lower || own.upper != other->upper)
            return false;
    }
    return true;
}
