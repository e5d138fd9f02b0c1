#include "gpu/watch.h"

const struct work_watcher *work_watcher;
