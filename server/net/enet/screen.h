/* Looks at a datagram before ENet does. */
#pragma once

#include "base/bytes.h"

/* False for one that no honest client sends, and that would make ENet set memory aside out of all
 * proportion: it trusts a fragment's count, and keeps empty packets and lost fragments for ever. */
bool datagram_is_harmless(Bytes datagram);
