#include "search/symmetry/picture.h"

#include "base/arena.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

enum {
    PRICE_OF_VERTEX = 70,
    PRICE_OF_PART = 15,
};

typedef struct PictureIndex {
    Meter *meter;
    Arena *arena;
    GHashTable *records;
    GArray *draft; /* of bytes: the record that is being looked up */
} PictureIndex;

static size_t key_size(const VertexRecord *record)
{
    return sizeof(Label) + record->part_count * sizeof(Vertex);
}

static const char *key_of(const VertexRecord *record)
{
    return (const char *)record + offsetof(VertexRecord, label);
}

static guint hash_record(const void *record)
{
    return (guint)XXH3_64bits(key_of(record), key_size(record));
}

static gboolean records_equal(const void *left, const void *right)
{
    return key_size(left) == key_size(right) &&
           memcmp(key_of(left), key_of(right), key_size(left)) == 0;
}

Picture *picture_new(Meter *meter)
{
    Picture *picture = g_new(Picture, 1);
    *picture = (Picture){g_ptr_array_new(), .index = g_new(PictureIndex, 1)};
    *picture->index =
        (PictureIndex){meter, arena_new(), g_hash_table_new(hash_record, records_equal),
                       g_array_new(FALSE, FALSE, 1)};
    return picture;
}

void picture_free(Picture *picture)
{
    arena_free(picture->index->arena);
    g_hash_table_unref(picture->index->records);
    g_array_unref(picture->index->draft);
    g_free(picture->index);
    g_ptr_array_unref(picture->records);
    g_free(picture);
}

static int compare_vertices(const void *left, const void *right)
{
    Vertex a = *(const Vertex *)left;
    Vertex b = *(const Vertex *)right;
    return (a > b) - (a < b);
}

/* Sorts the parts, and leaves each once, for a graph has no parallel arcs. Gives their number. */
static uint32_t tidy_parts(Picture *picture, Vertex *parts, uint32_t count)
{
    qsort(parts, count, sizeof *parts, compare_vertices);
    uint32_t kept = 0;
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && parts[end] == parts[first])
            end++;
        Label repeat = {VERTEX_REPEAT, .traits = {(int32_t)(end - first)}};
        parts[kept++] =
            end - first > 1 ? picture_vertex(picture, repeat, &parts[first], 1) : parts[first];
    }
    if (kept < count)
        qsort(parts, kept, sizeof *parts, compare_vertices);
    return kept;
}

static Vertex add_record(Picture *picture, const VertexRecord *draft, size_t size)
{
    VertexRecord *record = arena_copy(picture->index->arena, draft, size);
    record->number = picture->records->len;
    for (uint32_t i = 0; i < record->part_count; i++)
        record->height = MAX(record->height, picture_record(picture, record->parts[i])->height + 1);
    picture->arc_count += record->part_count;
    g_ptr_array_add(picture->records, record);
    g_hash_table_add(picture->index->records, record);
    return record->number;
}

Vertex picture_vertex(Picture *picture, Label label, Vertex *parts, uint32_t count)
{
    if (!picture)
        return NO_VERTEX;
    PictureIndex *index = picture->index;
    meter_count(index->meter,
                (PRICE_OF_VERTEX + (uint64_t)PRICE_OF_PART * count) *
                    picture_price_factor(picture->records->len),
                0);
    if (count > 1)
        count = tidy_parts(picture, parts, count);
    size_t size = sizeof(VertexRecord) + count * sizeof(Vertex);
    VertexRecord *draft = (VertexRecord *)g_array_set_size(index->draft, (guint)size)->data;
    *draft = (VertexRecord){.part_count = count, .label = label};
    for (uint32_t i = 0; i < count; i++)
        draft->parts[i] = parts[i];
    const VertexRecord *known = g_hash_table_lookup(index->records, draft);
    return known ? known->number : add_record(picture, draft, size);
}

Vertex picture_role(Picture *picture, int32_t role, Vertex part)
{
    return role == 0 ? part
                     : picture_vertex(picture, (Label){VERTEX_ROLE, .traits = {role}}, &part, 1);
}

Vertex picture_tuple(Picture *picture, Label label, Vertex *parts, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        parts[i] = picture_role(picture, (int32_t)i, parts[i]);
    return picture_vertex(picture, label, parts, count);
}

int vertex_compare_colours(const VertexRecord *left, const VertexRecord *right)
{
    if (left->label.kind != right->label.kind)
        return left->label.kind < right->label.kind ? -1 : 1;
    if (left->height != right->height)
        return left->height < right->height ? -1 : 1;
    return memcmp(left->label.traits, right->label.traits, sizeof left->label.traits);
}
