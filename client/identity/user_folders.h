/* Where the user's files lie, by the XDG Base Directory Specification. */
#pragma once

typedef enum { USER_CONFIG, USER_CACHE } UserFolder;

/* The full path of Hamlet's file `name` in that folder, which the caller frees. A variable that
 * holds a relative path counts as unset. NULL if that leaves neither the folder's own nor HOME. */
char *user_file_path(UserFolder folder, const char *name);
/* The value of the folder's variable if it is relative, and so ignored; otherwise NULL. */
const char *user_folder_ignored(UserFolder folder);
