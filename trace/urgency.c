#include "trace/urgency.h"

#include "trace/meeting.h"

static const Channel *urgent_channel(const Scene *scene, Meeting *meeting, uint32_t edge)
{
    uint32_t count = edge_choice_count(&scene->network->edges[edge]);
    for (uint32_t choice = 0; choice < count; choice++) {
        Offer sender;
        if (!offer_read(scene, (Move){edge, choice}, &sender) || sender.is_on_its_own ||
            !scene->network->channels[sender.channel].is_urgent)
            continue;
        meeting_call(meeting, scene, &sender);
        if (meeting->channel->is_broadcast || meeting->offers->len > 1)
            return meeting->channel;
    }
    return NULL;
}

bool urgency_allows_delay(const Scene *scene, GString *refusal)
{
    int32_t process = scene_hurried_process(scene);
    if (process != NO_PROCESS) {
        const Location *location = location_in(scene->network, scene->cells, (uint32_t)process);
        g_string_printf(refusal, "time cannot pass while %s is in the %s location %s",
                        scene->network->processes[process].name,
                        location->is_committed ? "committed" : "urgent", location->name);
        return false;
    }
    const GArray *senders = scene->catalog->urgent_senders;
    g_autoptr(Meeting) meeting = senders->len > 0 ? meeting_new() : NULL;
    for (uint32_t i = 0; i < senders->len; i++) {
        const Channel *channel =
            urgent_channel(scene, meeting, g_array_index(senders, uint32_t, i));
        if (channel) {
            g_string_printf(refusal, "time cannot pass while the urgent channel %s is enabled",
                            channel->name);
            return false;
        }
    }
    return true;
}
