/* A doubly linked list of links that live inside their owners. Zeroed lists and links are ready. */
#pragma once

#include <stddef.h>

typedef struct ListLink {
    struct ListLink *previous, *next;
    struct List *list; /* NULL while it is in none */
} ListLink;

typedef struct List {
    ListLink *first, *last;
} List;

#define LIST_OWNER(link, Type, member) ((Type *)(void *)((char *)(link)-offsetof(Type, member)))

/* Does nothing to a link that is in no list. */
static inline void list_remove(ListLink *link) {
    if (link->list) {
        *(link->previous ? &link->previous->next : &link->list->first) = link->next;
        *(link->next ? &link->next->previous : &link->list->last) = link->previous;
        *link = (ListLink){0};
    }
}

/* Moves the link to the end of the list. */
static inline void list_append(List *list, ListLink *link) {
    list_remove(link);
    *link = (ListLink){list->last, NULL, list};
    *(list->last ? &list->last->next : &list->first) = link;
    list->last = link;
}

/* The list is not empty. */
static inline ListLink *list_take_first(List *list) {
    ListLink *link = list->first;
    list->first = link->next;
    *(link->next ? &link->next->previous : &list->last) = NULL;
    *link = (ListLink){0};
    return link;
}
