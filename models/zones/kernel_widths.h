/* The kernels of every width for one instruction set. Only `kernels.c` includes this. */

#define ENTRY_BITS 8
#include "models/zones/kernel_template.h"
#define ENTRY_BITS 16
#include "models/zones/kernel_template.h"
#define ENTRY_BITS 32
#include "models/zones/kernel_template.h"
#define ENTRY_BITS 64
#include "models/zones/kernel_template.h"

static const Kernels *const G_PASTE(widths_, INSTRUCTIONS)[] = {
    &G_PASTE(kernels_, G_PASTE(INSTRUCTIONS, 8)),
    &G_PASTE(kernels_, G_PASTE(INSTRUCTIONS, 16)),
    &G_PASTE(kernels_, G_PASTE(INSTRUCTIONS, 32)),
    &G_PASTE(kernels_, G_PASTE(INSTRUCTIONS, 64)),
};

#undef INSTRUCTIONS
#undef VECTOR_BYTES
#undef KERNEL
