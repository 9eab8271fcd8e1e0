/* A cache line of hashes. Slots fill from the front, never change again, and are 0 while empty.
 *
 * A scan may overlap other threads' writes. If the first slot that it saw empty is then claimed by
 * an exchange, all later ones were empty throughout, so the scan has missed nothing. */
#pragma once

#include "search/blind/sweep/barrier.h"

/* ThreadSanitizer cannot know that a vector load reads each aligned word atomically. */
#if defined(__has_feature)
#if __has_feature(thread_sanitizer)
#define BUCKET_PLAIN_SCAN
#endif
#endif
#if defined(__x86_64__) && !defined(__SANITIZE_THREAD__) && !defined(BUCKET_PLAIN_SCAN)
#define BUCKET_VECTOR_SCAN
#include <immintrin.h>
#endif

enum {
    BUCKET_SLOTS = CACHE_LINE / sizeof(uint64_t),
};

typedef struct {
    alignas(CACHE_LINE) _Atomic uint64_t slots[BUCKET_SLOTS];
} Bucket;

typedef struct {
    bool is_known;
    uint32_t used;
} Scan;

static inline Scan bucket_scan(const Bucket *bucket, uint64_t hash)
{
    Scan scan = {false, 0};
#pragma GCC unroll 8
    for (uint32_t i = 0; i < BUCKET_SLOTS; i++) {
        uint64_t slot = atomic_load_explicit(&bucket->slots[i], memory_order_relaxed);
        scan.is_known |= slot == hash;
        scan.used += slot != 0;
    }
    return scan;
}

#ifdef BUCKET_VECTOR_SCAN
#define WITH_AVX2 __attribute__((target("avx2,bmi2")))

WITH_AVX2 static inline Scan bucket_scan_avx2(const Bucket *bucket, uint64_t hash)
{
    const volatile __m256i *halves = (const volatile __m256i *)bucket;
    __m256i front = halves[0];
    __m256i back = halves[1];
    __m256i wanted = _mm256_set1_epi64x((int64_t)hash);
    __m256i matches = _mm256_cmpeq_epi64(front, wanted) | _mm256_cmpeq_epi64(back, wanted);
    __m256i zero = _mm256_setzero_si256();
    int empties = _mm256_movemask_pd((__m256d)_mm256_cmpeq_epi64(front, zero)) |
                  _mm256_movemask_pd((__m256d)_mm256_cmpeq_epi64(back, zero)) << 4;
    return (Scan){_mm256_movemask_epi8(matches) != 0,
                  (uint32_t)__builtin_ctz(empties | 1 << BUCKET_SLOTS)};
}
#endif
