#define VERSION 11
#include "rig.h"

#include "both/draws.h"
#include "both/refusals.h"
#include "both/sharing.h"
