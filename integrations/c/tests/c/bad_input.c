// Each kind of bad input gives its status, names its cause, and changes nothing.

#include <math.h>

#include "support.h"

#define IS_NULL(call, parameter) FAILS(call, NULL, "`" parameter "` is null")

// Calls a function that ends in `out` with no Stage, and then with no `out`.
#define NEEDS_BOTH(function, out, ...)                  \
  IS_NULL(function(NULL, __VA_ARGS__, out), "stage"); \
  IS_NULL(function(stage, __VA_ARGS__, NULL), "out")
#define NEEDS_BOTH_ALONE(function, out)    \
  IS_NULL(function(NULL, out), "stage"); \
  IS_NULL(function(stage, NULL), "out")

static DramaValue value;
static DramaId id;
static float affection;
static DramaSteering steering;
static const float origin[3] = {0};
static const char not_utf8[] = "a\xff";

static void null_pointers_are_refused_by_the_stage(DramaStage *stage) {
  DramaId ada = find(stage, "ada");
  DramaLibrary *library = library_of("");
  NEEDS_BOTH_ALONE(drama_stage_events, &value);
  NEEDS_BOTH_ALONE(drama_stage_scene, &value);
  NEEDS_BOTH_ALONE(drama_stage_hash, &id);
  NEEDS_BOTH_ALONE(drama_stage_time, &(double){0});
  NEEDS_BOTH_ALONE(drama_stage_poses, &(DramaPoses){0});
  NEEDS_BOTH_ALONE(drama_stage_save, &(DramaBytes){0});
  NEEDS_BOTH(drama_stage_find, &id, "ada");
  NEEDS_BOTH(drama_stage_avatar, &id, 0);
  NEEDS_BOTH(drama_stage_spawn, &id, "cup", "cup", origin);
  NEEDS_BOTH(drama_stage_name, &value, ada);
  NEEDS_BOTH(drama_stage_object, &value, ada);
  NEEDS_BOTH(drama_stage_menu, &value, ada);
  NEEDS_BOTH(drama_stage_explain, &value, ada);
  NEEDS_BOTH(drama_stage_last_decision, &value, ada);
  NEEDS_BOTH(drama_stage_var, &value, ada, "hunger");
  NEEDS_BOTH(drama_stage_world_var, &value, "open");
  NEEDS_BOTH(drama_stage_affection, &affection, ada, ada);
  NEEDS_BOTH(drama_stage_steering, &steering, ada);
  NEEDS_BOTH(drama_stage_load, &value, "save", 4);
  NEEDS_BOTH(drama_stage_reload, &value, library);
  IS_NULL(drama_stage_tick(NULL, 0.1), "stage");
  IS_NULL(drama_stage_set_threads(NULL, 1), "stage");
  IS_NULL(drama_stage_send(NULL, DRAMA_COMMAND_NO_FOCUS, NULL, 0), "stage");
  IS_NULL(drama_stage_send(stage, DRAMA_COMMAND_RELEASE, NULL, 1), "fields");
  IS_NULL(SEND(stage, RELEASE, TEXT(ACTOR, NULL)), "DRAMA_KEY_ACTOR");
  IS_NULL(SEND(stage, FOCUS, drama_list(DRAMA_KEY_POINTS, NULL, 2)), "DRAMA_KEY_POINTS");
  IS_NULL(drama_stage_find(stage, NULL, &id), "name");
  IS_NULL(drama_stage_var(stage, ada, NULL, &value), "name");
  IS_NULL(drama_stage_world_var(stage, NULL, &value), "name");
  IS_NULL(drama_stage_spawn(stage, NULL, "cup", origin, &id), "name");
  IS_NULL(drama_stage_spawn(stage, "cup", NULL, origin, &id), "kind");
  IS_NULL(drama_stage_spawn(stage, "cup", "cup", NULL, &id), "at");
  IS_NULL(drama_stage_load(stage, NULL, 4, &value), "bytes");
  IS_NULL(drama_stage_reload(stage, NULL, &value), "library");
  IS_NULL(drama_stage_new(NULL, 0, NULL, &stage), "library");
  IS_NULL(drama_stage_new(library, 0, NULL, NULL), "out");
  drama_library_free(library);
}

