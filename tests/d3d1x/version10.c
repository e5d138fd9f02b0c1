#define VERSION 10
#include "rig.h"

#include "both/bindings.h"
#include "both/contents.h"
#include "both/creation.h"
#include "both/identity.h"
#include "both/states.h"
#include "both/swap_chains.h"
#include "both/views.h"
