/* Trams from two ends share a single track, under programmable logic controllers (PLCs) that poll.
 *
 * Six lines run between the trackside and the interlocking. Each size puts one more field station
 * into one of them, and so adds a process, a clock, three variables and a delay. */
#include "bench/families/family.h"

typedef enum {
    WEST_TRACK,
    EAST_TRACK,
    WEST_APPROACH,
    EAST_APPROACH,
    WEST_LAMP,
    EAST_LAMP,
    LINE_COUNT,
} Line;

static const char *const line_names[LINE_COUNT] = {
    "westTrack", "eastTrack", "westApproach", "eastApproach", "westLamp", "eastLamp",
};

static void write_tram(GString *xml)
{
    enum {
        AWAY,
        AT_SIGNAL,
        STARTING,
        ON_TRACK
    };
    static const XmlLocation locations[] = {
        {.name = "Away"},
        {.name = "AtSignal"},
        {"Starting", "x <= REACTION"},
        {"OnTrack", "x <= SLOWEST_RUN"},
    };
    static const XmlEdge edges[] = {
        {AWAY, AT_SIGNAL, .update = "approach = true"},
        {AT_SIGNAL, STARTING, .guard = "lamp", .update = "x = 0"},
        {STARTING, ON_TRACK, .update = "approach = false, track = true, x = 0"},
        {ON_TRACK, AWAY, .guard = "x >= FASTEST_RUN", .update = "track = false"},
    };
    xml_template(xml, &(XmlTemplate){"Tram", "bool &track, bool &approach, bool &lamp", "clock x;",
                                     XML_GRAPH(locations, edges)});
}

static void write_station(GString *xml)
{
    enum {
        READING,
        WRITING
    };
    static const XmlLocation locations[] = {
        {"Reading", "cycle <= FIELD_CYCLE"},
        {"Writing", "cycle <= FIELD_CYCLE"},
    };
    static const XmlEdge edges[] = {
        {READING, WRITING, .update = "polled = input"},
        {WRITING, READING, .guard = "polled == output", .update = "changes = 0, cycle = 0"},
        {WRITING, READING, .guard = "polled != output && changes < debounce",
         .update = "changes++, cycle = 0"},
        {WRITING, READING, .guard = "polled != output && changes == debounce",
         .update = "output = polled, changes = 0, cycle = 0"},
    };
    xml_template(xml, &(XmlTemplate){"Station", "bool &input, bool &output, const int debounce",
                                     "// Repeats its input, but ignores a change for `debounce` "
                                     "cycles.\nclock cycle;\nbool polled;\nint[0, 1] changes;",
                                     XML_GRAPH(locations, edges)});
}

static void write_interlocking(GString *xml)
{
    enum {
        READING,
        DECIDING,
        WRITING
    };
    static const XmlLocation locations[] = {
        {"Reading", "cycle <= CYCLE"},
        {"Deciding", "cycle <= CYCLE"},
        {"Writing", "cycle <= CYCLE"},
    };
    static const XmlEdge edges[] = {
        {READING, DECIDING,
         .update = "occupied = westOccupied || eastOccupied,\n"
                   "waits[WEST] = westWaits, waits[EAST] = eastWaits"},
        {DECIDING, WRITING, .guard = "mode == STOP && (occupied || !waits[WEST] && !waits[EAST])"},
        {DECIDING, WRITING, .guard = "mode == STOP && !occupied && waits[1 - side]",
         .update = "mode = GO, side = 1 - side"},
        {DECIDING, WRITING, .guard = "mode == STOP && !occupied && waits[side] && !waits[1 - side]",
         .update = "mode = GO"},
        {DECIDING, WRITING, .guard = "mode == GO && waits[side] && timer <= GREEN_TIME"},
        {DECIDING, WRITING, .guard = "mode == GO && timer >= GREEN_TIME",
         .update = "mode = CLEARING, timer = 0"},
        {DECIDING, WRITING, .guard = "mode == GO && !waits[side]",
         .update = "mode = CLEARING, timer = 0"},
        {DECIDING, WRITING, .guard = "mode == CLEARING && timer <= CLEARANCE"},
        {DECIDING, WRITING, .guard = "mode == CLEARING && timer >= CLEARANCE",
         .update = "mode = STOP"},
        {WRITING, READING, .guard = "mode == STOP", .update = "timer = 0, cycle = 0"},
        {WRITING, READING, .guard = "mode != STOP",
         .update = "westGreen = mode == GO && side == WEST,\n"
                   "eastGreen = mode == GO && side == EAST, cycle = 0"},
    };
    xml_template(xml, &(XmlTemplate){"Interlocking",
                                     "bool &westOccupied, bool &eastOccupied, bool &westWaits, "
                                     "bool &eastWaits, bool &westGreen, bool &eastGreen",
                                     "const int WEST = 0, EAST = 1;\n"
                                     "const int STOP = 0, GO = 1, CLEARING = 2;\n"
                                     "clock cycle, timer;\n"
                                     "int[STOP, CLEARING] mode;\n"
                                     "int[WEST, EAST] side; // that was last given green\n"
                                     "bool occupied, waits[2];",
                                     XML_GRAPH(locations, edges)});
}

