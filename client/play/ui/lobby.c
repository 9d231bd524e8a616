/* The start screen. A page has one server, and keeps its boxes above a phone's keyboard. */
#include "client/play/kept/keyring.h"
#include "client/play/system/system.h"
#include "client/play/ui/lobby_parts.h"
#include "client/play/ui/typing.h"
#include "protocol/wire/messages.h"

enum { BANNER_HEIGHT = 38, PLAY_HEIGHT = 24, ROWS = 4, ROW_HEIGHT = 23 };

/* ---- What the player does ---- */

static void choose(Lobby *lobby, const char *address) {
    if (lobby->claim_is_from_link && strcmp(lobby->chosen, address) != 0) {
        lobby->claim_is_from_link = false;
        typed_set(&lobby->claim.typed, "");
    }
    text_print(lobby->chosen, sizeof lobby->chosen, "%s", address);
}

static void take_invitation(Lobby *lobby, const Invitation *invitation) {
    choose(lobby, invitation->address);
    if (invitation->name[0]) {
        typed_set(&lobby->name.typed, invitation->name);
    }
    if (invitation->claim[0]) {
        typed_set(&lobby->claim.typed, invitation->claim);
        lobby->claim_is_from_link = invitation->address[0];
    }
}

static void load_servers(Lobby *lobby) {
    Error error;
    if (!system_is_page && !servers_load(&lobby->servers, &error)) {
        lobby_say(lobby, TONE_BAD, "%s", error.message);
    }
}

void lobby_init(Lobby *lobby, const Invitation *given, const char *key_file) {
    char name[PLAYER_NAME_MAX + 1];
    keyring_last_name(name);
    typed_set(&lobby->name.typed, name);
    lobby->key_file = key_file;
    take_invitation(lobby, given);
}

void lobby_enter(Ui *ui, Lobby *lobby) {
    load_servers(lobby);
    lobby->shows_key = false;
    bool lacks_server = !system_is_page && !lobby->chosen[0] && !lobby->servers.count;
    ui_focus(ui, name_fault(lobby->name.typed.text) ? &lobby->name
                 : lacks_server                     ? &lobby->address
                                                    : NULL);
}

static void keep_name(Lobby *lobby, const char *name) {
    Error error;
    if (!keyring_keep_name(name, &error)) {
        lobby_say(lobby, TONE_BAD, "Your name is not remembered: %s", error.message);
    }
}

static void save_server(Lobby *lobby, const char *address) {
    Error error;
    if (!system_is_page && !servers_save(&lobby->servers, address, &error)) {
        lobby_say(lobby, TONE_BAD, "Not saved: %s", error.message);
    }
}

void lobby_note_join(Lobby *lobby, const Invitation *joined) {
    typed_set(&lobby->claim.typed, "");
    keep_name(lobby, joined->name);
    save_server(lobby, joined->address);
}

void lobby_free(Lobby *lobby) {
    servers_free(&lobby->servers);
}

static bool add_server(Ui *ui, Lobby *lobby) {
    Invitation invitation;
    Error unused;
    lobby->notice = (Line){0};
    if (!invitation_parse(lobby->address.typed.text, &invitation, &unused)) {
        lobby_say(lobby, TONE_BAD,
                  "%sPaste the link that the server's host sent you, or type an address such as "
                  "example.org:" DEFAULT_PORT,
                  lobby->address.typed.text[0] ? "That is not an address. " : "");
        ui_focus(ui, &lobby->address);
        return false;
    }
    take_invitation(lobby, &invitation);
    save_server(lobby, invitation.address);
    typed_set(&lobby->address.typed, "");
    ui_focus(ui, name_fault(lobby->name.typed.text) ? &lobby->name : NULL);
    return true;
}

/* The name's box has the focus at first, so that is where a link is pasted. */
static void take_link_for_name(Ui *ui, Lobby *lobby) {
    Invitation link;
    Error unused;
    const char *text = lobby->name.typed.text;
    if (!system_is_page && strstr(text, "://") && invitation_parse(text, &link, &unused)) {
        typed_set(&lobby->address.typed, text);
        typed_set(&lobby->name.typed, "");
        add_server(ui, lobby);
    }
}

