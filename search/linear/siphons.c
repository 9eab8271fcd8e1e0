#include "search/linear/siphons.h"

enum {
    NODE_WORK = 4,
    ARC_WORK = 4,
};

#define PLENTY (INT64_C(1) << 31) /* more than any arc weighs */

struct Siphons {
    const Net *net;
    Quota *quota;
    Encoding *encoding; /* of the present call */
    bool is_backward;

    /* The flood: each transition that the levels allow adds all that its count can give. */
    int64_t *counts;   /* by transition */
    uint32_t *lacking; /* by transition with a count: the places whose level is too low for it */
    int64_t *starts, *levels; /* by place */
    GArray *ready;            /* of uint32_t: transitions */

    /* The siphon. */
    GArray *members;             /* of uint32_t: places */
    GArray *starved;             /* of uint32_t: all transitions that they are too low for */
    uint64_t *starved_by, stamp; /* by transition: the stamp of the last siphon that starved it */

    GArray *clause; /* of Literal */
};

Siphons *siphons_new(const Net *net, Quota *quota)
{
    Siphons *siphons = g_new(Siphons, 1);
    *siphons = (Siphons){net,
                         quota,
                         .counts = g_new(int64_t, net->transition_count),
                         .lacking = g_new(uint32_t, net->transition_count),
                         .starts = g_new(int64_t, net->place_count),
                         .levels = g_new(int64_t, net->place_count),
                         .ready = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                         .members = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                         .starved = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                         .starved_by = g_new0(uint64_t, net->transition_count),
                         .clause = g_array_new(FALSE, FALSE, sizeof(Literal))};
    return siphons;
}

void siphons_free(Siphons *siphons)
{
    g_free(siphons->counts);
    g_free(siphons->lacking);
    g_free(siphons->starts);
    g_free(siphons->levels);
    g_array_unref(siphons->ready);
    g_array_unref(siphons->members);
    g_array_unref(siphons->starved);
    g_free(siphons->starved_by);
    g_array_unref(siphons->clause);
    g_free(siphons);
}

static NetArcs counted(const Siphons *siphons, NetArcs arcs)
{
    quota_count(siphons->quota, NODE_WORK + ARC_WORK * (uint64_t)arcs.count);
    return arcs;
}

static NetArcs needs(const Siphons *siphons, uint32_t transition)
{
    const NetTransition *own = &siphons->net->transitions[transition];
    return counted(siphons, siphons->is_backward ? own->outputs : own->inputs);
}

static NetArcs needers(const Siphons *siphons, uint32_t place)
{
    const NetPlace *own = &siphons->net->places[place];
    return counted(siphons, siphons->is_backward ? own->producers : own->consumers);
}

static int64_t gain(const Siphons *siphons, const NetArc *effect)
{
    return siphons->is_backward ? -effect->weight : effect->weight;
}

static void raise_level(Siphons *siphons, uint32_t place, int64_t amount)
{
    int64_t old = siphons->levels[place];
    siphons->levels[place] = MIN(old + amount, PLENTY);
    if (old >= (siphons->net->has_weights ? PLENTY : 1))
        return;
    FOR_EACH_NET_ARC (arc, needers(siphons, place))
        if (siphons->counts[arc->node] && old < arc->weight && arc->weight <= old + amount &&
            --siphons->lacking[arc->node] == 0)
            g_array_append_val(siphons->ready, arc->node);
}

/* With `seeks_trap` it is left unfinished once no place is below its initial marking. */
static void flood(Siphons *siphons, bool seeks_trap)
{
    const Net *net = siphons->net;
    for (uint32_t t = 0; t < net->transition_count; t++) {
        const NetTransition *own = &net->transitions[t];
        siphons->lacking[t] =
            siphons->counts[t] ? (siphons->is_backward ? own->outputs : own->inputs).count : 0;
        if (siphons->counts[t] && !siphons->lacking[t])
            g_array_append_val(siphons->ready, t);
    }
    for (uint32_t p = 0; p < net->place_count; p++) {
        siphons->levels[p] = 0;
        if (siphons->starts[p] > 0)
            raise_level(siphons, p, siphons->starts[p]);
    }
    for (uint32_t i = 0, met = 0; i < siphons->ready->len; i++) {
        while (seeks_trap && met < net->place_count &&
               siphons->levels[met] >= net->places[met].initial)
            met++;
        if (met == net->place_count)
            break;
        uint32_t t = g_array_index(siphons->ready, uint32_t, i);
        FOR_EACH_NET_ARC (arc, counted(siphons, net->transitions[t].effects))
            if (gain(siphons, arc) > 0)
                raise_level(siphons, arc->node,
                            gain(siphons, arc) * MIN(siphons->counts[t], PLENTY));
    }
    g_array_set_size(siphons->ready, 0);
    quota_count(siphons->quota, NODE_WORK * (uint64_t)(net->place_count + net->transition_count));
}

