#include "search/soundness/course.h"

enum {
    ARC_WORK = 4,
    FEW_RECORDS = 256,
};

typedef struct {
    uint32_t length, place;
    int32_t former;
} Record;

Course *course_new(const Workflow *workflow)
{
    const Net *net = workflow->net;
    Course *course = g_new(Course, 1);
    *course = (Course){net,
                       nodes_new(),
                       g_new0(int32_t, net->place_count),
                       1,
                       g_new0(int32_t, net->place_count),
                       g_array_new(FALSE, FALSE, sizeof(Record)),
                       g_new0(int64_t, net->place_count)};
    course->marking[workflow->source] = 1;
    return course;
}

void course_free(Course *course)
{
    g_array_unref(course->run);
    g_array_unref(course->records);
    g_free(course->marking);
    g_free(course->peaks);
    g_free(course->gains);
    g_free(course);
}

static NetArcs effects_of_step(const Course *course, uint32_t step)
{
    return course->net->transitions[g_array_index(course->run, uint32_t, step)].effects;
}

static const Record *last_record(const Course *course)
{
    const GArray *records = course->records;
    return records->len > 0 ? &g_array_index(records, Record, records->len - 1) : NULL;
}

void course_extend(Course *course, uint32_t transition)
{
    g_array_append_val(course->run, transition);
    FOR_EACH_NET_ARC (arc, course->net->transitions[transition].effects) {
        int32_t tokens = course->marking[arc->node] += arc->weight;
        course->total += arc->weight;
        if (tokens <= MAX(course->peaks[arc->node], 1))
            continue;
        Record record = {course->run->len, arc->node, course->peaks[arc->node]};
        g_array_append_val(course->records, record);
        course->peaks[arc->node] = tokens;
    }
}

void course_truncate(Course *course, uint32_t length)
{
    for (; course->run->len > length; course->run->len--)
        FOR_EACH_NET_ARC (arc, effects_of_step(course, course->run->len - 1)) {
            course->marking[arc->node] -= arc->weight;
            course->total -= arc->weight;
        }
    for (const Record *last; (last = last_record(course)) && last->length > length;
         course->records->len--)
        course->peaks[last->place] = last->former;
}

/* A look back may take the whole run, so past a few records there is one whenever they double. */
static bool is_worth_a_look(const Course *course)
{
    uint32_t count = course->records->len;
    uint32_t before = count;
    while (before > 0 &&
           g_array_index(course->records, Record, before - 1).length == course->run->len)
        before--;
    return before < count && (before < FEW_RECORDS || g_bit_storage(before) < g_bit_storage(count));
}

bool course_pumps(Course *course, uint32_t *loop_start, Meter *meter)
{
    if (!is_worth_a_look(course))
        return false;
    int64_t *gains = course->gains;
    uint32_t start = course->run->len;
    int64_t losing = 0; /* places that have fewer tokens now than at `start` */
    do {
        NetArcs effects = effects_of_step(course, --start);
        FOR_EACH_NET_ARC (arc, effects) {
            losing -= gains[arc->node] < 0;
            gains[arc->node] += arc->weight;
            losing += gains[arc->node] < 0;
        }
        meter_count(meter, (uint64_t)ARC_WORK * effects.count, 0);
    } while (losing > 0 && start > 0);
    for (uint32_t step = start; step < course->run->len; step++)
        FOR_EACH_NET_ARC (arc, effects_of_step(course, step))
            gains[arc->node] = 0;
    *loop_start = start;
    return losing == 0;
}
