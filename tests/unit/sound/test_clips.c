/* The stock sounds, as the client decodes them. */
#include "base/numbers.h"
#include "client/play/sound/clip.h"
#include "tests/support/testing.h"

static Bytes file_named(const char *name) {
    return buffer_bytes(&sources_find(default_sources(), name)->text);
}

static int largest_step(const Clip *clip) {
    int most = 0;
    for (size_t i = 1; i < clip->samples.count; i++) {
        most = MAX_OF(most, abs(clip->samples.items[i] - clip->samples.items[i - 1]));
    }
    return most;
}

TEST(each_is_small_audible_unclipped_and_without_a_click_at_its_ends) {
    size_t total = 0;
    ARRAY_EACH (i, default_sources()) {
        const Source *file = &default_sources()->items[i];
        if (!text_starts_with(file->name, "sounds/")) {
            continue;
        }
        total += file->text.size;
        Clip clip;
        assert_true(clip_decode(buffer_bytes(&file->text), &clip));
        int peak = 0, first = clip.samples.items[0],
            last = clip.samples.items[clip.samples.count - 1];
        ARRAY_EACH (at, &clip.samples) {
            peak = MAX_OF(peak, abs(clip.samples.items[at]));
        }
        assert_in_range(peak, 8000, 32000);
        if (clip.samples.count >= (size_t)clip.rate) { /* a loop */
            assert_in_range(abs(first - last), 0, largest_step(&clip) / 10);
        } else { /* it starts within the hiss that the encoder puts ahead of an attack */
            assert_in_range(abs(first), 0, peak / 15);
            assert_in_range(abs(last), 0, peak / 500);
        }
        ARRAY_FREE(&clip.samples);
    }
    assert_in_range(total, 1, 300 << 10);
}

TEST(a_loop_keeps_its_exact_length) {
    Clip clip;
    assert_true(clip_decode(file_named("sounds/water.ogg"), &clip));
    assert_int_equal(clip.rate, 22050);
    assert_int_equal(clip.samples.count, 3 * 22050);
    ARRAY_FREE(&clip.samples);
}

/* The file is a quarter of a second of 441 Hz on the left, with an amplitude of 16,000. */
TEST(stereo_is_mixed_down) {
    Source file;
    Error error;
    Clip clip;
    ASSERT_OK(source_read(TESTS_DIR "/unit/sound/stereo.ogg", &file, &error), &error);
    assert_true(clip_decode(buffer_bytes(&file.text), &clip));
    assert_int_equal(clip.samples.count, clip.rate / 4);
    assert_in_range(clip.samples.items[5025], 7500, 8500);
    assert_in_range(-clip.samples.items[5075], 7500, 8500);
    ARRAY_FREE(&clip.samples);
    source_free(&file);
}

TEST(what_is_not_a_sound_within_the_limits_is_refused) {
    enum { CHANNELS_AT = 39, RATE_AT = 40 };
    Bytes water = file_named("sounds/water.ogg");
    Clip clip;
    assert_false(clip_decode(bytes_of_text("RIFF"), &clip));
    assert_false(clip_decode((Bytes){water.data, 2000}, &clip));
    static const struct {
        int at;
        uint8_t value;
    } edits[] = {{CHANNELS_AT, 6}, {RATE_AT + 1, 1}, {RATE_AT + 2, 1}};
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        uint8_t *edited = memory_copy(water.data, water.size);
        edited[edits[i].at] = edits[i].value;
        assert_false(clip_decode((Bytes){edited, water.size}, &clip));
        assert_null(clip.samples.items);
        free(edited);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_is_small_audible_unclipped_and_without_a_click_at_its_ends),
        cmocka_unit_test(a_loop_keeps_its_exact_length),
        cmocka_unit_test(stereo_is_mixed_down),
        cmocka_unit_test(what_is_not_a_sound_within_the_limits_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
