/* A picture is a coloured graph that is built like a term: each vertex has a label, and is joined
 * to its parts, which are older vertices in no order. Equal labels with equal parts give the same
 * vertex. */
#pragma once

#include "base/budget.h"

typedef uint32_t Vertex;

#define NO_VERTEX UINT32_MAX

/* Colours are in this order, and among equally small cells nauty splits the first. */
typedef enum {
    VERTEX_CELL,    /* named by its number; its part, if any, is its initial VERTEX_VALUE */
    VERTEX_CLOCK,   /* named by its number */
    VERTEX_CHANNEL, /* likewise */
    VERTEX_SORT,
    VERTEX_VALUE, /* named by its integer; its part is its sort */

    VERTEX_ROLE,   /* says what its one part is to a whole */
    VERTEX_REPEAT, /* stands for a part that occurs several times */

    VERTEX_NUMBER,
    VERTEX_TEMP,
    VERTEX_OPERATION,
    VERTEX_LOOK_UP,
    VERTEX_TABLE,
    VERTEX_ENTRY,
    VERTEX_FAULT,
    VERTEX_GUARD,
    VERTEX_CONSTRAINT,
    VERTEX_SELECTION,
    VERTEX_PARTICIPANT,

    /* These are part of nothing, and so stand for facts. */
    VERTEX_LOCATION,
    VERTEX_EDGE,
    VERTEX_VECTOR,
    VERTEX_GOAL,
} VertexKind;

typedef struct {
    VertexKind kind;
    int32_t traits[3];
    int32_t name; /* tells vertices apart, but is no part of their colour */
} Label;

typedef struct {
    Vertex number;
    uint32_t height; /* above that of every part; as part of the colour, it directs the arcs */
    uint32_t part_count;
    Label label;
    Vertex parts[];
} VertexRecord;

typedef struct {
    GPtrArray *records; /* of VertexRecord, by vertex */
    uint64_t arc_count;
    struct PictureIndex *index;
} Picture;

/* It counts its work in `meter`. */
Picture *picture_new(Meter *meter);
void picture_free(Picture *picture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Picture, picture_free)

static inline const VertexRecord *picture_record(const Picture *picture, Vertex vertex)
{
    return picture->records->pdata[vertex];
}

/* The calls below do nothing if `picture` is NULL. */

/* It reorders and overwrites `parts`. */
Vertex picture_vertex(Picture *picture, Label label, Vertex *parts, uint32_t count);

/* Stands for `part` in a role. Role 0 needs no vertex of its own. */
Vertex picture_role(Picture *picture, int32_t role, Vertex part);

/* Gives each part its position as its role. */
Vertex picture_tuple(Picture *picture, Label label, Vertex *parts, uint32_t count);

/* A total order on colours. */
int vertex_compare_colours(const VertexRecord *left, const VertexRecord *right);

/* How much dearer a look at a vertex is among so many, for they no longer fit the caches. */
static inline uint64_t picture_price_factor(uint64_t vertex_count)
{
    return vertex_count > 1 << 15 ? 3 : 1;
}
