#include "client/play/game/trouble.h"

#include "base/text.h"

static const struct {
    const char *codes;
    Explanation explanation;
} rows[] = {
    {"no_answer",
     {"No answer",
      "The server may be switched off, or the address may be wrong. Check that you are online, and "
      "ask its host whether it is running. Its log may say more.",
      true}},
    {"unknown_host bad_address",
     {"Server not found",
      "No server with that address was found. Check its spelling, and that you are online.", true}},
    {"no_socket", {"No network", "This device would not open a connection."}},
    {"disconnected too_slow bad_packet bad_handshake",
     {"Connection lost", "The connection broke off, or was too slow. Check that you are online.",
      true}},
    {"stopping", {"The server has stopped", "If it is only restarting, it will be back soon."}},
    {"wrong_version",
     {"Another version",
      "This game and the server are of versions that do not fit together. Get the newest, or "
      "reload the page, and else tell the server's host.",
      true}},
    {"name_taken",
     {"That name is taken",
      "Choose another name. If it is yours, import your key from where you played before, or ask "
      "an admin of the server for a claim code.",
      .remedy = REMEDY_OTHER_NAME}},
    {"wrong_name",
     {"That key has another name",
      "Play under that name, or import the key that belongs to this one.",
      .remedy = REMEDY_OTHER_NAME}},
    {"bad_claim",
     {"That code does not work",
      "A claim code works once, for one name. Check both, or ask an admin of the server for a new "
      "code. A name that nobody has needs none.",
      .remedy = REMEDY_OTHER_NAME}},
    {"bad_name", {"That name will not do", "Choose another.", .remedy = REMEDY_OTHER_NAME}},
    {"server_key_changed",
     {"Is this the same server?",
      "A server proves who it is with a key, and this one's is not the key that it had before. "
      "Either its host has set it up anew, or somebody else is posing as it.\n\nAsk the host. "
      "Accept "
      "the new key only if they say that it has changed.",
      true, REMEDY_ACCEPT_KEY}},
    {"world_key_changed",
     {"Is this the same world?",
      "The world that you were in no longer has the key that it had. Trying again leads to the "
      "first "
      "world, which knows whether that is right.",
      true}},
    {"replaced",
     {"You joined from elsewhere",
      "Your name is now playing in another window, or on another device. Joining here ends that.",
      true}},
    {"kicked cancelled", {"Sent away", ""}},
    {"banned", {"Banned", "Only an admin of the server can lift a ban."}},
    {"not_allowed",
     {"By invitation only", "Tell an admin of the server your name, and ask to be let in."}},
    {"foreign_page", {"Not from this page", "Ask the host for the server's own link."}},
    {"ticket_needed",
     {"No way in here", "Join the first world of this network: its host has the address."}},
    {"server_full", {"The server is full", "Try again when somebody has left."}},
    {"too_many_connections",
     {"Too many from here", "Others on your network are playing. The host can allow more."}},
    {"too_fast", {"Too much at once", "Wait a moment, and try again."}},
    {"bad_server bad_message",
     {"Something went wrong", "The game and the server did not understand each other. If it "
                              "happens again, tell its host."}},
    {"own_files",
     {"Cannot keep your key",
      "The game keeps a key for your name, and one for each server. It needs storage that is "
      "neither full nor blocked."}},
    {"graphics", {"Cannot draw this world", "Try another device, or tell the server's host."}},
};

bool trouble_set(Trouble *trouble, const char *code, const char *cause) {
    text_print(trouble->code, sizeof trouble->code, "%s", code);
    return FAIL(&trouble->cause, "%s", cause);
}

Explanation trouble_explain(const Trouble *trouble) {
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (text_has_word(rows[i].codes, trouble->code)) {
            return rows[i].explanation;
        }
    }
    return (Explanation){.advice = ""};
}
