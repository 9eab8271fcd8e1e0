#include "bench/families/xml.h"

#include <math.h>

enum {
    LOCATION_SPACING = 300,
    LINE_HEIGHT = 17,
    BEND = 70,
};

typedef struct {
    int x, y;
} Point;

G_GNUC_PRINTF(2, 3) static void append_escaped(GString *xml, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(xml, text);
}

static void write_element(GString *xml, int depth, const char *tag, const char *text)
{
    if (text)
        append_escaped(xml, "%*s<%s>%s</%s>\n", 2 * depth, "", tag, text, tag);
}

/* Moves `at` down to where the next label goes. */
static void write_label(GString *xml, const char *kind, const char *text, Point *at)
{
    if (!text)
        return;
    append_escaped(xml, "      <label kind=\"%s\" x=\"%d\" y=\"%d\">%s</label>\n", kind, at->x,
                   at->y, text);
    at->y += LINE_HEIGHT;
}

static Point towards(Point from, double angle, double distance)
{
    return (Point){from.x + (int)lround(distance * cos(angle)),
                   from.y + (int)lround(distance * sin(angle))};
}

static double location_angle(const XmlTemplate *template, size_t location)
{
    return G_PI + 2 * G_PI * (double)location / (double)template->location_count;
}

static Point location_point(const XmlTemplate *template, size_t location)
{
    double radius = LOCATION_SPACING * (double)(template->location_count + 1) / (2 * G_PI);
    return towards((Point){0, 0}, location_angle(template, location), radius);
}

static void write_location(GString *xml, const XmlTemplate *template, size_t index)
{
    const XmlLocation *location = &template->locations[index];
    Point at = location_point(template, index);
    append_escaped(xml, "    <location id=\"%s_%zu\" x=\"%d\" y=\"%d\">\n", template->name, index,
                   at.x, at.y);
    append_escaped(xml, "      <name x=\"%d\" y=\"%d\">%s</name>\n", at.x - LINE_HEIGHT,
                   at.y - 2 * LINE_HEIGHT, location->name);
    at.y += LINE_HEIGHT;
    write_label(xml, "invariant", location->invariant, &at);
    g_string_append(xml, "    </location>\n");
}

/* How many edges with the same ends come directly before this one. */
static int parallel_rank(const XmlTemplate *template, const XmlEdge *edge)
{
    const XmlEdge *first = edge;
    while (first > template->edges && first[-1].source == edge->source &&
           first[-1].target == edge->target)
        first--;
    return (int)(edge - first);
}

/* A loop points outwards. Any other edge bends to its left, away from the one that comes back. */
static size_t place_nails(const XmlTemplate *template, const XmlEdge *edge, Point nails[2])
{
    Point source = location_point(template, edge->source);
    Point target = location_point(template, edge->target);
    double bend = BEND * (1 + parallel_rank(template, edge));
    if (edge->source == edge->target) {
        double outwards = location_angle(template, edge->source);
        nails[0] = towards(source, outwards - G_PI / 8, bend);
        nails[1] = towards(source, outwards + G_PI / 8, bend);
        return 2;
    }
    Point middle = {(source.x + target.x) / 2, (source.y + target.y) / 2};
    nails[0] = towards(middle, atan2(target.y - source.y, target.x - source.x) - G_PI / 2, bend);
    return 1;
}

static void write_edge(GString *xml, const XmlTemplate *template, const XmlEdge *edge)
{
    Point nails[2];
    size_t nail_count = place_nails(template, edge, nails);
    Point at = nails[0];
    g_string_append(xml, "    <transition>\n");
    append_escaped(xml, "      <source ref=\"%s_%zu\"/>\n", template->name, edge->source);
    append_escaped(xml, "      <target ref=\"%s_%zu\"/>\n", template->name, edge->target);
    write_label(xml, "select", edge->select, &at);
    write_label(xml, "guard", edge->guard, &at);
    write_label(xml, "synchronisation", edge->sync, &at);
    write_label(xml, "assignment", edge->update, &at);
    for (size_t i = 0; i < nail_count; i++)
        g_string_append_printf(xml, "      <nail x=\"%d\" y=\"%d\"/>\n", nails[i].x, nails[i].y);
    g_string_append(xml, "    </transition>\n");
}

void xml_begin(GString *xml, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *declarations = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_string_append(xml, "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<nta>\n");
    write_element(xml, 1, "declaration", declarations);
}

void xml_template(GString *xml, const XmlTemplate *template)
{
    g_string_append(xml, "  <template>\n");
    write_element(xml, 2, "name", template->name);
    write_element(xml, 2, "parameter", template->parameters);
    write_element(xml, 2, "declaration", template->declarations);
    for (size_t i = 0; i < template->location_count; i++)
        write_location(xml, template, i);
    append_escaped(xml, "    <init ref=\"%s_0\"/>\n", template->name);
    for (size_t i = 0; i < template->edge_count; i++)
        write_edge(xml, template, &template->edges[i]);
    g_string_append(xml, "  </template>\n");
}

void xml_end(GString *xml, const char *system, const char *formula, const char *comment)
{
    write_element(xml, 1, "system", system);
    g_string_append(xml, "  <queries>\n    <query>\n");
    write_element(xml, 3, "formula", formula);
    write_element(xml, 3, "comment", comment);
    g_string_append(xml, "    </query>\n  </queries>\n</nta>\n");
}
