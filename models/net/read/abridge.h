/* Cuts a file of contest properties down to the one that is asked for. */
#pragma once

#include <glib.h>
#include <stdint.h>

/* The file up to the end of property `only`, with those before it emptied but for their lines,
 * since a search for their ends is many times quicker than Expat. If that is not safe, the whole
 * file. */
GBytes *properties_abridge(GBytes *bytes, uint32_t only);
