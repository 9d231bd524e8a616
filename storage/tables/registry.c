#include "storage/tables/registry.h"

const Table *const world_tables[] = {WORLD_TABLES(TABLE_ADDRESS) NULL};
