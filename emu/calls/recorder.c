#include "calls/recorder.h"

const struct call_recorder *gate_recorder;
bool gate_is_recording;
