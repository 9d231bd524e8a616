/* Builds templates for tests. Where their cells go is worked out here from the striker's point of
 * view, apart from the transforms under test. */
#pragma once

#include "tests/unit/play/handling.h"

typedef struct {
    const char *machine;
    BlockPos trigger;
    Face side;
    bool mirrored;
} Site;

const Multiblock *site_multiblock(const Rig *rig, Site site);
/* Where that cell of the template is. It may lie outside the template. */
BlockPos site_cell(const Rig *rig, Site site, BlockPos offset);
/* What becomes of a face of the template. */
Face site_face(Site site, Face face);
BlockId site_block(const Rig *rig, Site site, const MultiblockPart *part);

/* Puts the actor in front of the trigger, which loads the land there. */
void site_approach(Actor *actor, Site site);
/* Each sets blocks as a command would. The land is loaded. */
void site_build(Rig *rig, Site site);
void site_clear(Rig *rig, Site site);
/* Approaches, builds and strikes. Fails the test unless the machine forms. */
void site_form(Actor *actor, Site site);
