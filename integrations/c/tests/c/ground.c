// Level files, stored bakes, parts of a level, and queries about the ground.

#include "support.h"

static bool is_near(DramaValue value, float x, float z) {
  float dx = value.point[0] - x, dy = value.point[1] - 1, dz = value.point[2] - z;
  return value.type == DRAMA_TYPE_POINT && dx * dx + dy * dy + dz * dz < 0.04f;
}

static DramaStage *open_and_free(DramaLibrary *library) {
  DramaStage *stage;
  DramaGame *game;
  OK(drama_game_new(&game));
  // With more, Rust keeps a record of the main thread, which valgrind reports.
  OK(drama_game_bake_threads(game, 1));
  OK(drama_stage_new(library, 1, game, &stage));
  drama_game_free(game);
  drama_library_free(library);
  return stage;
}

static DramaBytes read_file(const char *path, uint8_t *buffer, size_t size) {
  FILE *file = fopen(path, "rb");
  EXPECT(file != NULL);
  size_t count = fread(buffer, 1, size - 1, file);
  fclose(file);
  buffer[count] = 0;
  return (DramaBytes){buffer, count};
}

static void a_path_leads_through_a_gate_once_it_is_open(DramaStage *stage) {
  DramaId ada = find(stage, "ada");
  DramaValue path, to = drama_point(DRAMA_KEY_TO, 3, 1, 0);
  OK(drama_stage_path(stage, ada, to, &path));
  EXPECT(path.type == DRAMA_TYPE_NONE);

  OK(SEND(stage, DOOR, TEXT(DOOR, "gate"), drama_bool(DRAMA_KEY_OPEN, true)));
  OK(SEND(stage, PATH, TEXT(ACTOR, "ada"), to));
  run(stage, 1);
  DramaValue door = event_of(stage, DRAMA_EVENT_DOOR);
  EXPECT_TEXT(FIELD(door, DOOR), "gate");
  DramaValue answer = event_of(stage, DRAMA_EVENT_PATH), points = FIELD(answer, POINTS);
  EXPECT(FIELD(answer, LENGTH).number > 5.9 && is_near(points.items[points.count - 1], 3, 0));

  OK(drama_stage_path(stage, ada, to, &path));
  EXPECT(path.count == points.count && is_near(path.items[path.count - 1], 3, 0));
  OK(drama_stage_path(stage, ada, TEXT(TO, "bea"), &path));
  EXPECT(path.type == DRAMA_TYPE_LIST);
  FAILS(drama_stage_path(stage, ada, TEXT(TO, "nobody"), &path), UNKNOWN, "nobody");
  FAILS(drama_stage_path(stage, ada, drama_number(DRAMA_KEY_TO, 1), &path), INVALID, "`to`");
  FAILS(drama_stage_path(stage, 0, to, &path), STALE, "0");
}

static void the_ground_answers_and_the_story_stays(DramaStage *stage) {
  uint64_t before = hash_of(stage);
  DramaValue point, again, polygons;
  const float from[] = {-3, 1, 0}, to[] = {3, 1, 0}, outside[] = {50, 1, 0};
  OK(drama_stage_ground_near(stage, (float[]){-3, 1.3f, 2}, 1, 0.3f, &point));
  EXPECT(is_near(point, -3, 2));
  OK(drama_stage_ground_near(stage, outside, 1, 0.3f, &point));
  EXPECT(point.type == DRAMA_TYPE_NONE);
  OK(drama_stage_ground_ray(stage, from, to, 0.3f, &point));
  EXPECT(is_near(point, -0.5f, 0));
  OK(drama_stage_random_ground(stage, from, 9, 0.3f, 7, &point));
  OK(drama_stage_random_ground(stage, from, 9, 0.3f, 7, &again));
  EXPECT(point.point[0] < 0 && is_near(again, point.point[0], point.point[2]));
  OK(drama_stage_ground_polygons(stage, 0.3f, &polygons));
  EXPECT(polygons.count >= 2 && polygons.items[0].count >= 3);
  EXPECT(polygons.items[0].items[0].type == DRAMA_TYPE_POINT && hash_of(stage) == before);
  FAILS(drama_stage_ground_near(stage, NULL, 1, 0.3f, &point), NULL, "`point`");
  FAILS(drama_stage_ground_ray(stage, from, NULL, 0.3f, &point), NULL, "`to`");
  FAILS(drama_stage_random_ground(stage, NULL, 1, 0.3f, 0, &point), NULL, "`around`");
}