static void null_pointers_are_refused_elsewhere(void) {
  DramaLibrary *library = NULL;
  DramaGame *game;
  const char *texts[] = {"", NULL};
  IS_NULL(drama_library_from_files(NULL, &library), "path");
  IS_NULL(drama_library_from_files("tests/yard.toml", NULL), "out");
  IS_NULL(drama_library_from_texts(NULL, texts, 1, &library), "names");
  IS_NULL(drama_library_from_texts(texts, texts + 1, 1, &library), "texts[0]");
  EXPECT(library == NULL);
  IS_NULL(drama_game_new(NULL), "out");
  OK(drama_game_new(&game));
  IS_NULL(drama_game_value(NULL, "a", answer_nothing, NULL), "game");
  IS_NULL(drama_game_factor(game, NULL, answer_nothing, NULL), "name");
  IS_NULL(drama_game_step(game, "a", NULL, NULL), "callback");
  IS_NULL(drama_game_level(NULL, NULL, 0, NULL, 0, NULL, 0), "game");
  IS_NULL(drama_game_level(game, NULL, 3, NULL, 0, NULL, 0), "vertices");
  IS_NULL(drama_game_level(game, origin, 1, NULL, 1, NULL, 0), "indices");
  drama_game_free(game);

  IS_NULL(drama_cue_field(NULL, DRAMA_KEY_TIME, &value), "cue");
  IS_NULL(drama_cue_data(NULL, "a", &value), "cue");
  IS_NULL(drama_cue_memory(NULL, &(DramaBytes){0}), "cue");
  IS_NULL(drama_cue_find(NULL, "a", &id), "cue");
  IS_NULL(drama_cue_object(NULL, 1, &value), "cue");
  IS_NULL(drama_cue_var(NULL, 1, "a", &value), "cue");
  IS_NULL(drama_cue_world_var(NULL, "a", &value), "cue");
  IS_NULL(drama_cue_return(NULL, value), "cue");
  IS_NULL(drama_cue_progress(NULL, DRAMA_PROGRESS_DONE), "cue");
  IS_NULL(drama_cue_remember(NULL, "a", 1), "cue");
  IS_NULL(drama_cue_send(NULL, DRAMA_COMMAND_NO_FOCUS, NULL, 0), "cue");

  drama_library_free(NULL);
  drama_game_free(NULL);
  OK(drama_stage_free(NULL));
  EXPECT(drama_field(NULL, DRAMA_KEY_AT).type == DRAMA_TYPE_NONE);
  EXPECT(drama_item(NULL, NULL).type == DRAMA_TYPE_NONE);
}

static void bad_utf8_is_refused(DramaStage *stage) {
  DramaLibrary *library;
  DramaValue cast = drama_named(not_utf8, TEXT(NONE, "ada"));
  FAILS(drama_library_from_files(not_utf8, &library), NOT_UTF8, "`path`");
  FAILS(drama_library_from_texts((const char *[]){"a"}, (const char *[]){not_utf8}, 1, &library), NOT_UTF8, "`texts[0]`");
  FAILS(drama_stage_find(stage, not_utf8, &id), NOT_UTF8, "`name`");
  FAILS(SEND(stage, RELEASE, TEXT(ACTOR, not_utf8)), NOT_UTF8, "`DRAMA_KEY_ACTOR`");
  FAILS(SEND(stage, PLAY_CUTSCENE, TEXT(CUTSCENE, "pause"), drama_list(DRAMA_KEY_CAST, &cast, 1)), NOT_UTF8, "`name`");
}

static void malformed_commands_are_refused(DramaStage *stage) {
  DramaValue ada = TEXT(ACTOR, "ada"), strange = ada, unnamed = TEXT(NONE, "ada");
  strange.type = 99;
  FAILS(drama_stage_send(stage, 0, &ada, 1), INVALID, "0 is not a DramaCommand");
  FAILS(drama_stage_send(stage, 9999, &ada, 1), INVALID, "9999 is not a DramaCommand");
  FAILS(drama_stage_send(stage, DRAMA_COMMAND_RELEASE, &ada, SIZE_MAX), INVALID, "cannot have");
  FAILS(SEND(stage, RELEASE, strange), INVALID, "99 is not a DramaType");
  FAILS(SEND(stage, RELEASE, drama_text(9999, "ada")), INVALID, "9999 is not a DramaKey");
  FAILS(SEND(stage, RELEASE, ada, ada), INVALID, "`DRAMA_KEY_ACTOR` is given twice");
  FAILS(SEND(stage, GO_TO, ada), INVALID, "DRAMA_COMMAND_GO_TO needs `DRAMA_KEY_TO`");
  FAILS(SEND(stage, RELEASE, ada, TEXT(CLIP, "wave")), INVALID, "takes no `DRAMA_KEY_CLIP`");
  FAILS(SEND(stage, RELEASE, drama_bool(DRAMA_KEY_ACTOR, true)), INVALID, "not DRAMA_TYPE_BOOL");
  FAILS(SEND(stage, GO_TO, ada, TEXT(TO, "bench"), TEXT(GAIT, "hop")), INVALID, "not `hop`");
  FAILS(SEND(stage, AVATAR, ada, drama_integer(DRAMA_KEY_PLAYER, UINT64_MAX)), INVALID, "at most");
  FAILS(SEND(stage, PLAY_CUTSCENE, TEXT(CUTSCENE, "pause"), drama_list(DRAMA_KEY_CAST, &unnamed, 1)), INVALID, "a name");
}

