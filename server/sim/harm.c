#include "server/sim/harm.h"

const char *const harm_names[] = {[HARM_BLOW] = "blow",     [HARM_ARROW] = "arrow",
                                  [HARM_FALL] = "fall",     [HARM_DROWNING] = "drowning",
                                  [HARM_HUNGER] = "hunger", [HARM_BLOCK] = "block",
                                  [HARM_MOD] = "mod"};
