/* Gives SQLite a simulated disk that holds one database and its log, for one thread. */
#pragma once

#include "tests/simulator/disk.h"

/* Call each with no connection open. In between, every connection is to this disk. */
void vfs_mount(Disk *mounted);
void vfs_unmount(void);
