#include "trace/meeting.h"

static bool is_at_source(const Scene *scene, const Edge *edge)
{
    return scene->cells[scene->network->processes[edge->process].cell] == (int32_t)edge->source;
}

bool offer_read(const Scene *scene, Move move, Offer *offer)
{
    const Edge *edge = &scene->network->edges[move.edge];
    GArray *bounds = g_array_set_size(scene->bounds, 0);
    *offer = (Offer){.move = move, .is_on_its_own = edge->sync == SYNC_NONE};
    if (!is_at_source(scene, edge) || !scene_read_guard(scene, move, bounds, &offer->fault))
        return false;
    Truth truth = bounds->len == 0 ? TRUTH_ALWAYS
                  : scene->oracle  ? scene->oracle(scene->oracle_data, bounds)
                                   : TRUTH_SOMETIMES;
    if (truth == TRUTH_NEVER)
        return false;
    offer->is_certain = truth == TRUTH_ALWAYS;
    if (edge->sync != SYNC_NONE) {
        Fault fault;
        offer->channel = scene_read_channel(scene, move, &fault);
        offer->is_on_its_own = fault.check != NULL;
        if (!offer->fault.check)
            offer->fault = fault;
    }
    return true;
}

Meeting *meeting_new(void)
{
    Meeting *meeting = g_new0(Meeting, 1);
    meeting->offers = g_array_new(FALSE, FALSE, sizeof(Offer));
    meeting->seats = g_array_new(FALSE, FALSE, sizeof(Seat));
    return meeting;
}

void meeting_free(Meeting *meeting)
{
    g_array_unref(meeting->offers);
    g_array_unref(meeting->seats);
    g_free(meeting);
}

static void add_seat(Meeting *meeting, uint32_t start, uint32_t end, bool is_optional)
{
    Seat seat = {start, end, is_optional};
    for (uint32_t i = start; i < end; i++)
        seat.may_be_empty &= !g_array_index(meeting->offers, Offer, i).is_certain;
    g_array_append_val(meeting->seats, seat);
}

void meeting_fix(Meeting *meeting, const Channel *channel, const Offer *offers, uint32_t count)
{
    meeting->channel = channel;
    g_array_append_vals(g_array_set_size(meeting->offers, 0), offers, count);
    g_array_set_size(meeting->seats, 0);
    for (uint32_t i = 0; i < count; i++)
        add_seat(meeting, i, i + 1, false);
}

/* Adds each choice of the edge that is on offer for `channel`. */
static void add_offers(Meeting *meeting, const Scene *scene, uint32_t number, uint32_t channel)
{
    const Edge *edge = &scene->network->edges[number];
    if (!is_at_source(scene, edge) || !interval_contains(edge->channel->range, (int32_t)channel))
        return;
    for (uint32_t choice = 0, count = edge_choice_count(edge); choice < count; choice++) {
        Offer offer;
        if (offer_read(scene, (Move){number, choice}, &offer) && !offer.is_on_its_own &&
            offer.channel == channel)
            g_array_append_val(meeting->offers, offer);
    }
}

static uint32_t offer_process(const Scene *scene, const Offer *offer)
{
    return scene->network->edges[offer->move.edge].process;
}

/* Merges the two lists of edges, so that the offers come in process order. */
static void add_receivers(Meeting *meeting, const Scene *scene, const Offer *sender)
{
    const GArray *fixed = catalog_listeners(scene->catalog, sender->channel);
    const GArray *roaming = scene->catalog->roaming;
    for (uint32_t f = 0, r = 0; f < fixed->len || r < roaming->len;) {
        uint32_t next_fixed = f < fixed->len ? g_array_index(fixed, uint32_t, f) : UINT32_MAX;
        uint32_t next_roaming = r < roaming->len ? g_array_index(roaming, uint32_t, r) : UINT32_MAX;
        uint32_t edge = MIN(next_fixed, next_roaming);
        f += edge == next_fixed;
        r += edge == next_roaming;
        if (scene->network->edges[edge].process != offer_process(scene, sender))
            add_offers(meeting, scene, edge, sender->channel);
    }
}

void meeting_call(Meeting *meeting, const Scene *scene, const Offer *sender)
{
    meeting_fix(meeting, &scene->network->channels[sender->channel], sender, 1);
    add_receivers(meeting, scene, sender);
    const Offer *offers = &g_array_index(meeting->offers, Offer, 0);
    uint32_t count = meeting->offers->len;
    if (meeting->channel->is_broadcast) {
        for (uint32_t start = 1, end = 2; end <= count; end++) {
            if (end == count ||
                offer_process(scene, &offers[end]) != offer_process(scene, &offers[start])) {
                add_seat(meeting, start, end, true);
                start = end;
            }
        }
    } else {
        Seat receiver = {1, count, false};
        g_array_insert_val(meeting->seats, scene->network->receiver_first ? 0 : 1, receiver);
    }
}

void meeting_convene(Meeting *meeting, const Scene *scene, const SyncVector *vector)
{
    meeting_fix(meeting, NULL, NULL, 0);
    for (uint32_t i = 0; i < vector->count; i++) {
        const Participant *participant = &vector->participants[i];
        const Location *location = location_in(scene->network, scene->cells, participant->process);
        uint32_t start = meeting->offers->len;
        for (uint32_t e = location->first_edge; e < location->first_edge + location->edge_count;
             e++)
            if (scene->network->edges[e].sync == SYNC_EVENT)
                add_offers(meeting, scene, e, participant->channel);
        add_seat(meeting, start, meeting->offers->len, participant->is_weak);
        if (meeting->offers->len == start && !participant->is_weak)
            return;
    }
}
