/* What is drawn on single cells: the outline, cracks, debris, and a machine's wrong cell. */
#pragma once

#include "client/play/scene/stage.h"

void marks_draw(Stage *stage);