bool *siphons_find_dead(Siphons *siphons)
{
    const Net *net = siphons->net;
    for (uint32_t p = 0; p < net->place_count; p++)
        siphons->starts[p] = net->places[p].initial;
    for (uint32_t t = 0; t < net->transition_count; t++)
        siphons->counts[t] = PLENTY;
    siphons->is_backward = false;
    flood(siphons, false);
    bool *is_dead = g_new(bool, net->transition_count);
    for (uint32_t t = 0; t < net->transition_count; t++)
        is_dead[t] = siphons->lacking[t] > 0;
    return is_dead;
}

static bool is_starved(const Siphons *siphons, uint32_t transition)
{
    return siphons->starved_by[transition] == siphons->stamp;
}

static void add_member(Siphons *siphons, uint32_t place)
{
    g_array_append_val(siphons->members, place);
    FOR_EACH_NET_ARC (arc, needers(siphons, place)) {
        if (arc->weight > siphons->levels[place] && !is_starved(siphons, arc->node)) {
            siphons->starved_by[arc->node] = siphons->stamp;
            g_array_append_val(siphons->starved, arc->node);
        }
    }
}

/* Of the places that are too low for it, the one with the fewest feeders. */
static uint32_t scapegoat(const Siphons *siphons, uint32_t transition)
{
    uint32_t best = 0, fewest = UINT32_MAX;
    FOR_EACH_NET_ARC (arc, needs(siphons, transition)) {
        const NetPlace *place = &siphons->net->places[arc->node];
        uint32_t feeders = (siphons->is_backward ? place->consumers : place->producers).count;
        if (arc->weight > siphons->levels[arc->node] && feeders < fewest) {
            best = arc->node;
            fewest = feeders;
        }
    }
    return best;
}

/* Adds places to `seed` until they starve each of their feeders that the flood did not reach. */
static void grow(Siphons *siphons, uint32_t seed)
{
    siphons->stamp++;
    g_array_set_size(siphons->members, 0);
    g_array_set_size(siphons->starved, 0);
    add_member(siphons, seed);
    for (uint32_t i = 0; i < siphons->members->len; i++) {
        uint32_t place = g_array_index(siphons->members, uint32_t, i);
        FOR_EACH_NET_ARC (arc, counted(siphons, siphons->net->places[place].effects))
            if (gain(siphons, arc) > 0 && siphons->lacking[arc->node] &&
                !is_starved(siphons, arc->node))
                add_member(siphons, scapegoat(siphons, arc->node));
    }
}

/* Adds to the encoding's sum what the transitions that are not starved bring to the place, or just
 * their firings. Gives that amount in the present solution. */
static double add_feeders(Siphons *siphons, uint32_t place, bool is_weighted)
{
    double amount = 0;
    FOR_EACH_NET_ARC (arc, counted(siphons, siphons->net->places[place].effects)) {
        if (gain(siphons, arc) <= 0 || is_starved(siphons, arc->node))
            continue;
        int64_t factor = is_weighted ? gain(siphons, arc) : 1;
        encoding_add_firings(siphons->encoding, arc->node, factor);
        amount += (double)factor * encoding_firings(siphons->encoding, arc->node);
    }
    return amount;
}

static void add_literal(Siphons *siphons, int64_t least)
{
    g_array_append_val(siphons->clause, (Literal){encoding_at_least(siphons->encoding, least)});
}

/* Adds the literal that the starved transitions fire at most this often. */
static void add_restraint(Siphons *siphons, int64_t most)
{
    for (uint32_t i = 0; i < siphons->starved->len; i++)
        encoding_add_firings(siphons->encoding, g_array_index(siphons->starved, uint32_t, i), -1);
    add_literal(siphons, -most);
}

static void demand_clause(Siphons *siphons)
{
    cases_demand(siphons->encoding->cases, (Literal *)siphons->clause->data, siphons->clause->len);
    g_array_set_size(siphons->clause, 0);
}

/* The tokens that the place starts with in every solution. */
static int64_t least_start(const Siphons *siphons, uint32_t place)
{
    return siphons->is_backward ? 0 : siphons->net->places[place].initial;
}

/* Before the first starved transition fires, the others must raise some member above its level.
 * Backwards that is needed in any case, if a member is above its level in the initial marking. The
 * members that would be raised by anything at all share one literal. */
static void demand_feeding(Siphons *siphons)
{
    bool is_needed = false;
    for (int shares = 0; shares < 2; shares++) {
        for (uint32_t i = 0; i < siphons->members->len; i++) {
            uint32_t place = g_array_index(siphons->members, uint32_t, i);
            int64_t rise = siphons->levels[place] - least_start(siphons, place);
            if ((rise == 0) != shares)
                continue;
            is_needed |= siphons->net->places[place].initial > siphons->levels[place];
            if (siphons->is_backward)
                encoding_add_tokens(siphons->encoding, place, 1);
            add_feeders(siphons, place, !shares || siphons->is_backward);
            if (!shares)
                add_literal(siphons, rise + 1);
        }
    }
    add_literal(siphons, 1);
    if (!is_needed)
        add_restraint(siphons, 0);
    demand_clause(siphons);
}

