#include <stdatomic.h>

#include "server/stream/crew.h"
#include "tests/support/testing.h"

enum { ITEMS_MAX = 1000, MEMBERS = 4 };

typedef struct {
    int times_done[ITEMS_MAX];
    atomic_int busy[MEMBERS];
    atomic_bool was_shared; /* a member's number, by two threads at once */
} Work;

static void count_items(void *context, int member, size_t first, size_t end) {
    Work *work = context;
    if (work->busy[member]++) {
        work->was_shared = true;
    }
    for (size_t i = first; i < end; i++) {
        work->times_done[i]++;
    }
    work->busy[member]--;
}

TEST(every_item_is_done_once_before_the_call_returns) {
    Crew *crew = crew_start(MEMBERS);
    for (size_t count = 0; count < ITEMS_MAX; count++) {
        Work work = {0};
        crew_run(crew, count, count_items, &work);
        assert_false(work.was_shared);
        for (size_t i = 0; i < ITEMS_MAX; i++) {
            assert_int_equal(work.times_done[i], i < count);
        }
    }
    crew_stop(crew);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_item_is_done_once_before_the_call_returns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
