#include "server/content/mods/mod.h"

#include <ctype.h>

#include "protocol/voxel/block_name.h"
#include "server/content/files/document.h"
#include "server/content/files/file_names.h"

enum { NEEDS_MAX = 256, VERSION_SIZE_MAX = 32, DESCRIPTION_SIZE_MAX = 1024 };

bool mod_name_normalise(char *name) {
    text_make_lower(name);
    for (char *dash; (dash = strchr(name, '-'));) {
        *dash = '_';
    }
    return block_word_is_valid(name);
}

const char *mod_noun(const Mod *mod) {
    return mod->kind == MOD_PLUGIN ? "plugin" : mod->kind == MOD_CONTENT ? "content folder" : "mod";
}

static char *read_name(Node node) {
    char *name = text_copy_part(node_text(node), strnlen(node_text(node), BLOCK_WORD_MAX + 1));
    if (!mod_name_normalise(name)) {
        node_fail(node, "wanted a mod's name, of 1 to %d letters, digits, _ or -, got \"%.80s\"",
                  BLOCK_WORD_MAX, node_text(node));
    }
    return name;
}

/* One name may stand without brackets. */
static void read_names(Node list, TextList *names) {
    bool is_single = node_is_text(list);
    size_t count = is_single ? !node_is_null(list) : node_item_count(list);
    if (count > NEEDS_MAX) {
        node_fail(list, "at most %d names", NEEDS_MAX);
    }
    for (size_t i = 0; i < count && !list.document->failed; i++) {
        ARRAY_PUSH(names, read_name(is_single ? list : node_item(list, i)));
    }
}

static char *read_version(Node node) {
    const char *text = node_text(node);
    size_t size = 0;
    while (isalnum((uint8_t)text[size]) || (text[size] && strchr(".+-_~", text[size]))) {
        size++;
    }
    if (node_is_null(node) || size == 0 || text[size] || size > VERSION_SIZE_MAX) {
        node_fail(node, "wanted up to %d letters, digits, dots and dashes, such as 1.0.2",
                  VERSION_SIZE_MAX);
    }
    return text_copy(text);
}

static char *read_description(Node node) {
    if (strlen(node_text(node)) > DESCRIPTION_SIZE_MAX) {
        node_fail(node, "wanted a text of at most %d bytes", DESCRIPTION_SIZE_MAX);
    }
    return text_copy(node_text(node));
}

static char *name_of_folder(const char *path, Node root) {
    char *whole = realpath(path, NULL); /* for a path such as "." */
    const char *slash = strrchr(path, '/'), *last = slash ? slash + 1 : path;
    char *name = text_copy(whole && last[0] == '.' ? strrchr(whole, '/') + 1 : last);
    free(whole);
    if (!mod_name_normalise(name)) {
        node_fail(root,
                  "the folder names the mod, so call it by 1 to %d letters, digits, _ or -; or "
                  "give a name here, as in \"name: shop\"",
                  BLOCK_WORD_MAX);
    }
    return name;
}

static bool read_manifest(Mod *mod, Error *error) {
    Document document;
    Node root = document_open(&document, &mod->manifest), name = node_get(root, "name");
    node_allow_keys(root, (const char *[]){"version", "needs", "optional_needs", "description",
                                           "settings", "name", NULL});
    mod->name = node_present(name) ? read_name(name) : name_of_folder(mod->path, root);
    mod->version = read_version(node_require(root, "version"));
    mod->description = read_description(node_get(root, "description"));
    read_names(node_get(root, "needs"), &mod->needs);
    read_names(node_get(root, "optional_needs"), &mod->optional_needs);
    mod_settings_declare(&mod->settings, node_get(root, "settings"));
    return document_close(&document, error);
}

static void sort_files(const Sources *files, Mod *mod) {
    ARRAY_EACH (i, files) {
        Source file = files->items[i];
        if (strcmp(file.name, MANIFEST_FILE) == 0) {
            mod->manifest = file;
        } else {
            Sources *list =
                strcmp(strrchr(file.name, '.'), ".lua") == 0 ? &mod->scripts : &mod->content;
            ARRAY_PUSH(list, file);
        }
    }
}

static bool check_init(const Mod *mod, Error *error) {
    return !mod->scripts.count || sources_find(&mod->scripts, INIT_SCRIPT) ||
           FAIL(error, "%s would never run: a mod's Lua starts with %s/" INIT_SCRIPT,
                mod->scripts.items[0].path, mod->path);
}

/* Of a file in with/. NULL if its folder has no mod's name. The caller frees it. */
static char *partner_of(const Source *file) {
    size_t start = strlen(WITH_FOLDER);
    char *name = text_copy_part(file->name + start, file_name_with_size(file->name) - start - 1);
    if (!mod_name_normalise(name)) {
        free(name);
        return NULL;
    }
    return name;
}

bool mod_file_is_for(const Source *file, const char *partner) {
    char *own = file_name_with_size(file->name) ? partner_of(file) : NULL;
    bool is_for = own && partner ? strcmp(own, partner) == 0 : own == partner;
    free(own);
    return is_for;
}

bool mod_has_partner(const Mod *mod, const char *name) {
    ARRAY_EACH (i, &mod->partners) {
        if (strcmp(mod->partners.items[i], name) == 0) {
            return true;
        }
    }
    return false;
}

static bool find_partners(Mod *mod, Error *error) {
    ARRAY_EACH (i, &mod->content) {
        const Source *file = &mod->content.items[i];
        if (!file_name_with_size(file->name)) {
            continue;
        }
        char *name = partner_of(file);
        if (!name) {
            return FAIL(error,
                        "%s would never be read: a folder in " WITH_FOLDER " has a mod's name",
                        file->path);
        }
        if (!mod_has_partner(mod, name)) {
            ARRAY_PUSH(&mod->partners, text_copy(name));
            ARRAY_PUSH(&mod->optional_needs, text_copy(name));
        }
        free(name);
    }
    return true;
}

bool mod_read(const char *folder, ModKind kind, Mod *mod, Error *error) {
    *mod = (Mod){kind, .path = text_copy(folder)};
    for (size_t size = strlen(folder); size > 1 && folder[size - 1] == '/';) {
        mod->path[--size] = '\0';
    }
    Sources files = {0};
    bool read =
        kind == MOD_FOLDER
            ? mod_folder_read(mod->path, &files, error)
            : content_folder_read(folder, DEFAULT_FOLDER + (kind != MOD_STOCK), &files, error);
    sort_files(&files, mod);
    ARRAY_FREE(&files);
    if (kind == MOD_CONTENT) {
        mod->name = text_copy(mod->path);
        mod->version = text_copy("");
        mod->description = text_copy("");
        return read;
    }
    return read && (mod->manifest.name || FAIL(error, "%s has no " MANIFEST_FILE, mod->path)) &&
           read_manifest(mod, error) && check_init(mod, error) && find_partners(mod, error);
}

Mod mod_of_plugin(const Source *script) {
    Mod mod = {MOD_PLUGIN, text_copy(script->name), text_copy(script->path), text_copy(""),
               text_copy("")};
    sources_put(&mod.scripts, INIT_SCRIPT, script->path, buffer_bytes(&script->text));
    return mod;
}

void mod_free(Mod *mod) {
    free(mod->name);
    free(mod->path);
    free(mod->version);
    free(mod->description);
    text_list_free(&mod->needs);
    text_list_free(&mod->optional_needs);
    text_list_free(&mod->partners);
    mod_settings_free(&mod->settings);
    source_free(&mod->manifest);
    sources_free(&mod->content);
    sources_free(&mod->scripts);
}