static void the_errors_of_the_core_keep_their_kind(DramaStage *stage) {
  FAILS(drama_stage_tick(stage, NAN), INVALID, "NaN");
  FAILS(drama_stage_set_threads(stage, 0), INVALID, "threads");
  FAILS(drama_stage_spawn(stage, "ada", "cup", origin, &id), NAME_IN_USE, "ada");
  FAILS(drama_stage_spawn(stage, "mug", "cupp", origin, &id), UNKNOWN, "did you mean `cup`");
  FAILS(drama_stage_menu(stage, find(stage, "bench"), &value), NOT_AN_ACTOR, "bench");
  FAILS(drama_stage_last_decision(stage, find(stage, "ada"), &value), NOT_NOW, "decision");
  FAILS(drama_stage_load(stage, "no save", 7, &value), DAMAGED, "save");
}

static void a_bad_world_names_its_file_and_line(void) {
  DramaLibrary *library;
  DramaStage *stage;
  const char *text = "\nkind.cat.actr = true";
  FAILS(drama_library_from_texts((const char *[]){"cat.toml"}, &text, 1, &library), BAD_WORLD, "cat.toml:2");
  FAILS(drama_library_from_files("nowhere.toml", &library), BAD_WORLD, "nowhere.toml");
  OK(drama_library_from_files("tests/yard.toml", &library));
  FAILS(drama_stage_new(library, 0, NULL, &stage), BAD_WORLD, "game.dig");
  drama_library_free(library);
}

static void is_stale(DramaStage *stage, DramaId gone) {
  FAILS(drama_stage_object(stage, gone, &value), STALE, "no object");
  FAILS(drama_stage_var(stage, gone, "hunger", &value), STALE, "no object");
  FAILS(drama_stage_menu(stage, gone, &value), STALE, "no object");
  FAILS(drama_stage_explain(stage, gone, &value), STALE, "no object");
  FAILS(drama_stage_steering(stage, gone, &steering), STALE, "no object");
  FAILS(drama_stage_affection(stage, find(stage, "ada"), gone, &affection), STALE, "no object");
  FAILS(SEND(stage, DESPAWN, drama_object(DRAMA_KEY_OBJECT, gone)), STALE, "no object");
}

static void a_stale_id_never_reaches_another_object(DramaStage *stage) {
  DramaId bea, cora;
  OK(drama_stage_spawn(stage, "bea", "person", origin, &bea));
  OK(SEND(stage, DESPAWN, drama_object(DRAMA_KEY_OBJECT, bea)));
  run(stage, 1);
  OK(drama_stage_name(stage, bea, &value));
  EXPECT_TEXT(value, "bea");
  is_stale(stage, bea);

  run(stage, 2);
  OK(drama_stage_spawn(stage, "cora", "person", origin, &cora));
  EXPECT(cora != bea && (uint32_t)cora == (uint32_t)bea);  // She has taken Bea's place in the table.
  is_stale(stage, bea);
  FAILS(drama_stage_name(stage, bea, &value), STALE, "no object");
  is_stale(stage, 0);
  is_stale(stage, UINT64_MAX);
}

static void what_cannot_be_carried_out_is_rejected(DramaStage *stage) {
  OK(SEND(stage, RELEASE, TEXT(ACTOR, "nobody"), drama_integer(DRAMA_KEY_ID, 5)));
  run(stage, 1);
  DramaValue rejected = event_of(stage, DRAMA_EVENT_REJECTED);
  EXPECT(FIELD(rejected, ID).integer == 5 && FIELD(rejected, STATUS).integer == DRAMA_STATUS_UNKNOWN);
  EXPECT(strstr(FIELD(rejected, REASON).text, "nobody"));
}

int main(void) {
  EXPECT(drama_error()[0] == 0);
  DramaStage *stage = open_yard(), *untouched = open_yard();
  null_pointers_are_refused_by_the_stage(stage);
  null_pointers_are_refused_elsewhere();
  bad_utf8_is_refused(stage);
  malformed_commands_are_refused(stage);
  the_errors_of_the_core_keep_their_kind(stage);
  a_bad_world_names_its_file_and_line();
  run(stage, 1);
  run(untouched, 1);
  EXPECT(hash_of(stage) == hash_of(untouched));

  a_stale_id_never_reaches_another_object(stage);
  what_cannot_be_carried_out_is_rejected(stage);
  OK(drama_stage_free(stage));
  OK(drama_stage_free(untouched));
}
