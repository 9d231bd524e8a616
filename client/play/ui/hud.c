#include "client/play/ui/hud.h"

#include <inttypes.h>
#include <string.h>

#include "client/play/game/hands.h"
#include "client/play/ui/widgets.h"

enum {
    CELL = HOTBAR_CELL,
    NAME_RANGE_BLOCKS = 64,
    CREATURE_NAME_BLOCKS = 12,
    NOTICE_MS = 2000,
    FADE_MS = 400,
    SILENCE_MS = 3000
};

static void show_tag(Canvas *canvas, int x, int y, Colour colour, const char *text) {
    canvas_fill(canvas, (Rect){x - 2, y - 1, text_width(text) + 3, LINE_HEIGHT}, 0x00000070);
    canvas_text(canvas, x, y, colour, text);
}

static void show_label(Canvas *canvas, const View *view, const double point[3], Colour colour,
                       const char *text) {
    vec2 place;
    if (hypot(point[0] - view->eye[0], point[2] - view->eye[2]) < NAME_RANGE_BLOCKS &&
        view_project(view, point, place)) {
        show_tag(canvas, (int)(place[0] * (float)canvas->width) - text_width(text) / 2,
                 (int)(place[1] * (float)canvas->height) - LINE_HEIGHT, colour, text);
    }
}

static void show_labels(Ui *ui, const View *view) {
    for (int i = 0;
         i < ui->game->crowd.count && ui->game->crowd.members[i].shown.kind == HAMLET_PLAYER; i++) {
        const HamletEntity *other = &ui->game->crowd.members[i].shown;
        show_label(&ui->canvas, view,
                   (double[]){other->feet[0], other->feet[1] + 2, other->feet[2]}, WHITE,
                   other->name);
    }
    ARRAY_EACH (i, &ui->game->herd.beasts) {
        const Beast *beast = &ui->game->herd.beasts.items[i];
        const double *feet = beast->shown.feet;
        vec3 way;
        view_offset(view, feet[0], feet[1], feet[2], way);
        if (beast->shown.name[0] && glm_vec3_norm(way) < CREATURE_NAME_BLOCKS) {
            /* Not white, so that none passes for a player. */
            show_label(
                &ui->canvas, view,
                (double[]){feet[0], feet[1] + beast_height(beast, ui_session(ui)) + 0.2, feet[2]},
                0xC8E8A0FF, beast->shown.name);
        }
    }
    const Mark *miss = &ui->game->player.hands.miss;
    if (miss->since_ms && miss->block >= 0) {
        show_label(&ui->canvas, view,
                   (double[]){miss->cell[0] + 0.5, miss->cell[1] + 1.0, miss->cell[2] + 0.5}, WHITE,
                   title_shown(ui_session(ui)->client, HAMLET_BLOCK_NAME,
                               hamlet_block_name(ui_session(ui)->client, miss->block))
                       .text);
    }
}

static void show_crosshair(Canvas *canvas) {
    int x = canvas->width / 2, y = canvas->height / 2;
    for (int shadow = 1; shadow >= 0; shadow--) {
        Colour colour = shadow ? 0x00000060 : 0xF0F0F0FF;
        canvas_fill(canvas, (Rect){x - 4 + shadow, y + shadow, 9, 1}, colour);
        canvas_fill(canvas, (Rect){x + shadow, y - 4 + shadow, 1, 9}, colour);
    }
}

static void show_draw(Canvas *canvas, double progress) {
    enum { WIDTH = 21 };
    Rect bar = {canvas->width / 2 - WIDTH / 2, canvas->height / 2 + 8, WIDTH, 2};
    if (progress > 0) {
        canvas_fill(canvas, bar, 0x00000080);
        bar.width = (int)(progress * WIDTH);
        canvas_fill(canvas, bar, progress < 1 ? 0xF0F0F0FF : 0xFFD050FF);
    }
}

static void show_hotbar(Ui *ui) {
    Canvas *canvas = &ui->canvas;
    const Hotbar *hotbar = &ui->game->player.hotbar;
    int x = (canvas->width - HAMLET_HOTBAR_SLOTS * CELL) / 2, y = canvas->height - CELL - 2;
    canvas_fill(canvas, (Rect){x - 1, y - 1, HAMLET_HOTBAR_SLOTS * CELL + 2, CELL + 2}, 0x14120EA8);
    for (int32_t slot = 0; slot < HAMLET_HOTBAR_SLOTS; slot++) {
        canvas_frame(canvas, (Rect){x + slot * CELL, y, CELL, CELL}, HOLLOW, 0x5C5850FF);
        ui_stack(ui, x + slot * CELL + 2, y + 2, hotbar_stack(hotbar, ui_session(ui), slot), WHITE);
    }
    for (int out = 0; out < 2; out++) {
        canvas_frame(
            canvas,
            (Rect){x + hotbar->selected * CELL - out, y - out, CELL + 2 * out, CELL + 2 * out},
            WHITE, PAPER);
    }
}

