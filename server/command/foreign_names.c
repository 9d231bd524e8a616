/* What the commands of Minecraft and its best known plugins are called here. They are pointed to,
 * and not run, since their arguments differ. */
#include "server/command/command.h"

static const struct {
    const char *theirs, *ours;
} names[] = {
    {"op", "role NAME admin"},
    {"deop", "role NAME player"},
    {"lp luckperms pex promote demote", "role NAME ROLE"},
    {"whitelist", "allowlist on, off, add NAME, remove NAME or list"},
    {"pardon pardon-ip unbanip", "unban NAME_OR_ADDRESS"},
    {"ban-ip banip tempban", "ban NAME_OR_ADDRESS [DURATION] [REASON]"},
    {"banlist", "bans"},
    {"gamemode gm gmc gms gmsp", "mode NAME MODE"},
    {"teleport tphere tppos tpo", "tp [NAME] X Y Z, or tp [NAME] TO"},
    {"list who online", "players"},
    {"seen whois invsee", "player NAME"},
    {"broadcast bc", "say TEXT"},
    {"tell w whisper pm m", "msg NAME TEXT"},
    {"r", "reply TEXT"},
    {"tpask call", "tpa NAME"},
    {"tempmute", "mute NAME [DURATION] [REASON]"},
    {"unstuck", "stuck"},
    {"co coreprotect lb prism", "history X Y Z, lookup, or rollback NAME DURATION"},
    {"rg region claim res", "area add AREA X0 Z0 X1 Z1"},
    {"trust", "area trust AREA NAME"},
    {"untrust", "area untrust AREA NAME"},
    {"unclaim abandonclaim", "area remove AREA"},
    {"setworldspawn setspawn", "spawn X Z"},
    {"worldborder wb", "border set, show or remove"},
    {"/set /replace", "fill X0 Y0 Z0 X1 Y1 Z1 BLOCK [replace OLD]"},
    {"/regen regen", "regenerate X0 Z0 X1 Z1 [preview]"},
    {"save-all save-off save-on", "backup DIR; every change is saved as it is made"},
    {"tps lag", "status"},
    {"?", "help"},
};

const char *command_for_foreign_name(const Call *call, const char *name) {
    char word[WORD_MAX + 1];
    text_print(word, sizeof word, "%s", name);
    text_make_lower(word);
    const char *ours = NULL;
    for (size_t i = 0; i < COUNT_OF(names) && !ours; i++) {
        ours = text_has_word(names[i].theirs, word) ? names[i].ours : NULL;
    }
    if (!ours) {
        return NULL;
    }
    text_print(word, sizeof word, "%.*s", (int)strcspn(ours, " "), ours);
    EACH_COMMAND (command, call->shell->table) {
        if (command_starts_with(command, word) && command->role <= call_role(call)) {
            return ours;
        }
    }
    return NULL;
}
