#include "search/timed/pool.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

typedef struct {
    Handle next; /* in its chain, or among the spare records of its size */
    uint32_t holders, size, hash;
    Word words[];
} Record;

enum {
    FIRST_CHAIN_COUNT = 64,
    SLACK_WORDS = WIDEST_VECTOR / sizeof(Word),
    MAX_WORDS = INT32_MAX,
};

struct Pool {
    GArray *words;      /* the records, which handles index, and then SLACK_WORDS */
    GArray *chains;     /* of Handle, by hash; their number is a power of two */
    GHashTable *spares; /* from a size to the first spare record */
    uint32_t count;
};

Pool *pool_new(void)
{
    Pool *pool = g_new0(Pool, 1);
    pool->words = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(Word)), 1 + SLACK_WORDS);
    pool->chains = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(Handle)), FIRST_CHAIN_COUNT);
    pool->spares = g_hash_table_new(NULL, NULL);
    return pool;
}

void pool_free(Pool *pool)
{
    g_array_unref(pool->words);
    g_array_unref(pool->chains);
    g_hash_table_unref(pool->spares);
    g_free(pool);
}

bool pool_has_room(const Pool *pool, uint64_t size)
{
    return pool->words->len + size / sizeof(Word) < MAX_WORDS;
}

static Record *record_at(const Pool *pool, Handle handle)
{
    return (Record *)&g_array_index(pool->words, Word, handle);
}

static Handle *chain_of(const Pool *pool, uint32_t hash)
{
    return &g_array_index(pool->chains, Handle, hash & (pool->chains->len - 1));
}

static void link_record(Pool *pool, Handle handle)
{
    Record *record = record_at(pool, handle);
    Handle *chain = chain_of(pool, record->hash);
    record->next = *chain;
    *chain = handle;
}

static void double_chains(Pool *pool)
{
    uint32_t old_count = pool->chains->len;
    g_array_set_size(pool->chains, 2 * old_count);
    for (uint32_t i = 0; i < old_count; i++) {
        Handle handle = *chain_of(pool, i);
        *chain_of(pool, i) = 0;
        for (Handle next; handle; handle = next) {
            next = record_at(pool, handle)->next;
            link_record(pool, handle);
        }
    }
}

static Handle first_spare(const Pool *pool, uint32_t size)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(pool->spares, GUINT_TO_POINTER(size)));
}

static void set_first_spare(Pool *pool, uint32_t size, Handle handle)
{
    g_hash_table_insert(pool->spares, GUINT_TO_POINTER(size), GUINT_TO_POINTER(handle));
}

static Handle allocate(Pool *pool, uint32_t size)
{
    Handle handle = first_spare(pool, size);
    if (handle) {
        set_first_spare(pool, size, record_at(pool, handle)->next);
        return handle;
    }
    handle = pool->words->len - SLACK_WORDS;
    g_array_set_size(pool->words, pool->words->len + (sizeof(Record) + size) / sizeof(Word));
    return handle;
}

Handle pool_hold(Pool *pool, Key string)
{
    uint32_t hash = (uint32_t)XXH3_64bits(string.bytes, string.size);
    for (Handle handle = *chain_of(pool, hash); handle; handle = record_at(pool, handle)->next) {
        Record *record = record_at(pool, handle);
        if (record->hash == hash && record->size == string.size &&
            memcmp(record->words, string.bytes, string.size) == 0) {
            record->holders++;
            return handle;
        }
    }
    if (++pool->count > pool->chains->len)
        double_chains(pool);
    Handle handle = allocate(pool, string.size);
    Record *record = record_at(pool, handle);
    *record = (Record){.holders = 1, .size = string.size, .hash = hash};
    memcpy(record->words, string.bytes, string.size);
    link_record(pool, handle);
    return handle;
}

void pool_release(Pool *pool, Handle handle)
{
    Record *record = record_at(pool, handle);
    if (--record->holders > 0)
        return;
    Handle *link = chain_of(pool, record->hash);
    while (*link != handle)
        link = &record_at(pool, *link)->next;
    *link = record->next;
    record->next = first_spare(pool, record->size);
    set_first_spare(pool, record->size, handle);
    pool->count--;
}

Key pool_get(const Pool *pool, Handle handle)
{
    const Record *record = record_at(pool, handle);
    return (Key){record->words, record->size};
}