static void a_part_of_the_level_comes_and_goes(DramaStage *stage) {
  const float corners[] = {5, 1, -5, 5, 1, 5, 9, 1, 5, 9, 1, -5};
  const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
  DramaValue path, to = drama_point(DRAMA_KEY_TO, 8, 1, 0);
  OK(drama_stage_add_level_part(stage, "east", corners, 4, indices, 2));
  OK(drama_stage_path(stage, find(stage, "bea"), to, &path));
  EXPECT(path.count == 2 && is_near(path.items[1], 8, 0));
  OK(drama_stage_remove_level_part(stage, "east"));
  OK(drama_stage_path(stage, find(stage, "bea"), to, &path));
  EXPECT(path.type == DRAMA_TYPE_NONE);
  FAILS(drama_stage_remove_level_part(stage, "east"), UNKNOWN, "`east`");
  FAILS(drama_stage_add_level_part(stage, "east", corners, 3, indices, 2), INVALID, "vertex 3");
  FAILS(drama_stage_add_level_part(stage, "east", NULL, 4, indices, 2), NULL, "`vertices`");
}

// A bake that is cut short is not used, and the Stage bakes for itself.
static DramaLibrary *terrace_from_bytes(bool is_cut_short) {
  uint8_t text[1000], bytes[1000], stored[1000];
  DramaLibrary *texts = library_of((const char *)read_file("tests/terrace.toml", text, sizeof text).bytes);
  DramaBytes file = read_file("tests/terrace.obj", bytes, sizeof bytes);
  DramaBytes bake = read_file("tests/terrace.obj.nav", stored, sizeof stored);
  if (is_cut_short) bake.count--;
  DramaLibrary *with_level, *library;
  const char *name = "terrace.obj";
  FAILS(drama_library_with_level_files(texts, NULL, NULL, 0, &library), BAD_WORLD, "terrace.obj");
  FAILS(drama_library_with_level_files(texts, &name, &(DramaBytes){text, 10}, 1, &library), BAD_WORLD, "terrace.obj");
  FAILS(drama_library_with_level_files(texts, &name, NULL, 1, &library), NULL, "`files`");
  FAILS(drama_library_with_bake(texts, NULL, 1, &library), NULL, "`bytes`");

  OK(drama_library_with_level_files(texts, &name, &file, 1, &with_level));
  OK(drama_library_with_bake(with_level, bake.bytes, bake.count, &library));
  bool is_stale;
  OK(drama_library_has_stale_bake(with_level, &is_stale));
  EXPECT(!is_stale);
  OK(drama_library_has_stale_bake(library, &is_stale));
  EXPECT(is_stale == is_cut_short);
  drama_library_free(texts);
  drama_library_free(with_level);
  return library;
}

int main(void) {
  DramaLibrary *from_disk;
  OK(drama_library_from_files("tests/terrace.toml", &from_disk));
  DramaStage *stages[] = {open_and_free(from_disk), open_and_free(terrace_from_bytes(false)),
                          open_and_free(terrace_from_bytes(true))};
  for (size_t i = 0; i < 3; i++) {
    the_ground_answers_and_the_story_stays(stages[i]);
    a_path_leads_through_a_gate_once_it_is_open(stages[i]);
    a_part_of_the_level_comes_and_goes(stages[i]);
    OK(drama_stage_free(stages[i]));
  }
}
