/* How each machine is built, layer by layer, and what it makes. */
#include <string.h>

#include "client/play/ui/screens.h"
#include "client/play/ui/widgets.h"

enum { WIDTH = 396, HEIGHT = 232, LIST_WIDTH = 122, LIST_ROWS = 8, VIEW_EDGE = 126, GAP = 4 };

static void show_list(Ui *ui, int x, int y) {
    const Book *book = &ui->game->player.book;
    int first =
        CLAMP(ui->machine - LIST_ROWS / 2, 0, MAX_OF((int)book->machines.count - LIST_ROWS, 0));
    for (int i = first; i < MIN_OF(first + LIST_ROWS, (int)book->machines.count); i++) {
        Rect rect = {x, y + (i - first) * 16, LIST_WIDTH, 15};
        if (ui_button(ui, rect,
                      title_shown(ui_session(ui)->client, HAMLET_MACHINE_NAME,
                                  book->machines.items[i].name)
                          .text,
                      i == ui->machine)) {
            ui->machine = i;
            ui->layer = 0;
        }
    }
}

static bool is_trigger(const Blueprint *blueprint, int x, int y, int z) {
    return memcmp(blueprint->trigger, (int[]){x, y, z}, sizeof blueprint->trigger) == 0;
}

/* The layer from above, with the side to strike at the bottom. */
static void show_plan(Ui *ui, Rect box, const Blueprint *blueprint) {
    Canvas *canvas = &ui->canvas;
    const int *size = blueprint->size;
    int edge = MIN_OF((box.width - 2 * LINE_HEIGHT) / MAX_OF(size[0], size[2]), 26);
    ui_hollow(ui, box);
    for (int i = 0; i < size[0] * size[2]; i++) {
        int x = i % size[0], z = i / size[0], block = blueprint->cells[ui->layer][z][x];
        Rect cell = {box.x + (box.width - size[0] * edge) / 2 + x * edge,
                     box.y + (box.height - LINE_HEIGHT - size[2] * edge) / 2 + z * edge, edge,
                     edge};
        bool struck = is_trigger(blueprint, x, ui->layer, z);
        canvas_fill(canvas, (Rect){cell.x, cell.y, edge - 1, edge - 1}, struck ? GOLD : 0x00000030);
        canvas_model(canvas, (float)cell.x + (float)(edge - 1) / 2,
                     (float)cell.y + (float)(edge - 1) / 2, 0.56F * (float)edge,
                     (vec3){-0.5F, -0.5F, -0.5F}, models_block(canvas->models, block), WHITE);
        if (block >= 0 && ui_hovers(ui, cell)) {
            ui_tip(ui, WHITE, "%s",
                   title_shown(ui_session(ui)->client, HAMLET_BLOCK_NAME,
                               hamlet_block_name(ui_session(ui)->client, block))
                       .text);
            if (struck) {
                ui_tip(ui, GOLD, "Strike its front with a hammer");
            }
        }
    }
    canvas_text_centred(canvas, box.x + box.width / 2, box.y + box.height - 11, WHITE, "Front");
}

/* All up to the layer, and a ghost of the rest. */
static void show_build(Ui *ui, Rect box, const Blueprint *blueprint) {
    const int *size = blueprint->size;
    float span = 0.36F * (float)(size[0] + size[2]);
    float edge = (float)(box.width - 12) / MAX_OF(2 * span, span + 0.87F * (float)size[1]);
    ui_hollow(ui, box);
    for (int i = 0; i < size[0] * size[1] * size[2]; i++) {
        int x = i % size[0], z = i / size[0] % size[2], y = i / size[0] / size[2];
        vec3 offset = {(float)(2 * x - size[0]) / 2, (float)(2 * y - size[1]) / 2,
                       (float)(2 * z - size[2]) / 2};
        Colour tint = y > ui->layer ? 0xFFFFFF14 : y < ui->layer ? 0xA8A8A8FF : WHITE;
        canvas_model(&ui->canvas, (float)box.x + (float)box.width / 2,
                     (float)box.y + (float)box.height / 2, edge, offset,
                     models_block(ui->canvas.models, blueprint->cells[y][z][x]), tint);
    }
}

