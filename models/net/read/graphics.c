#include "models/net/read/graphics.h"

#include "models/net/read/labels.h"

#include <math.h>
#include <string.h>

/* A damaged coordinate only costs the layout, so it is no error. */
static bool read_coordinate(const char *text, int32_t *coordinate)
{
    char *end = NULL;
    double value = text ? g_ascii_strtod(text, &end) : 0;
    bool is_sound = end != text && fabs(value) < 1e8;
    *coordinate = is_sound ? (int32_t)value : 0;
    return is_sound;
}

static Spot read_spot(const Element *element, const char *x, const char *y)
{
    Spot spot = {0};
    spot.is_placed = read_coordinate(element_attribute(element, x), &spot.x) &&
                     read_coordinate(element_attribute(element, y), &spot.y);
    return spot;
}

int32_t graphics_inset(const char *net_type)
{
    return g_str_has_suffix(net_type, "/ptNetb") ? 20 : g_str_equal(net_type, "P/T net") ? 12 : 0;
}

/* On one line, or NULL if it is blank. */
static const char *read_label(Sketch *sketch, const Element *element, const char *id)
{
    const Source *source = label_text(element_child(element, "name"));
    const char *text = source ? source->text : element_attribute(element, "name");
    if (!text)
        return NULL;
    if (g_str_equal(text, id))
        return id;
    g_autofree char *label =
        caption_on_one_line((Caption){.text = {&(Source){.text = text}, 0, strlen(text)}});
    if (*label == '\0')
        return NULL;
    return g_str_equal(label, id) ? id : arena_strdup(sketch->net->arena, label);
}

static bool is_silent(const Element *element)
{
    FOR_EACH_CHILD(tool, element, "toolspecific")
    if (g_strcmp0(element_attribute(tool, "activity"), "$invisible$") == 0)
        return true;
    return g_strcmp0(element_attribute(element, "invisible"), "true") == 0;
}

void graphics_read_node(Sketch *sketch, const Element *element, SketchNode *node)
{
    const Element *position = element_child(element_child(element, "graphics"), "position");
    node->drawing = (NodeDrawing){.label = read_label(sketch, element, node->id),
                                  .centre = position ? read_spot(position, "x", "y")
                                                     : read_spot(element, "positionX", "positionY"),
                                  .is_silent = is_silent(element)};
}

/* The standard lists only the bends, but PIPE lists the ends too. */
void graphics_read_nails(Sketch *sketch, const Element *arc, Link *link)
{
    bool has_ends = element_child(arc, "arcpath") != NULL;
    const char *name = has_ends ? "arcpath" : "position";
    const Element *path = has_ends ? arc : element_child(arc, "graphics");
    uint32_t count = 0;
    for (const Element *point = element_child(path, name); point;
         point = element_find(point->next, name))
        count++;
    if (count <= 2U * has_ends)
        return;
    Spot *spots = ARENA_NEW(sketch->net->arena, Spot, count);
    count = 0;
    FOR_EACH_CHILD(point, path, name)
    {
        spots[count] = read_spot(point, "x", "y");
        if (!spots[count++].is_placed)
            return;
    }
    link->nails = spots + has_ends;
    link->nail_count = count - 2 * has_ends;
}
