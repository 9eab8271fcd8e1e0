#include "search/blind/sweep/key_set.h"

#include "search/blind/pages.h"
#include "search/blind/sweep/barrier.h"
#include "search/blind/sweep/hash.h"

enum {
    BUCKET_SLOTS = CACHE_LINE / sizeof(uint64_t),
    SLICE_BUCKETS = HUGE_PAGE_SIZE / CACHE_LINE, /* growth moves and frees this many at a time */
    ROOMY_BUCKETS = 16 * SLICE_BUCKETS,          /* below this, speed counts for more than space */
    PREFETCH_DISTANCE = 24,
};

/* Slots fill from the front and 0 is an empty one. A full bucket overflows into the next. */
typedef struct {
    _Atomic uint64_t slots[BUCKET_SLOTS];
} Bucket;

typedef struct {
    Bucket *buckets;
    uint64_t size;
} Table;

struct KeySet {
    Table table;
    uint64_t limit; /* on `count`, leaving room for what threads may add before they look again */
    uint32_t threads;
    Budget *budget;
    atomic_bool has_zero;

    Table old;
    GArray **strays; /* by slice of `old`: hashes that belong in another slice's part of `table` */
    _Atomic uint64_t next_slice;

    alignas(CACHE_LINE) _Atomic uint64_t count;
};

/* The order of the hashes is that of the buckets at any size, so growth streams through both. */
static inline uint64_t home(Table table, uint64_t hash)
{
    return hash_scale(hash, table.size);
}

static uint64_t headroom(const KeySet *set)
{
    return (uint64_t)set->threads * 2 * KEY_BATCH;
}

static bool take_table(KeySet *set, uint64_t size, size_t released)
{
    Bucket *buckets = pages_new_replacing(size * sizeof(Bucket), released, set->budget);
    if (!buckets)
        return false;
    uint64_t slots = size * BUCKET_SLOTS;
    set->table = (Table){buckets, size};
    set->limit = (size < ROOMY_BUCKETS ? slots / 4 * 3 : slots / 6 * 5) - headroom(set);
    return true;
}

KeySet *key_set_new(uint32_t threads, Budget *budget)
{
    KeySet *set = g_aligned_alloc0(1, sizeof *set, alignof(KeySet));
    set->threads = threads;
    set->budget = budget;
    if (take_table(set, UINT64_C(1) << g_bit_storage(headroom(set) / BUCKET_SLOTS), 0))
        return set;
    g_aligned_free(set);
    return NULL;
}

void key_set_free(KeySet *set)
{
    pages_free(set->table.buckets, set->table.size * sizeof(Bucket));
    g_aligned_free(set);
}

bool key_set_is_crowded(const KeySet *set)
{
    return atomic_load_explicit(&set->count, memory_order_relaxed) > set->limit;
}

typedef enum {
    PROBE_KNOWN,
    PROBE_ADDED,
    PROBE_FULL,
} Probe;

/* If the exchange succeeds, the slots from `used` on were empty all along, so the scan has seen all
 * the others. */
G_ALWAYS_INLINE static inline Probe probe(Bucket *bucket, uint64_t hash, bool is_shared)
{
    for (;;) {
        bool is_known = false;
        uint32_t used = 0;
#pragma GCC unroll 8
        for (uint32_t i = 0; i < BUCKET_SLOTS; i++) {
            uint64_t slot = atomic_load_explicit(&bucket->slots[i], memory_order_relaxed);
            is_known |= slot == hash;
            used += slot != 0;
        }
        if (is_known)
            return PROBE_KNOWN;
        if (used == BUCKET_SLOTS)
            return PROBE_FULL;
        uint64_t empty = 0;
        if (!is_shared)
            atomic_store_explicit(&bucket->slots[used], hash, memory_order_relaxed);
        else if (!atomic_compare_exchange_strong(&bucket->slots[used], &empty, hash))
            continue;
        return PROBE_ADDED;
    }
}

static inline Bucket *next_bucket(Table table, Bucket *bucket)
{
    return bucket + 1 == table.buckets + table.size ? table.buckets : bucket + 1;
}

typedef struct {
    Bucket *bucket;
    uint64_t hash;
    uint32_t position;
} Lookup;

/* Probes each look-up's bucket, and keeps those that must go on to the next, which is prefetched.
 */
G_ALWAYS_INLINE static inline uint32_t probe_all(Table table, Lookup *lookups, uint32_t count,
                                                 bool *is_added, bool is_shared)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (i + PREFETCH_DISTANCE < count)
            __builtin_prefetch(lookups[i + PREFETCH_DISTANCE].bucket);
        Lookup lookup = lookups[i];
        Probe outcome = probe(lookup.bucket, lookup.hash, is_shared);
        is_added[lookup.position] = outcome == PROBE_ADDED;
        if (outcome == PROBE_FULL) {
            lookup.bucket = next_bucket(table, lookup.bucket);
            __builtin_prefetch(lookup.bucket);
            lookups[kept++] = lookup;
        }
    }
    return kept;
}