/* The stations are dealt to the lines in turn. */
static uint32_t station_count(Instance instance, Line line)
{
    return (instance.size + LINE_COUNT - line) / LINE_COUNT;
}

static void write_declarations(GString *xml, Instance instance)
{
    g_autoptr(GString) lines = g_string_new(NULL);
    for (Line line = 0; line < LINE_COUNT; line++)
        g_string_append_printf(lines, "\nbool %s[%u];", line_names[line],
                               station_count(instance, line) + 1);
    xml_begin(xml,
              "// Trams from the west and the east share a single track. The interlocking shows\n"
              "// green to one side, goes back to red, and waits for CLEARANCE, so that a tram\n"
              "// that has just seen green is reported on the track before the other side goes.\n"
              "// The fault: CLEARANCE allows for the driver, the interlocking and one plain\n"
              "// field station, but not for a sensor's filter, nor for further stations.\n"
              "const int CYCLE = 10;       // the longest cycle of the interlocking\n"
              "const int FIELD_CYCLE = 20; // and of a field station\n"
              "const int REACTION = 5;     // from seeing green to entering the track\n"
              "const int FASTEST_RUN = 100, SLOWEST_RUN = 200;\n"
              "const int GREEN_TIME = 30;\n"
              "const int CLEARANCE = REACTION + 2 * CYCLE + 2 * FIELD_CYCLE;\n\n"
              "// A line has a wire from its source, and one more after each station.%s",
              lines->str);
}

/* The station next to a sensor filters its bouncing contact. */
static void instantiate_stations(GString *system, GString *names, Instance instance, Line line)
{
    const char *wire = line_names[line];
    for (uint32_t i = 0; i < station_count(instance, line); i++) {
        g_autofree char *name = g_strdup_printf("%c%s%u", g_ascii_toupper(*wire), wire + 1, i + 1);
        g_string_append_printf(system, "%s = Station(%s[%u], %s[%u], %d);\n", name, wire, i, wire,
                               i + 1, i == 0 && line < WEST_LAMP);
        g_string_append_printf(names, ", %s", name);
    }
}

static char *instantiate(Instance instance)
{
    g_autoptr(GString) names = g_string_new("West, East, Control");
    GString *system = g_string_new(NULL);
    g_string_append_printf(system,
                           "West = Tram(westTrack[0], westApproach[0], westLamp[%u]);\n"
                           "East = Tram(eastTrack[0], eastApproach[0], eastLamp[%u]);\n"
                           "Control = Interlocking(",
                           station_count(instance, WEST_LAMP), station_count(instance, EAST_LAMP));
    for (Line line = 0; line < WEST_LAMP; line++)
        g_string_append_printf(system, "%s[%u], ", line_names[line], station_count(instance, line));
    g_string_append(system, "westLamp[0], eastLamp[0]);\n");
    for (Line line = 0; line < LINE_COUNT; line++)
        instantiate_stations(system, names, instance, line);
    g_string_append_printf(system, "system %s;", names->str);
    return g_string_free(system, FALSE);
}

static void write_model(GString *xml, Instance instance)
{
    write_declarations(xml, instance);
    write_tram(xml);
    write_station(xml);
    write_interlocking(xml);
    g_autofree char *system = instantiate(instance);
    xml_end(xml, system, "E<> West.OnTrack && East.OnTrack", "Two trams meet on the single track.");
}

const Family controller_family = {"controller", "one less than the number of field stations", 1, 9,
                                  write_model};
