#include "server/tools/tool.h"

#include <inttypes.h>

#include "server/report/reply.h"

static json_t *piece_json(const Piece *piece, bool levels) {
    json_t *level =
        levels && piece->kind != PIECE_ROAD ? memory_checked(json_integer(piece->level)) : NULL;
    return json_pack("{s:s,s:s,s:i,s:i,s:i,s:i,s:o*}", "kind", piece->info->name, "facing",
                     face_names[piece->facing], "min_x", piece->box.min.x, "min_z",
                     piece->box.min.z, "max_x", piece->box.max.x, "max_z", piece->box.max.z, "y",
                     level);
}

json_t *village_json(int64_t seed, const Village *village, bool levels) {
    json_t *pieces = json_array();
    ARRAY_EACH (i, &village->pieces) {
        reply_append(pieces, piece_json(&village->pieces.items[i], levels));
    }
    char decimal[24];
    text_print(decimal, sizeof decimal, "%" PRId64, seed);
    return memory_checked(json_pack("{s:s,s:i,s:i,s:i,s:b,s:o}", "seed", decimal, "chunk_x",
                                    village->site.x, "chunk_z", village->site.z, "size",
                                    village->size, "built", village->built, "pieces", pieces));
}
