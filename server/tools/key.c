/* hamlet key: a server's public key, for the network file. */
#include "server/content/host/server_key.h"
#include "server/report/reply.h"
#include "server/tools/tools.h"

ExitStatus run_key(int argc, char **argv) {
    CommandLine line = {
        "hamlet key FILE",
        "Prints the public key of a server's key file: server.key in its world, or the one that\n"
        "--server-key names. The file is created if it is absent.",
        "hamlet key world/server.key",
        .operands_max = 1,
    };
    ExitStatus status;
    if (start_command(&line, argc, argv, &status)) {
        KeyPair key;
        Error error;
        bool loaded = line.operands.count ? server_key_load(line.operands.items[0], &key, &error)
                                          : FAIL(&error, "name the key's FILE");
        status = loaded
                     ? finish_with_reply(reply_ok("{s:s}", "key", key_to_text(key.public_key).text))
                     : finish_with_error(line.operands.count ? EXIT_FAILED : EXIT_USAGE, &error);
    }
    command_line_free(&line);
    return status;
}
