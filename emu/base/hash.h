/* uthash, set to survive a failed allocation. After an add, check HASH_ADDED. */
#pragma once

#define HASH_NONFATAL_OOM 1
#include <uthash.h>

#define HASH_ADDED(item) ((item)->hh.tbl != NULL)