static void show_layers(Ui *ui, Rect row, const Blueprint *blueprint) {
    char label[64];
    ui->layer += ui->gesture.wheel +
                 ui_button(ui, (Rect){row.x + row.width - 20, row.y, 20, row.height}, "+", false) -
                 ui_button(ui, (Rect){row.x, row.y, 20, row.height}, "-", false);
    ui->layer = CLAMP(ui->layer, 0, blueprint->size[1] - 1);
    text_print(label, sizeof label, "Layer %d of %d", ui->layer + 1, blueprint->size[1]);
    canvas_text_centred(&ui->canvas, row.x + row.width / 2, row.y + 4, INK, label);
    text_print(label, sizeof label, "Hammer: layer %d, in gold", blueprint->trigger[1] + 1);
    canvas_text(&ui->canvas, row.x + row.width + GAP + 2, row.y + 4, INK, label);
}

/* In a row from `x`, as far as `end`. Returns where it stopped. */
static int show_amounts(Ui *ui, int x, int y, int end, const Amounts *amounts, bool are_blocks) {
    const HamletClient *client = ui_session(ui)->client;
    for (int i = 0; i < amounts->count && x + SLOT_EDGE <= end; i++, x += SLOT_EDGE) {
        const Amount *amount = &amounts->items[i];
        HamletStack stack = {are_blocks ? hamlet_block_item(client, amount->id) : amount->id,
                             amount->count};
        if (ui_slot(ui, (Rect){x, y, SLOT_EDGE, SLOT_EDGE}, stack, WHITE)) {
            ui_tip(ui, WHITE, "%s",
                   title_shown(ui_session(ui)->client, HAMLET_ITEM_NAME, amount->name).text);
        }
    }
    return x;
}

static void show_recipes(Ui *ui, Rect room, const Recipes *recipes) {
    int x = room.x, y = room.y, end = room.x + room.width;
    ARRAY_EACH (i, recipes) {
        const Recipe *recipe = &recipes->items[i];
        if (x > room.x && x + (recipe->takes.count + recipe->gives.count) * SLOT_EDGE + 8 > end) {
            x = room.x;
            y += SLOT_EDGE + 1;
        }
        if (y + SLOT_EDGE > room.y + room.height) {
            return;
        }
        x = show_amounts(ui, x, y, end, &recipe->takes, false);
        canvas_text(&ui->canvas, x + 2, y + 5, INK, ">");
        x = show_amounts(ui, x + 8, y, end, &recipe->gives, false) + 8;
    }
}

static void show_uses(Ui *ui, Rect room, const Blueprint *blueprint) {
    const int indent = 32, end = room.x + room.width, middle = room.x + room.width * 3 / 5;
    Amounts fuels = blueprint->fuels;
    for (int i = 0; i < fuels.count; i++) {
        fuels.items[i].count = 1;
    }
    canvas_text(&ui->canvas, room.x, room.y + 5, INK, "Parts");
    show_amounts(ui, room.x + indent, room.y, middle, &blueprint->parts, true);
    canvas_text(&ui->canvas, middle, room.y + 5, INK, fuels.count ? "Burns" : "It needs no fuel");
    show_amounts(ui, middle + indent, room.y, end, &fuels, false);
    int y = room.y + SLOT_EDGE + GAP;
    canvas_text(&ui->canvas, room.x, y + 5, INK, "Makes");
    show_recipes(ui, (Rect){room.x + indent, y, room.width - indent, room.y + room.height - y},
                 &blueprint->recipes);
}

void guide_show(Ui *ui) {
    const Book *book = &ui->game->player.book;
    int count = (int)book->machines.count;
    Rect panel = ui_panel(ui, WIDTH, HEIGHT, count ? "Guide" : "The server has named no machines");
    if (!count) {
        return;
    }
    int x = panel.x + PANEL_MARGIN, y = panel.y + TITLE_HEIGHT, plan_x = x + LIST_WIDTH + GAP;
    ui->machine = (ui->machine + ui->gesture.sideways + count) % count;
    show_list(ui, x, y);
    const Blueprint *blueprint = &book->machines.items[ui->machine];
    show_layers(ui, (Rect){plan_x, panel.y + 4, VIEW_EDGE, 15}, blueprint);
    show_plan(ui, (Rect){plan_x, y + GAP, VIEW_EDGE, VIEW_EDGE}, blueprint);
    show_build(ui, (Rect){plan_x + VIEW_EDGE + GAP, y + GAP, VIEW_EDGE, VIEW_EDGE}, blueprint);
    y += VIEW_EDGE + 3 * GAP;
    show_uses(ui, (Rect){x, y, WIDTH - 2 * PANEL_MARGIN, panel.y + HEIGHT - GAP - y}, blueprint);
}
