/* A net for the page, as `NetData` in data.js. */
#pragma once

#include "models/net/net.h"
#include "trace/json.h"

json_t *plan_to_json(const Net *net);
