/* A net as a PNML file has it: nodes in any order and known by id, references to them, and
 * subprocesses. The first error sticks. */
#pragma once

#include "models/net/drawing.h"
#include "models/syntax/xml.h"

typedef enum {
    SKETCH_UNDECLARED, /* so far it has only been referred to */
    SKETCH_PLACE,
    SKETCH_TRANSITION,
    SKETCH_REFERENCE,
} SketchKind;

typedef struct SketchNode SketchNode;
struct SketchNode {
    const char *id;
    SketchKind kind;
    uint32_t line, column; /* of its element, or of the first that refers to it */
    NodeDrawing drawing;
    int32_t initial;
    int32_t capacity;     /* 0 for none */
    uint32_t level;       /* the number of subprocesses that it lies in */
    bool is_refined;      /* a transition whose subprocess takes its place */
    bool is_port;         /* a place that a subprocess shares with its parent */
    SketchNode *referent; /* of a reference */
    uint32_t number;      /* in the net */
};

typedef enum {
    LINK_FLOW, /* an input or an output, by its direction */
    LINK_READ,
    LINK_INHIBITOR,
} LinkKind;

typedef struct {
    SketchNode *source, *target;
    LinkKind kind;
    int32_t weight;
    uint32_t line, column;
    uint32_t nail_count;
    const Spot *nails;
} Link;

typedef struct {
    SketchNode *place;
    int32_t count;
} Tokens;

typedef struct {
    const char *file;
    Net *net;            /* empty until it is finished; its arena owns ids, labels and nails */
    Arena *arena;        /* owns the nodes */
    GHashTable *nodes;   /* by id */
    GPtrArray *declared; /* of SketchNode */
    GArray *links;
    GArray *finals; /* of Tokens: the final marking */
    uint32_t page_count;
    GError *error;
} Sketch;

Sketch *sketch_new(const char *file);
void sketch_free(Sketch *sketch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sketch, sketch_free)

/* Sets the error, and returns false. */
#define sketch_fail(sketch, element, ...)                                                          \
    position_fail(element_position(element), &(sketch)->error, DOWSER_ERROR_INPUT, __VA_ARGS__)
#define sketch_refuse(sketch, element, ...)                                                        \
    position_fail(element_position(element), &(sketch)->error, DOWSER_ERROR_UNSUPPORTED,           \
                  __VA_ARGS__)

/* The node that an attribute of `element` names, which may be declared later. NULL on an error. */
SketchNode *sketch_mention(Sketch *sketch, const Element *element, const char *attribute);

/* The node for `element`, to be filled in. NULL on an error, and for a subprocess's copy of a place
 * of its parent. */
SketchNode *sketch_declare(Sketch *sketch, const Element *element, SketchKind kind, uint32_t level);

/* The net with its drawing, not yet finished, or NULL on an error. */
Net *sketch_to_net(Sketch *sketch);
