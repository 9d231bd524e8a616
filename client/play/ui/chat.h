/* What was said, and the line that is being typed. */
#pragma once

#include "client/play/ui/ui.h"

/* Recent lines; or all, and the typed one, while the chat is open. */
void chat_show(Ui *ui);

/* Goes back, with 1, or forward, with -1, among the lines that were sent. */
void chat_recall(Ui *ui, int step);
/* As Tab does. */
void chat_complete(Ui *ui, bool backward);
/* Also closes the chat. */
void chat_send(Ui *ui);