void hud_show(Ui *ui, const View *view) {
    show_labels(ui, view);
    hud_show_harm(ui);
    if (ui->screen == SCREEN_NONE) {
        show_crosshair(&ui->canvas);
        show_draw(&ui->canvas, weapons_draw_progress(&ui->game->player));
        show_hotbar(ui);
        hud_show_vitals(ui);
    }
}

void hud_show_notices(Ui *ui) {
    Canvas *canvas = &ui->canvas;
    const Session *session = ui_session(ui);
    const Line *notice = &session->notice;
    bool over_panel = ui->screen != SCREEN_NONE;
    double left_ms =
        NOTICE_MS + 40.0 * (double)strlen(notice->text) - (double)(session->now_ms - notice->at_ms);
    Wrapped wrapped;
    text_wrap(&wrapped, over_panel && notice->tone != TONE_BAD ? "" : notice->text,
              canvas->width - 20);
    int below = MAX_OF(28 + hud_vitals_height(ui), ui->boards_height);
    int y = over_panel ? 1 : canvas->height - below - wrapped.count * LINE_HEIGHT;
    for (int i = 0; i < wrapped.count && left_ms > 0; i++, y += LINE_HEIGHT) {
        int width = text_width(wrapped.lines[i]) + 4;
        canvas_fill(canvas, (Rect){(canvas->width - width) / 2, y - 1, width, LINE_HEIGHT},
                    colour_faded(notice->tone == TONE_PLAIN ? 0 : 0x000000B0, left_ms / FADE_MS));
        canvas_text_centred(canvas, canvas->width / 2, y,
                            colour_faded(colour_of_tone(notice->tone), left_ms / FADE_MS),
                            wrapped.lines[i]);
    }
    const char *trouble = session->now_ms - ui->game->heard_ms > SILENCE_MS
                              ? "The server is not answering"
                          : ui->game->player.body.motion.held ? "Waiting for the server"
                                                              : NULL;
    if (trouble) {
        show_tag(canvas, canvas->width - text_width(trouble) - 3, 3, BAD, trouble);
    }
}

void hud_show_debug(Ui *ui, const Workload *workload) {
    const Player *player = &ui->game->player;
    const HamletStatus *status = &player->session.status;
    const HamletAim *aim = &player->hands.aim;
    const double *feet = player->body.motion.feet;
    int minutes = (status->time_of_day * 60 / 1000 + 6 * 60) % (24 * 60);
    char text[1024], target[400] = "";
    if (player->hands.target > 0) {
        text_print(target, sizeof target, "%s at %d %d %d, %s\n",
                   hamlet_block_name(player->session.client, player->hands.target), aim->x, aim->y,
                   aim->z, side_names[aim->face]);
    }
    text_print(text, sizeof text,
               "%.0f frames a second\n"
               "%zu of %d meshes in sight, %.1f million vertices held\n"
               "Round trip %d ms, %" PRId64 " corrections, %.1f MB received\n"
               "At %.2f %.2f %.2f, in chunk %.0f %.0f\n"
               "Facing %s (yaw %.1f, pitch %.1f) at %02d:%02d\n%s",
               1000 / MAX_OF(workload->frame_ms, 1), workload->chunks_drawn, status->mesh_chunks,
               (double)workload->vertices / 1e6, status->round_trip_ms, status->corrections,
               (double)status->bytes_received / 1e6, feet[0], feet[1], feet[2],
               floor(feet[0] / CHUNK_BLOCKS), floor(feet[2] / CHUNK_BLOCKS),
               side_names[body_heading(&player->body)], player->body.yaw, player->body.pitch,
               minutes / 60, minutes % 60, target);
    int y = 3;
    for (char *line = text, *end; (end = strchr(line, '\n')); line = end + 1, y += LINE_HEIGHT) {
        *end = '\0';
        show_tag(&ui->canvas, 4, y, WHITE, line);
    }
}
