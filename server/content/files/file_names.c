#include "server/content/files/file_names.h"

#include <fnmatch.h>
#include <string.h>

#include "base/text.h"

#define MATCHES(name, ...) matches(name, (const char *[]){__VA_ARGS__, NULL})

static bool matches(const char *name, const char *const *patterns) {
    while (*patterns && fnmatch(*patterns, name, FNM_CASEFOLD) != 0) {
        patterns++;
    }
    return *patterns != NULL;
}

char *file_name_as_yaml(const char *path) {
    if (!MATCHES(path, "*.yaml", "*.yml")) {
        return NULL;
    }
    char *name = text_format("%.*s.yaml", (int)(strrchr(path, '.') - path), path);
    text_make_lower(name);
    return name;
}

char *file_name_as_asset(const char *path, size_t start) {
    if (fnmatch("sounds/*.ogg", path + start, FNM_CASEFOLD | FNM_PATHNAME) != 0 &&
        fnmatch("tiles/*.png", path + start, FNM_CASEFOLD | FNM_PATHNAME) != 0) {
        return NULL;
    }
    char *name = text_copy(path);
    text_make_lower(name);
    return name;
}

size_t file_name_with_size(const char *path) {
    const char *end =
        MATCHES(path, WITH_FOLDER "*") ? strchr(path + strlen(WITH_FOLDER), '/') : NULL;
    return end ? (size_t)(end + 1 - path) : 0;
}

bool file_name_is_incidental(const char *name) {
    return MATCHES(name, ".*", "*~", "#*#", "*.bak", "*.orig", "*.swp", "thumbs.db", "desktop.ini",
                   "*:zone.identifier", "icon\r", "__macosx", "lost+found") ||
           (MATCHES(name, "*.md", "readme*", "licen[cs]e*", "unlicense*", "copying*", "copyright*",
                    "notice*", "authors*", "credits*", "changelog*") &&
            !MATCHES(name, "*.yaml*", "*.yml*", "*.lua*", "*.png", "*.ogg"));
}

bool file_name_is_put_aside(const char *name, bool is_folder) {
    const char *dot = strrchr(name, '.');
    return (dot || is_folder) &&
           MATCHES(dot ? dot + 1 : name, "off", "disabled", "unused", "old", "backup", "backups",
                   "example", "examples", "sample", "dpkg-old", "dpkg-dist", "dpkg-new");
}

bool file_name_hides_yaml(const char *name) {
    return MATCHES(name, "*.yaml.txt", "*.yml.txt", "*.yaml.rtf", "*.yml.rtf");
}

bool file_name_is_archive(const char *name) {
    return MATCHES(name, "*.zip", "*.tar", "*.tgz", "*.gz", "*.xz", "*.7z", "*.rar");
}

bool file_name_is_script(const char *name) {
    return MATCHES(name, "*.lua", "*.lua.txt", "*.lua.rtf");
}

const char *file_name_advice(const char *name) {
    if (file_name_hides_yaml(name)) {
        return "save it as plain text, with a name that ends in .yaml; a file manager may hide the "
               "last ending";
    }
    if (MATCHES(name, "*.png", "*.jpg", "*.jpeg", "*.gif", "*.bmp", "*.webp")) {
        return "a picture is a PNG file that ends in .png, directly in tiles/";
    }
    if (MATCHES(name, "*.ogg", "*.oga", "*.opus", "*.wav", "*.mp3", "*.flac", "*.m4a")) {
        return "a sound is an Ogg Vorbis file that ends in .ogg, directly in sounds/";
    }
    if (MATCHES(name, "*.nbt")) {
        return "hamlet import turns it into YAML";
    }
    if (MATCHES(name, "*.lua")) {
        return "a plugin belongs in the folder given to --plugins";
    }
    if (file_name_is_archive(name)) {
        return "unpack it first";
    }
    return "only files that end in .yaml or .yml are read";
}
