/* A small world with one of everything within reach of a player called ada. */
#pragma once

#include "tests/unit/play/rig.h"

#define YARD_FEET AT(0, 4, 3)
#define YARD_TRIGGER AT(0, 5, 1) /* of a formed coke oven, which lies in four chunks */
#define YARD_CHEST AT(2, 4, 3)
#define YARD_FURNACE AT(-2, 4, 3)
#define YARD_FREE_CELL AT(1, 4, 5)

/* Ada has left it again. The caller finishes the rig. */
Rig *yard_start(void);
/* One yard for many inputs, as making it costs far more than running one. So a finding may depend
 * on the inputs before it; a new yard is made every few hundred. */
Rig *yard_shared(void);

/* Its plugin has the commands `form` and `menu`, and says this after an answer that is wrong. */
#define YARD_ALARM "a wrong answer got through"

/* Ends a transaction of the target's own on the world's file, which the server then takes for its.
 */
void yard_commit(const Rig *rig);
