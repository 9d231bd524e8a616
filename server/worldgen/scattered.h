/* Templates that are scattered over the land. Safe on any thread; no chunk is made. */
#pragma once

#include "server/content/template.h"
#include "server/worldgen/cache.h"
#include "server/worldgen/generator.h"

/* Free columns between any two; and the most along a side of one. */
enum { LANDMARK_GAP = 2, LANDMARK_EDGE_MAX = 128 };

/* One kind, as a generator holds it. */
typedef struct {
    const Generator *generator;
    const ScatterRules *rules;
    Template template;
    Cache *proposals; /* at most one in each square of its spacing */
} Scattering;

typedef struct {
    const Scattering *kind;
    Area box;
    int bottom, top; /* the y of its first and last layer */
    uint8_t turns;
    uint64_t rank; /* of two proposals that are too close, the higher stays */
} Landmark;

typedef ARRAY(Landmark) Landmarks;

/* The structures that are really placed and reach into the area, of one kind or with NULL of all.
 * The caller frees them. */
Landmarks landmarks_in(const Generator *generator, const ScatterRules *kind, Area area);

/* For the cache of a Scattering, which is the context. */
CacheMaker landmark_propose;
