#include "base/buffer.h"
#include "draw/print/pages.h"
#include "loopwright/image.h"
#include "support/support.h"

static const char sample[] = "name: Sample\nbudget: 20\ncommands: up right\nmap:\n@a1A1!e\n";

static int count_sprites(const lw_picture *picture, const char *id) {
    int count = 0;
    for (size_t i = 0; i < picture->count; i++) {
        const lw_shape *shape = &picture->shapes[i];
        count += shape->type == LW_SHAPE_SPRITE &&
                 strcmp(lw_sheet_id(picture->sheet, shape->sprite.number), id) == 0;
    }
    return count;
}

static char *atlas_svg(lw_look look) {
    lw_picture *picture = NULL;
    assert_int_equal(lw_draw_atlas(&look, 1, 1, 64, &picture, NULL), LW_OK);
    char *svg = lw_picture_svg(picture);
    lw_picture_destroy(picture);
    return svg;
}

static void every_channel_has_a_mark_of_its_own(void **state) {
    (void)state;
    lw_look look = {lw_registry_find(test_registry(), "portal"), NULL, LW_NO_DIRECTION, 0, {0, 0}};
    char *drawn[LW_MAX_CHANNELS];
    for (look.mark = 0; look.mark < LW_MAX_CHANNELS; look.mark++) {
        drawn[look.mark] = atlas_svg(look);
        for (int earlier = 0; earlier < look.mark; earlier++) {
            assert_string_not_equal(drawn[earlier], drawn[look.mark]);
        }
    }
    for (int i = 0; i < LW_MAX_CHANNELS; i++) {
        lw_free(drawn[i]);
    }
}

static void an_atlas_puts_each_look_in_its_square(void **state) {
    (void)state;
    lw_look looks[5] = {
        [4] = {lw_registry_find(test_registry(), "conveyor"), NULL, LW_LEFT, -1, {0, 0}}};
    lw_picture *picture = NULL;
    assert_int_equal(lw_draw_atlas(looks, 5, 3, 32, &picture, NULL), LW_OK);
    assert_int_equal(lw_picture_width(picture), 96);
    assert_int_equal(lw_picture_height(picture), 64);
    char *svg = lw_picture_svg(picture);
    assert_non_null(strstr(svg, "#floor\" x=\"32\" y=\"32\" width=\"32\" height=\"32\"/>"));
    assert_non_null(strstr(svg, "#conveyor\" x=\"32\" y=\"32\" width=\"32\" height=\"32\""
                                " transform=\"rotate(270 48 48)\"/>"));
    lw_free(svg);
    lw_picture_destroy(picture);
    assert_int_equal(lw_draw_atlas(looks, 5, 0, 32, &picture, NULL), LW_INVALID);
}

static lw_level *open_field(int side) {
    lw_buffer text = {0};
    lw_buffer_text(&text, "map:\n");
    for (int i = 0; i < side * side; i++) {
        lw_buffer_text(&text, i == 0 ? "@" : i == side * side - 1 ? "X" : ".");
        lw_buffer_text(&text, i % side == side - 1 ? "\n" : "");
    }
    lw_level *level = test_level(text.text);
    lw_buffer_release(&text);
    return level;
}

static void a_large_map_takes_few_shapes_and_keeps_its_pieces(void **state) {
    (void)state;
    lw_level *level = open_field(600);
    lw_picture *picture = NULL;
    assert_int_equal(lw_draw_level(level, NULL, NULL, &picture, NULL), LW_OK);
    assert_in_range(picture->count, 3, 10);
    assert_int_equal(count_sprites(picture, "player"), 1);
    assert_int_equal(count_sprites(picture, "exit"), 1);
    lw_picture_destroy(picture);
    lw_error error;
    assert_int_equal(lw_draw_paper(level, &picture, &error), LW_INVALID);
    assert_int_equal(error.code, LW_E_TOO_LARGE);
    lw_level_destroy(level);
}

static void assert_within_margins(const lw_picture *paper) {
    int page = 0;
    for (size_t i = 0; i < paper->count; i++) {
        lw_box box = paper->shapes[i].box;
        assert_in_range((int)box.y / LW_PAGE_HEIGHT, page, page + 1);
        page = (int)box.y / LW_PAGE_HEIGHT;
        assert_in_range(box.x + box.width, LW_PAGE_MARGIN, LW_PAGE_WIDTH - LW_PAGE_MARGIN);
        assert_in_range(box.y + box.height - page * LW_PAGE_HEIGHT, LW_PAGE_MARGIN,
                        LW_PAGE_MARGIN + LW_PRINT_HEIGHT);
    }
    assert_int_equal(lw_picture_height(paper), (page + 1) * LW_PAGE_HEIGHT);
}

static void paper_kits_keep_to_their_pages(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 100; seed++) {
        lw_level *level = test_random_level(seed, RANDOM_ROOMY);
        lw_picture *paper = NULL;
        assert_int_equal(lw_draw_paper(level, &paper, NULL), LW_OK);
        assert_within_margins(paper);
        lw_picture_destroy(paper);
        lw_level_destroy(level);
    }
}

static void a_board_larger_than_a_page_has_every_cell_once(void **state) {
    (void)state;
    lw_level *level = open_field(40);
    lw_picture *paper = NULL;
    assert_int_equal(lw_draw_paper(level, &paper, NULL), LW_OK);
    assert_within_margins(paper);
    assert_int_equal(count_sprites(paper, "floor_paper"), 40 * 40 + 1); /* and one in the key */
    assert_int_equal(count_sprites(paper, "command-flip"), lw_level_about(level)->max_loop);
    lw_picture_destroy(paper);
    lw_level_destroy(level);
}