static bool fires(const Siphons *siphons, uint32_t transition)
{
    return encoding_firings(siphons->encoding, transition) > SIMPLEX_TOLERANCE;
}

/* The last member to join is the nearest to the cause, and its siphon is often far smaller. */
static void grow_from_cause(Siphons *siphons, uint32_t starved)
{
    uint32_t seed = scapegoat(siphons, starved);
    grow(siphons, seed);
    grow(siphons, g_array_index(siphons->members, uint32_t, siphons->members->len - 1));
    for (uint32_t i = 0; i < siphons->starved->len; i++)
        if (fires(siphons, g_array_index(siphons->starved, uint32_t, i)))
            return;
    grow(siphons, seed);
}

/* With `is_general`, every transition may feed without end, so the clause holds the more widely. */
static bool refute(Siphons *siphons, bool is_backward, bool is_general)
{
    const Net *net = siphons->net;
    const Encoding *encoding = siphons->encoding;
    siphons->is_backward = is_backward;
    for (uint32_t p = 0; p < net->place_count; p++)
        siphons->starts[p] =
            is_backward ? MAX(round_up(encoding_tokens(encoding, p)), 0) : net->places[p].initial;
    for (uint32_t t = 0; t < net->transition_count; t++)
        siphons->counts[t] = is_general && !encoding->is_dead[t] ? PLENTY
                             : fires(siphons, t) ? round_up(encoding_firings(encoding, t))
                                                 : 0;
    flood(siphons, !encoding->counts_firings);
    for (uint32_t p = 0; is_backward && p < net->place_count; p++) {
        if (net->places[p].initial > siphons->levels[p]) {
            grow(siphons, p);
            demand_feeding(siphons);
            return true;
        }
    }
    for (uint32_t t = 0; encoding->counts_firings && t < net->transition_count; t++) {
        if (siphons->lacking[t] && fires(siphons, t)) {
            grow_from_cause(siphons, t);
            demand_feeding(siphons);
            return true;
        }
    }
    return false;
}

bool siphons_refute(Siphons *siphons, Encoding *encoding)
{
    siphons->encoding = encoding;
    return refute(siphons, true, true) ||
           (encoding->counts_firings &&
            (refute(siphons, false, false) || refute(siphons, true, false)));
}

/* The transition is held up by inhibitors alone: it fires less, or their places are drained more.
 */
static void avoid_inhibitors(Siphons *siphons, uint32_t transition)
{
    Encoding *encoding = siphons->encoding;
    siphons->is_backward = true; /* so that draining counts as feeding */
    siphons->stamp++;
    double drained = 0;
    FOR_EACH_NET_ARC (arc, siphons->net->transitions[transition].inhibitors)
        if (siphons->starts[arc->node] >= arc->weight)
            drained += add_feeders(siphons, arc->node, false);
    add_literal(siphons, round_up(drained) + 1);
    encoding_add_firings(encoding, transition, -1);
    add_literal(siphons, 1 - round_up(encoding_firings(encoding, transition)));
    demand_clause(siphons);
}

static bool is_inhibited(const NetTransition *transition, const int32_t *marking)
{
    FOR_EACH_NET_ARC (arc, transition->inhibitors)
        if (marking[arc->node] >= arc->weight)
            return true;
    return false;
}

void siphons_avoid(Siphons *siphons, Encoding *encoding, const int32_t *marking,
                   const int64_t *remaining)
{
    siphons->encoding = encoding;
    const Net *net = siphons->net;
    siphons->is_backward = false;
    for (uint32_t p = 0; p < net->place_count; p++)
        siphons->starts[p] = marking[p];
    for (uint32_t t = 0; t < net->transition_count; t++)
        siphons->counts[t] = remaining[t];
    flood(siphons, false);
    uint32_t stuck = 0;
    for (uint32_t t = 0; t < net->transition_count; t++) {
        if (remaining[t] && !siphons->lacking[t] && is_inhibited(&net->transitions[t], marking)) {
            avoid_inhibitors(siphons, t);
            return;
        }
        stuck = remaining[t] ? t : stuck;
    }
    grow_from_cause(siphons, stuck);
    double fed = 0, fired = 0;
    for (uint32_t i = 0; i < siphons->members->len; i++)
        fed += add_feeders(siphons, g_array_index(siphons->members, uint32_t, i), true);
    add_literal(siphons, round_up(fed) + 1);
    for (uint32_t i = 0; i < siphons->starved->len; i++)
        fired += encoding_firings(siphons->encoding, g_array_index(siphons->starved, uint32_t, i));
    add_restraint(siphons, round_up(fired) - 1);
    demand_clause(siphons);
}
