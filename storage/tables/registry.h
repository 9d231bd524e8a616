/* The tables of a world. A row here has NAME_table, which one file defines, created in new worlds
 * and in old ones, witnessed, checked, backed up and repaired. docs/architecture.md describes them.
 */
#pragma once

#include "storage/db/table.h"

/* Add rows at the end: if a file's list of tables is lost, a repair seeks them in this order. */
#define WORLD_TABLES(ROW)                                                                          \
    ROW(profile)                                                                                   \
    ROW(profile_files)                                                                             \
    ROW(blocks)                                                                                    \
    ROW(items)                                                                                     \
    ROW(chunks)                                                                                    \
    ROW(machines)                                                                                  \
    ROW(players)                                                                                   \
    ROW(set_aside)                                                                                 \
    ROW(advancements)                                                                              \
    ROW(stations)                                                                                  \
    ROW(rules)                                                                                     \
    ROW(history)                                                                                   \
    ROW(forceloads)                                                                                \
    ROW(state)                                                                                     \
    ROW(regenerated)                                                                               \
    ROW(creatures)                                                                                 \
    ROW(overviews)

#define TABLE_DECLARATION(name) extern const Table name##_table;
#define TABLE_ADDRESS(name) &name##_table,

WORLD_TABLES(TABLE_DECLARATION)

/* Ends with NULL. */
extern const Table *const world_tables[];
extern const Schema world_schema;
