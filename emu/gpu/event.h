/* Events: marks in a stream that the host and other streams can wait for. */
#pragma once

#include "base/status.h"

enum status event_create(bool is_timed, uint64_t *key);
enum status event_destroy(uint64_t key);
enum status event_record(uint64_t key, uint64_t stream_key);
enum status event_query(uint64_t key);
enum status event_synchronize(uint64_t key);
enum status event_elapsed(uint64_t start_key, uint64_t end_key, float *milliseconds);
enum status stream_wait_event(uint64_t stream_key, uint64_t key);
