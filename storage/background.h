/* How the threads that work for the loop thread share a core with it. */
#pragma once

/* Call first in such a thread. It then takes no core from a running thread when it wakes, and gets
 * the smaller share of one, so that the tick goes first where cores are short. */
void background_enter(void);