static void remove_chosen(Lobby *lobby) {
    Error error;
    if (servers_remove(&lobby->servers, lobby->chosen, &error)) {
        lobby_say(lobby, TONE_GOOD, "Removed %s", lobby->chosen);
        choose(lobby, "");
    } else {
        lobby_say(lobby, TONE_BAD, "Not removed: %s", error.message);
    }
}

static bool play(Ui *ui, Lobby *lobby, Invitation *wish) {
    Error error;
    lobby->notice = (Line){0};
    if (!system_is_page && (lobby->address.typed.text[0] || !lobby->chosen[0]) &&
        !add_server(ui, lobby)) {
        return false;
    }
    if (!invitation_parse(lobby->chosen, wish, &error)) {
        lobby_say(lobby, TONE_BAD, "That server cannot be joined: %s", error.message);
        return false;
    }
    if (name_fault(lobby->name.typed.text)) {
        lobby_say(lobby, TONE_BAD, "You need a name first.");
        ui_focus(ui, &lobby->name);
        return false;
    }
    Typed claim = lobby->claim.typed;
    Invitation link; /* which may be in the box in place of its code */
    (void)invitation_parse(claim.text, &link, &error);
    text_print(wish->name, sizeof wish->name, "%s", lobby->name.typed.text);
    text_print(wish->claim, sizeof wish->claim, "%s",
               link.claim[0] ? link.claim : text_trim_line(claim.text));
    keep_name(lobby, wish->name);
    return true;
}

/* ---- What both layouts have ---- */

static void draw_banner(Ui *ui, int y) {
    int middle = ui->canvas.width / 2;
    canvas_heading(&ui->canvas, middle, y + 3, 3, WHITE, "Hamlet");
    canvas_text_centred(&ui->canvas, middle, y + 28, WHITE, "Explore, dig and build with friends");
}

static bool is_playable(const PingResult *result) {
    return result->state == PING_DONE && result->status.protocol == PROTOCOL_VERSION;
}

static Title state_of(const PingResult *result) {
    static const char *const states[] = {[PING_WAITING] = "Asking...",
                                         [PING_DONE] = "Another version",
                                         [PING_UNKNOWN_HOST] = "Not found",
                                         [PING_NO_ANSWER] = "No answer"};
    Title state;
    if (is_playable(result)) {
        text_print(state.text, sizeof state.text, "%d of %d playing", result->status.players,
                   result->status.max_players);
    } else {
        text_print(state.text, sizeof state.text, "%s", states[result->state]);
    }
    return state;
}

static bool has_name(const SavedServer *server) {
    return server->result.state == PING_DONE && server->result.status.name[0];
}

/* The second is set against the right edge, and the first has the rest. */
static void draw_pair(Ui *ui, Rect rect, Colour left_colour, const char *left, Colour right_colour,
                      const char *right) {
    int width = text_width(right);
    line_draw(ui, rect.x, rect.y, rect.width - width - 2 * GAP, left_colour, left);
    canvas_text(&ui->canvas, rect.x + rect.width - width, rect.y, right_colour, right);
}

/* `place` is that of the label. */
static void show_field(Ui *ui, Rect place, const char *label, TextBox *box, const char *hint) {
    canvas_text(&ui->canvas, place.x, place.y, INK, label);
    if (ui_take_click(ui, (Rect){place.x, place.y, place.width, LINE_HEIGHT})) {
        ui_focus(ui, box);
    }
    ui_text_box(ui, (Rect){place.x, place.y + LINE_HEIGHT, place.width, CONTROL_HEIGHT}, box, hint);
}

static void show_name(Ui *ui, Lobby *lobby, Rect place, Rect remark) {
    show_field(ui, place, "Your name", &lobby->name, "Such as ada");
    const char *name = lobby->name.typed.text, *fault = name_fault(name);
    paragraph_draw(ui, remark, *name && fault ? DARK_RED : PALE_INK,
                   !*name  ? "Pick any name. You need no account."
                   : fault ? fault
                           : "Other players will see this name.");
}

static void show_claim(Ui *ui, Lobby *lobby, Rect place) {
    show_field(ui, place, "Claim code", &lobby->claim, "Only if you got one");
}

