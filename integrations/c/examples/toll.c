// Plays a cut-scene, then switches the avatar: toll WORLD SEED

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "drama_princess.h"

static void check(DramaStatus status) {
  if (status != DRAMA_STATUS_OK) {
    fprintf(stderr, "%s\n", drama_error());
    exit(EXIT_FAILURE);
  }
}

static void read_heat(DramaCue *cue, void *heat) {
  check(drama_cue_return(cue, drama_number(DRAMA_KEY_NONE, *(double *)heat)));
}

static const char *name_of(DramaStage *stage, DramaId object) {
  DramaValue name;
  check(drama_stage_name(stage, object, &name));
  return name.text;
}

static void pay(DramaStage *stage) {
  DramaValue answer[] = {drama_text(DRAMA_KEY_NAME, "pay"), drama_bool(DRAMA_KEY_VALUE, true)};
  check(drama_stage_send(stage, DRAMA_COMMAND_ANSWER, answer, 2));
}

static void frame(DramaStage *stage) {
  DramaValue events;
  check(drama_stage_tick(stage, 1.0 / 60));
  check(drama_stage_events(stage, &events));
  for (size_t i = 0; i < events.count; i++) {
    const DramaValue *event = &events.items[i];
    DramaId actor = drama_field(event, DRAMA_KEY_ACTOR).object;
    switch (drama_field(event, DRAMA_KEY_EVENT).integer) {
      case DRAMA_EVENT_SAY:
        printf("%s: %s\n", name_of(stage, actor), drama_field(event, DRAMA_KEY_TEXT).text);
        break;
      case DRAMA_EVENT_AWAIT:
        pay(stage);
        break;
      case DRAMA_EVENT_CUTSCENE_END:
        printf("The cut-scene is %s\n", drama_field(event, DRAMA_KEY_OUTCOME).text);
        break;
      case DRAMA_EVENT_AVATAR:
        printf("The player is %s\n", name_of(stage, actor));
        break;
    }
  }
}

static void run(DramaStage *stage, int seconds) {
  for (int i = 0; i < seconds * 60; i++) frame(stage);
}

static void show(DramaStage *stage) {
  DramaPoses poses;
  check(drama_stage_poses(stage, &poses));
  for (size_t i = 0; i < poses.count; i++) {
    const DramaPose *pose = &poses.items[i];
    printf("%s is at x = %d cm [%s]\n", name_of(stage, pose->object), (int)(pose->at[0] * 100.0), pose->clip);
  }
}

static void play_toll(DramaStage *stage) {
  DramaValue cast[] = {
      drama_named("guard", drama_text(DRAMA_KEY_NONE, "bea")),
      drama_named("traveller", drama_text(DRAMA_KEY_NONE, "ada")),
  };
  DramaValue play[] = {drama_text(DRAMA_KEY_CUTSCENE, "toll"), drama_list(DRAMA_KEY_CAST, cast, 2)};
  check(drama_stage_send(stage, DRAMA_COMMAND_PLAY_CUTSCENE, play, 2));
}

static void run_as_ada(DramaStage *stage) {
  DramaValue stick[] = {
      drama_text(DRAMA_KEY_ACTOR, "ada"),
      drama_point(DRAMA_KEY_DIRECTION, -1, 0, 0),
      drama_text(DRAMA_KEY_GAIT, "run"),
  };
  check(drama_stage_send(stage, DRAMA_COMMAND_AVATAR, stick, 1));
  check(drama_stage_send(stage, DRAMA_COMMAND_FOLLOW_INPUT, stick, 3));
}

static void choose_as_bea(DramaStage *stage) {
  DramaId bea;
  DramaValue menu;
  check(drama_stage_find(stage, "bea", &bea));
  check(drama_stage_menu(stage, bea, &menu));
  if (menu.count == 0) return;
  printf("The player picks: %s\n", drama_field(&menu.items[0], DRAMA_KEY_LABEL).text);
  DramaValue choice[] = {
      drama_object(DRAMA_KEY_ACTOR, bea),
      drama_field(&menu.items[0], DRAMA_KEY_BEHAVIOUR),
      drama_field(&menu.items[0], DRAMA_KEY_OBJECT),
  };
  check(drama_stage_send(stage, DRAMA_COMMAND_AVATAR, choice, 1));
  check(drama_stage_send(stage, DRAMA_COMMAND_CHOOSE, choice, 3));
}

int main(int argc, char **argv) {
  if (argc != 3) {
    fprintf(stderr, "usage: toll WORLD SEED\n");
    return EXIT_FAILURE;
  }
  const char *world = argv[1];
  uint64_t seed = strtoull(argv[2], NULL, 10);
  double heat = 20;

  DramaLibrary *library;
  DramaGame *game;
  DramaStage *stage;
  check(drama_library_from_files(world, &library));
  check(drama_game_new(&game));
  check(drama_game_value(game, "heat", read_heat, &heat));
  check(drama_stage_new(library, seed, game, &stage));
  drama_game_free(game);
  drama_library_free(library);

  play_toll(stage);
  run(stage, 10);
  run_as_ada(stage);
  run(stage, 2);
  heat = 30;
  choose_as_bea(stage);
  run(stage, 10);
  show(stage);

  uint64_t hash;
  check(drama_stage_hash(stage, &hash));
  printf("%016" PRIx64 "\n", hash);
  check(drama_stage_free(stage));
  return EXIT_SUCCESS;
}
