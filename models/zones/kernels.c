#include "models/zones/dbm.h"

#include <string.h>

#define NAMED(name) G_PASTE(G_PASTE(name, _), G_PASTE(INSTRUCTIONS, ENTRY_BITS))

#define INSTRUCTIONS portable
#define VECTOR_BYTES 16
#define KERNEL static inline
#include "models/zones/kernel_widths.h"

#if defined(__x86_64__) || defined(__i386__)
#define HAS_AVX2_KERNELS
#define INSTRUCTIONS avx2
#define VECTOR_BYTES 32
#define KERNEL static inline __attribute__((target("avx2")))
#include "models/zones/kernel_widths.h"
#endif

static const Kernels *narrowest(const Kernels *const *widths, int64_t magnitude)
{
    while ((*widths)->width < sizeof(Bound) && magnitude >= (*widths)->unbounded)
        widths++;
    return *widths;
}

const Kernels *kernels_portable_for(int64_t magnitude)
{
    return narrowest(widths_portable, magnitude);
}

const Kernels *kernels_for(int64_t magnitude)
{
#ifdef HAS_AVX2_KERNELS
    if (__builtin_cpu_supports("avx2"))
        return narrowest(widths_avx2, magnitude);
#endif
    return kernels_portable_for(magnitude);
}
