#include "base/job.h"
#include "base/json.h"
#include "base/parallel.h"
#include "base/text.h"
#include "model/state_table.h"
#include "support/support.h"

static void users_text_stays_text(void **unused) {
    static const char hostile[] = "</script>\"\\\n\033\xc2\x9b\xff'&é";
    lw_json json = {0};
    lw_json_string(&json, NULL, hostile);
    assert_string_equal(json.out.text, "\"\\u003c/script>\\\"\\\\\\n\\u001b\\u009b\\ufffd'&é\"");
    lw_buffer_release(&json.out);

    lw_buffer xml = {0};
    lw_buffer_xml(&xml, hostile);
    assert_string_equal(xml.text, "&#60;/script&#62;&#34;\\&#10;??"
                                  "?&#39;&#38;é");
    lw_buffer_release(&xml);

    lw_error error;
    lw_fail(&error, LW_E_SYNTAX, "%s", hostile);
    assert_string_equal(error.message, "</script>\"\\????"
                                       "?'&é");
}

static void every_character_decodes_as_it_was_encoded(void **unused) {
    for (int32_t character = 1; character <= 0x10ffff; character++) {
        char text[5];
        lw_encode_character((uint32_t)character, text);
        lw_span rest = lw_span_of(text);
        bool is_surrogate = character >= 0xd800 && character < 0xe000;
        assert_int_equal(lw_next_character(&rest), is_surrogate ? -1 : character);
    }
    lw_span overlong = lw_span_of("\xc0\xaf");
    assert_int_equal(lw_next_character(&overlong), -1);
}

static void a_part_of_a_job_can_run_out_alone(void **unused) {
    lw_job *job = lw_job_create(&(lw_job_options){.memory_bytes = 1000});
    lw_job part;
    lw_job_begin_part(&part, job, 1, 100);
    void *held = lw_job_alloc(&part, 60, 1);
    assert_int_equal(lw_job_memory_left(job), 940);
    assert_null(lw_job_alloc(&part, 60, 1));
    assert_int_equal(lw_job_stop_code(&part), LW_E_MEMORY);
    assert_int_equal(lw_job_stop_code(job), LW_E_NONE);
    lw_job_free(&part, held);
    assert_int_equal(lw_job_memory_left(job), 1000);
    assert_null(lw_job_alloc(job, SIZE_MAX / 2, 4));
    lw_job_begin_part(&part, job, 1, 0);
    assert_true(lw_job_should_stop(&part));
    lw_job_destroy(job);
}

enum { TASKS = 5000 };

static void count_visit(void *visits, size_t index, int thread) {
    ((int *)visits)[index]++;
}

static void parallel_work_is_done_once_or_not_at_all(void **unused) {
    static int visits[TASKS];
    lw_job *job = lw_job_create(&(lw_job_options){.threads = 3});
    assert_true(lw_parallel_for(job, 3, TASKS, count_visit, visits));
    lw_job_cancel(job);
    assert_false(lw_parallel_for(job, 3, TASKS, count_visit, visits));
    for (int i = 0; i < TASKS; i++) {
        assert_int_equal(visits[i], 1);
    }
    lw_job_destroy(job);
}

static void a_table_numbers_keys_in_the_order_first_seen(void **unused) {
    for (size_t size = 4; size <= 24; size += 4) {
        lw_table table = lw_table_of(test_job(), size);
        for (uint32_t i = 0; i < 2 * TASKS; i++) {
            uint32_t key[6] = {0};
            key[size / 4 - 1] = i % TASKS;
            assert_int_equal(lw_table_find(&table, key), i < TASKS ? LW_NO_ID : i % TASKS);
            assert_int_equal(lw_table_intern(&table, key), i % TASKS);
        }
        lw_table_release(&table);
    }
}

static void an_arena_keeps_to_its_limit(void **state) {
    lw_arena arena = {.limit = 100000};
    assert_true(lw_arena_charge(&arena, 50000));
    size_t given = 0;
    while (lw_arena_alloc(&arena, 1, 400)) {
        given += 400;
    }
    assert_in_range(given, 45000, 50000);
    assert_true(arena.is_full);
    lw_arena_release(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_arena_keeps_to_its_limit),
        cmocka_unit_test(users_text_stays_text),
        cmocka_unit_test(every_character_decodes_as_it_was_encoded),
        cmocka_unit_test(a_part_of_a_job_can_run_out_alone),
        cmocka_unit_test(parallel_work_is_done_once_or_not_at_all),
        cmocka_unit_test(a_table_numbers_keys_in_the_order_first_seen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
