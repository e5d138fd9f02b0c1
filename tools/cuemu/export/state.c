#include "export/state.h"

struct exporter exporter;