static void show_key_and_settings(Ui *ui, Lobby *lobby, Rect row) {
    if (ui_button(ui, part_of(row, 0, 2), "Your key", false)) {
        lobby_key_open(ui, lobby);
    }
    if (ui_button(ui, part_of(row, 1, 2), "Settings", false)) {
        ui_open(ui, SCREEN_SETTINGS);
    }
}

/* ---- In a page ---- */

static bool show_in_page(Ui *ui, Lobby *lobby) {
    enum { WIDTH = 290, FIELDS = 15, REMARK = 46, PLAY = 58, OTHERS = PLAY + PLAY_HEIGHT + GAP };
    enum { HEIGHT = OTHERS + CONTROL_HEIGHT };
    int top = MAX_OF(ui->canvas.height / 2 - BANNER_HEIGHT - HEIGHT, 0) / 2;
    int width = lobby_room(ui, WIDTH), notice = paragraph_height(lobby->notice.text, width);
    draw_banner(ui, top);
    Rect room = lobby_panel(ui, top + BANNER_HEIGHT, width, HEIGHT + (notice ? notice + GAP : 0));
    const SavedServer *server = &lobby->servers.items[0];
    draw_pair(ui, room, INK, has_name(server) ? server->result.status.name : server->address,
              is_playable(&server->result) ? DARK_GREEN
              : server->result.state       ? DARK_RED
                                           : PALE_INK,
              state_of(&server->result).text);
    canvas_fill(&ui->canvas, (Rect){room.x, room.y + LINE_HEIGHT + 1, width, 1}, HOLLOW);
    Rect fields = {room.x, room.y + FIELDS, width};
    show_name(ui, lobby, part_of(fields, 0, 2),
              (Rect){room.x, room.y + REMARK, width, LINE_HEIGHT});
    show_claim(ui, lobby, part_of(fields, 1, 2));
    bool plays = ui_button(ui, (Rect){room.x, room.y + PLAY, width, PLAY_HEIGHT}, "Play", true);
    lobby_draw_notice(ui, lobby, (Rect){room.x, room.y + HEIGHT + GAP + 1, width, notice});
    show_key_and_settings(ui, lobby, (Rect){room.x, room.y + OTHERS, width, CONTROL_HEIGHT});
    return plays || ui->gesture.enter;
}

/* ---- On the desktop ---- */

static void draw_row(Ui *ui, Rect row, const SavedServer *server) {
    const PingResult *result = &server->result;
    char ping[16] = "";
    if (result->state == PING_DONE) {
        text_print(ping, sizeof ping, "%d ms", result->round_trip_ms);
    }
    Rect line = {row.x + GAP, row.y + 3, row.width - 2 * GAP};
    draw_pair(ui, line, WHITE, has_name(server) ? result->status.name : server->address,
              is_playable(result) ? GOOD
              : result->state     ? BAD
                                  : FAINT,
              state_of(result).text);
    line.y += LINE_HEIGHT;
    draw_pair(ui, line, FAINT, has_name(server) ? server->address : "", FAINT, ping);
}

static void show_list(Ui *ui, Lobby *lobby, Rect list) {
    const ServerList *servers = &lobby->servers;
    canvas_fill(&ui->canvas, list, 0x2A2824FF);
    canvas_frame(&ui->canvas, list, 0x14120EFF, 0xF6F2EAFF);
    if (!servers->count) {
        paragraph_draw(ui, (Rect){list.x + 14, list.y + 26, list.width - 28, list.height}, FAINT,
                       "No servers yet.\n\nAsk a friend who hosts one for its link, and paste it "
                       "below with Ctrl+V.");
        return;
    }
    int at = CLAMP(servers_find(servers, lobby->chosen) - ui->gesture.wheel, 0, servers->count - 1);
    int first =
        MIN_OF(CLAMP(lobby->first_row, at - ROWS + 1, at), MAX_OF(servers->count - ROWS, 0));
    int bar = servers->count > ROWS ? 6 : 0, inside = list.height - 2;
    lobby->first_row = first;
    for (int i = first, lit = at; i < MIN_OF(first + ROWS, servers->count); i++) {
        Rect row = {list.x + 1, list.y + 1 + (i - first) * ROW_HEIGHT, list.width - 2 - bar,
                    ROW_HEIGHT};
        if (i == lit || ui_hovers(ui, row)) {
            canvas_fill(&ui->canvas, row, i == lit ? 0x3A5832FF : 0xFFFFFF10);
        }
        draw_row(ui, row, &servers->items[i]);
        at = ui_take_click(ui, row) ? i : at;
    }
    Rect track = {list.x + list.width - 1 - bar, list.y + 1, bar, inside};
    canvas_fill(&ui->canvas,
                (Rect){track.x, track.y + inside * first / servers->count, bar,
                       inside * ROWS / servers->count},
                HOLLOW);
    if (ui_take_click(ui, track)) {
        at = (ui->pointer_y / ui->canvas.scale - track.y) * servers->count / inside;
    }
    choose(lobby, servers->items[at].address);
}

