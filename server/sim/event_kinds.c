#include "server/sim/event_kinds.h"

#include "base/text.h"

#include <string.h>

#define CELL "x: integer; y: integer; z: integer"
#define MAYBE_BLOCK "x?: integer; y?: integer; z?: integer; block?: string"
#define AT_BLOCK "player: string; " CELL "; block: string"
#define CREATURE "entity: integer; creature: string"
#define EXCHANGE "item: string; count: integer; takes: table<string, integer>"
#define HARM                                                                                       \
    "player?: string; entity?: integer; creature?: string; " CELL                                  \
    "; kind: string; attacker?: string; attacker_entity?: integer; attacker_creature?: string"

const EventKind event_kinds[EVENT_COUNT] = {
    [EVENT_JOIN] = {"join", EVENT_IS_ASKED, true, "player: string; reloaded?: true",
                    "A player joins."},
    [EVENT_CHAT] = {"chat", EVENT_IS_ASKED, true,
                    "player: string; text: string; to?: string; " MAYBE_BLOCK,
                    "A player speaks, or writes a sign. `text` can be changed."},
    [EVENT_COMMAND] = {"command", EVENT_IS_ASKED, true, "player: string; command: string",
                       "A player runs a command."},
    [EVENT_DIG] = {"dig", EVENT_IS_ASKED, true,
                   AT_BLOCK "; item?: string; through?: string; drops: table<string, integer>",
                   "A player removes a block. `drops` can be changed."},
    [EVENT_PLACE] = {"place", EVENT_IS_ASKED, true, AT_BLOCK "; item?: string; through?: string",
                     "A player sets a block."},
    [EVENT_USE] = {"use", EVENT_IS_ASKED, true,
                   AT_BLOCK "; item?: string; face: string; handled: boolean",
                   "A player uses a block. `handled` can be changed."},
    [EVENT_USE_ITEM] = {"use_item", EVENT_IS_ASKED, true,
                        "player: string; item: string; " MAYBE_BLOCK
                        "; face?: string; handled: boolean",
                        "A player uses an item, on a block or on nothing. `handled` can be "
                        "changed."},
    [EVENT_USE_CREATURE] = {"use_creature", EVENT_IS_ASKED, true,
                            "player: string; " CREATURE "; " CELL
                            "; item?: string; handled: boolean",
                            "A player uses a creature. `handled` can be changed."},
    [EVENT_HAMMER] = {"hammer", EVENT_IS_ASKED, true,
                      AT_BLOCK "; item?: string; face: string; machine?: string; handled: boolean",
                      "A player strikes a block with a hammer. `handled` can be changed."},
    [EVENT_FORM] = {"form", EVENT_IS_ASKED, true, AT_BLOCK "; item?: string; machine: string",
                    "A player forms a machine."},
    [EVENT_OPEN] = {"open", EVENT_IS_ASKED, true,
                    "player?: string; " CELL "; block: string; machine?: string; through?: string",
                    "A player reaches what a container or a machine holds, in any way."},
    [EVENT_CRAFT] = {"craft", EVENT_IS_ASKED, true, "player: string; recipe: string; " EXCHANGE,
                     "A player crafts."},
    [EVENT_TRADE] = {"trade", EVENT_IS_ASKED, true,
                     "player: string; " CREATURE "; " CELL "; recipe: string; " EXCHANGE,
                     "A player trades with a creature."},
    [EVENT_DROP] = {"drop", EVENT_IS_ASKED, true,
                    "player: string; " CELL "; item: string; count: integer",
                    "A player drops items."},
    [EVENT_PICK_UP] = {"pick_up", EVENT_IS_ASKED, true,
                       "player: string; " CELL "; item: string; count: integer",
                       "A player picks items up."},
    [EVENT_DAMAGE] = {"damage", EVENT_IS_ASKED, true, HARM "; item?: string; amount: integer",
                      "A player or a creature is hurt. `amount` can be changed. It fails closed "
                      "only if the attacker is a player."},
    [EVENT_DEATH] = {"death", EVENT_IS_ASKED, false,
                     HARM "; message?: string; keep_items?: boolean; respawn?: {x: number, y: "
                          "number, z: number}; drops?: table<string, integer>",
                     "A player or a creature dies. A player's `message`, `keep_items` and "
                     "`respawn` can be changed, and a creature's `drops`."},
    [EVENT_ENTER] = {"enter", EVENT_IS_ASKED, true, "player: string; region: string; " CELL,
                     "A player comes into one of this mod's regions."},
    [EVENT_FALL_OUT] = {"fall_out", EVENT_IS_DUE, false, "player: string; " CELL,
                        "A player has reached the bottom of a void world. Unless the handler "
                        "teleports them, they come back at their bed or the spawn."},
    [EVENT_TIMER] = {"timer", EVENT_IS_DUE, false, CELL "; block: string",
                     "A timer that this mod set on a block is due."},
    [EVENT_RANDOM_TICK] = {"random_tick", EVENT_IS_DUE, false, CELL "; block: string",
                           "About once a minute, for each such block.", true},
    [EVENT_EXIT] = {"exit", EVENT_IS_REPORTED, false, "player: string; region: string",
                    "A player is no longer in one of this mod's regions."},
    [EVENT_LEAVE] = {"leave", EVENT_IS_REPORTED, false, "player: string", "A player has left."},
    [EVENT_PLACED] = {"placed", EVENT_IS_REPORTED, false,
                      "player?: string; " CELL "; block: string",
                      "A block has been set, by a player, a command or a mod.", true},
    [EVENT_COME_APART] = {"come_apart", EVENT_IS_REPORTED, false,
                          "player?: string; " CELL "; machine: string",
                          "A machine has come apart."},
    [EVENT_ADVANCEMENT] = {"advancement", EVENT_IS_REPORTED, false,
                           "player: string; machine: string",
                           "A player has formed their first machine of a kind."},
};

bool event_has_field(EventType type, const char *field) {
    for (const char *at = event_kinds[type].fields; at && *(at += strspn(at, "; "));
         at += strcspn(at, ";")) {
        if (strcspn(at, "?:") == strlen(field) && text_starts_with(at, field)) {
            return true;
        }
    }
    return false;
}