uint32_t key_set_insert(KeySet *set, const uint64_t *keys, uint32_t count, uint32_t *added,
                        uint32_t *untold)
{
    Table table = set->table;
    Lookup lookups[KEY_BATCH];
    bool is_added[KEY_BATCH];
    uint32_t pending = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint64_t hash = hash_word(keys[i]);
        if (G_UNLIKELY(hash == 0)) {
            is_added[i] = !atomic_exchange(&set->has_zero, true);
            continue;
        }
        Bucket *bucket = &table.buckets[home(table, hash)];
        if (pending < PREFETCH_DISTANCE)
            __builtin_prefetch(bucket);
        lookups[pending++] = (Lookup){bucket, hash, i};
    }
    while (pending > 0)
        pending = set->threads > 1 ? probe_all(table, lookups, pending, is_added, true)
                                   : probe_all(table, lookups, pending, is_added, false);
    uint32_t added_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        added[added_count] = i;
        added_count += is_added[i];
    }
    *untold += added_count;
    if (*untold >= KEY_BATCH) {
        set->count += *untold;
        *untold = 0;
    }
    return added_count;
}

static uint64_t slice_count(Table table)
{
    return (table.size + SLICE_BUCKETS - 1) / SLICE_BUCKETS;
}

bool key_set_begin_growth(KeySet *set)
{
    Table old = set->table;
    uint64_t slices = slice_count(old);
    uint64_t size = old.size < ROOMY_BUCKETS ? 2 * old.size : (slices + slices / 3) * SLICE_BUCKETS;
    /* Each thread holds a slice of the old table, and touches up to three of the new. */
    uint64_t in_flight = MIN(4 * (uint64_t)set->threads, slices);
    if (!take_table(set, size, (slices - in_flight) * HUGE_PAGE_SIZE))
        return false;
    set->old = old;
    set->strays = g_new(GArray *, slices);
    set->next_slice = 0;
    return true;
}

/* The bucket of the new table from which on the hashes of this old bucket lie. */
static uint64_t scaled(const KeySet *set, uint64_t old_bucket)
{
    return (uint64_t)((Wide)old_bucket * set->table.size / set->old.size);
}

static uint32_t gather(const Bucket *buckets, uint64_t count, uint64_t *hashes)
{
    uint32_t used = 0;
    for (uint64_t b = 0; b < count; b++) {
#pragma GCC unroll 8
        for (uint32_t i = 0; i < BUCKET_SLOTS; i++) {
            hashes[used] = atomic_load_explicit(&buckets[b].slots[i], memory_order_relaxed);
            used += hashes[used] != 0;
        }
    }
    return used;
}

/* A slice owns its part of the new table, so it needs no exchanges and can count its fill. */
static GArray *move_slice(const KeySet *set, uint64_t first, uint64_t end)
{
    enum {
        GATHERED_BUCKETS = 64,
    };
    Table table = set->table;
    uint64_t base = scaled(set, first);
    uint64_t owned = scaled(set, end) - base;
    g_autofree uint8_t *used = g_new0(uint8_t, owned);
    GArray *strays = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    for (uint64_t b = first; b < end; b += GATHERED_BUCKETS) {
        uint64_t hashes[GATHERED_BUCKETS * BUCKET_SLOTS];
        uint32_t count = gather(set->old.buckets + b, MIN(GATHERED_BUCKETS, end - b), hashes);
        for (uint32_t i = 0; i < count; i++) {
            uint64_t at = home(table, hashes[i]) - base;
            while (at < owned && used[at] == BUCKET_SLOTS)
                at++;
            if (at < owned)
                atomic_store_explicit(&table.buckets[base + at].slots[used[at]++], hashes[i],
                                      memory_order_relaxed);
            else
                g_array_append_val(strays, hashes[i]);
        }
    }
    return strays;
}

void key_set_help_growth(KeySet *set)
{
    for (uint64_t slice; (slice = set->next_slice++) < slice_count(set->old);) {
        uint64_t first = slice * SLICE_BUCKETS;
        uint64_t end = MIN(first + SLICE_BUCKETS, set->old.size);
        set->strays[slice] = move_slice(set, first, end);
        pages_free(set->old.buckets + first, (end - first) * sizeof(Bucket));
    }
}

void key_set_end_growth(KeySet *set)
{
    for (uint64_t slice = 0; slice < slice_count(set->old); slice++) {
        g_autoptr(GArray) strays = set->strays[slice];
        for (uint32_t i = 0; i < strays->len; i++) {
            uint64_t hash = g_array_index(strays, uint64_t, i);
            Bucket *bucket = &set->table.buckets[home(set->table, hash)];
            while (probe(bucket, hash, false) == PROBE_FULL)
                bucket = next_bucket(set->table, bucket);
        }
    }
    g_free(set->strays);
}