/* Returns whether Enter was for it. */
static bool show_servers(Ui *ui, Lobby *lobby, Rect room) {
    enum { ADD_WIDTH = 30, REMOVE_WIDTH = 46 };
    Rect list = {room.x, room.y + LINE_HEIGHT, room.width, ROWS * ROW_HEIGHT + 2};
    Rect box = {room.x, list.y + list.height + GAP, room.width - ADD_WIDTH - REMOVE_WIDTH - 2 * GAP,
                CONTROL_HEIGHT};
    Rect add = {box.x + box.width + GAP, box.y, ADD_WIDTH, CONTROL_HEIGHT};
    canvas_text(&ui->canvas, room.x, room.y, INK, "Servers");
    show_list(ui, lobby, list);
    bool entered = ui_text_box(ui, box, &lobby->address, "A link, or an address") &&
                   lobby->address.typed.text[0];
    if (ui_button(ui, add, "Add", false) || entered) {
        add_server(ui, lobby);
    }
    if (ui_button(ui, (Rect){add.x + ADD_WIDTH + GAP, box.y, REMOVE_WIDTH, CONTROL_HEIGHT},
                  "Remove", false) &&
        lobby->chosen[0]) {
        remove_chosen(lobby);
    }
    int y = box.y + CONTROL_HEIGHT + 3;
    lobby_draw_notice(ui, lobby, (Rect){room.x, y, room.width, room.y + room.height + GAP - y});
    return entered;
}

static bool show_on_desktop(Ui *ui, Lobby *lobby) {
    enum { WIDTH = 370, HEIGHT = 155, SIDE_WIDTH = 124, REMARK = 31, CLAIM = 53, PLAY = 89 };
    int top = (ui->canvas.height - CANVAS_HEIGHT_MIN) / 2;
    draw_banner(ui, top);
    Rect room = lobby_panel(ui, top + BANNER_HEIGHT, WIDTH, HEIGHT);
    Rect side = {room.x + WIDTH - SIDE_WIDTH, room.y, SIDE_WIDTH};
    room.width -= SIDE_WIDTH + 2 * GAP;
    bool plays = !show_servers(ui, lobby, room) && ui->gesture.enter;
    show_name(ui, lobby, side, (Rect){side.x, side.y + REMARK, SIDE_WIDTH, 2 * LINE_HEIGHT});
    show_claim(ui, lobby, (Rect){side.x, side.y + CLAIM + 2, SIDE_WIDTH});
    Rect row = {side.x, side.y + PLAY, SIDE_WIDTH, PLAY_HEIGHT - 2};
    plays |= ui_button(ui, row, "Play", true);
    row = (Rect){side.x, row.y + row.height + GAP, SIDE_WIDTH, CONTROL_HEIGHT};
    show_key_and_settings(ui, lobby, row);
    row.y += CONTROL_HEIGHT + GAP;
    ui->wants_to_quit |= ui_button(ui, row, "Quit", false);
    return plays;
}

bool lobby_show(Ui *ui, Lobby *lobby, Invitation *wish) {
    if (lobby->chosen[0]) {
        servers_show(&lobby->servers, lobby->chosen);
    }
    servers_ping(&lobby->servers, system_now_ms());
    take_link_for_name(ui, lobby);
    if (ui->gesture.file) {
        lobby_key_open(ui, lobby);
    }
    if (lobby->shows_key) {
        lobby_key_show(ui, lobby);
        return false;
    }
    return (system_is_page ? show_in_page : show_on_desktop)(ui, lobby) && play(ui, lobby, wish);
}