static void a_gem_is_drawn_on_its_ice_with_no_floor_between(void **state) {
    (void)state;
    lw_level *level = test_level("map:\nag\nlegend:\na = player + ice\ng = gem + ice\n");
    lw_picture *picture = NULL;
    assert_int_equal(lw_draw_level(level, NULL, NULL, &picture, NULL), LW_OK);
    assert_int_equal(count_sprites(picture, "ice"), 2);
    assert_int_equal(count_sprites(picture, "gem"), 1);
    assert_int_equal(count_sprites(picture, "floor"), 0);
    lw_picture_destroy(picture);
    lw_level_destroy(level);
}

static void another_ruleset_is_drawn_in_its_own_sprites(void **state) {
    (void)state;
    static const char text[] = "map:\n#d.s.O#\n";
    lw_level *level = NULL;
    assert_int_equal(lw_level_read(test_sheepdog_registry(), text, strlen(text), &level, NULL),
                     LW_OK);
    lw_commands walk = {(uint8_t[]){LW_RIGHT, LW_RIGHT}, 2};
    lw_picture *still = NULL, *paper = NULL;
    assert_int_equal(
        lw_draw_level(level, &(lw_draw_options){.route = &walk}, test_job(), &still, NULL), LW_OK);
    assert_int_equal(count_sprites(still, "hedge"), 2);
    assert_int_equal(count_sprites(still, "sheep"), 1);
    assert_int_equal(lw_draw_paper(level, &paper, NULL), LW_OK);
    assert_int_equal(count_sprites(paper, "sheep"), 3); /* its start, the key and a cut-out */
    lw_bytes gif;
    assert_int_equal(lw_draw_gif(level, &walk, NULL, test_job(), &gif, NULL, NULL), LW_OK);
    assert_memory_equal(gif.data, "GIF89a", 6);
    lw_free(gif.data);
    lw_picture_destroy(still);
    lw_picture_destroy(paper);
    lw_level_destroy(level);
}

static void a_picture_keeps_to_its_jobs_memory(void **state) {
    (void)state;
    lw_level *level = open_field(600);
    for (size_t kilobytes = 200; kilobytes <= 2000; kilobytes *= 10) {
        lw_job *job = lw_job_create(&(lw_job_options){.memory_bytes = kilobytes << 10});
        lw_picture *picture = NULL;
        lw_status drawn = lw_draw_level(level, NULL, job, &picture, NULL);
        assert_int_equal(drawn, kilobytes == 200 ? LW_STOPPED : LW_OK);
        assert_true(!picture || lw_picture_png(picture, job, &(lw_bytes){0}, NULL) == LW_STOPPED);
        lw_picture_destroy(picture);
        lw_job_destroy(job);
    }
    lw_level_destroy(level);
}

static lw_status write_and_destroy(lw_status status, lw_picture *picture) {
    if (status != LW_OK) {
        return status;
    }
    char *svg = lw_picture_svg(picture);
    status = svg ? LW_OK : LW_STOPPED;
    lw_free(svg);
    lw_picture_destroy(picture);
    return status;
}

static lw_status draw_overlays(void *level) {
    uint8_t right = 1;
    static const uint32_t heat[7] = {3, 2, 1};
    lw_draw_options options = {.route = &(lw_commands){&right, 1}, .heat = heat};
    lw_picture *picture = NULL;
    lw_job *job = lw_job_create(NULL);
    lw_status status = job ? lw_draw_level(level, &options, job, &picture, NULL) : LW_STOPPED;
    lw_job_destroy(job);
    return write_and_destroy(status, picture);
}

static lw_status draw_paper(void *level) {
    lw_picture *picture = NULL;
    lw_status status = lw_draw_paper(level, &picture, NULL);
    return write_and_destroy(status, picture);
}

static lw_status draw_pack(void *pack) {
    lw_picture *picture = NULL;
    lw_status status = lw_draw_pack(pack, test_registry(), 0, &picture, NULL);
    return write_and_destroy(status, picture);
}

static void drawing_survives_failed_allocations(void **state) {
    (void)state;
    lw_level *level = test_level(sample);
    test_each_allocation_failing(draw_overlays, level);
    test_each_allocation_failing(draw_paper, level);
    lw_level_destroy(level);
    lw_pack *pack = lw_pack_create();
    assert_int_equal(lw_pack_add_level(pack, LW_PACK_END, LW_PACK_END, "a.level", sample, NULL),
                     LW_OK);
    test_each_allocation_failing(draw_pack, pack);
    lw_pack_destroy(pack);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_channel_has_a_mark_of_its_own),
        cmocka_unit_test(an_atlas_puts_each_look_in_its_square),
        cmocka_unit_test(a_large_map_takes_few_shapes_and_keeps_its_pieces),
        cmocka_unit_test(paper_kits_keep_to_their_pages),
        cmocka_unit_test(a_board_larger_than_a_page_has_every_cell_once),
        cmocka_unit_test(a_gem_is_drawn_on_its_ice_with_no_floor_between),
        cmocka_unit_test(another_ruleset_is_drawn_in_its_own_sprites),
        cmocka_unit_test(a_picture_keeps_to_its_jobs_memory),
        cmocka_unit_test(drawing_survives_failed_allocations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
