// Layers, Goals that are put aside, answers on offer, and skipped time.

#include "support.h"

static void a_layer_runs_beside_the_main_goal(DramaStage *stage) {
  DramaLayers layers;
  OK(drama_stage_layers(stage, &layers));
  EXPECT(layers.count == 1);
  DramaLayer voice = layers.items[0];
  EXPECT(voice.actor == find(stage, "mara") && strcmp(voice.name, "voice") == 0);
  EXPECT(strcmp(voice.behaviour, "hum") == 0 && strcmp(voice.clip, "hum_a_tune") == 0);
  run(stage, 1);
  OK(drama_stage_layers(stage, &layers));
  EXPECT(layers.items[0].clip == voice.clip);

  DramaValue mara;
  OK(drama_stage_object(stage, voice.actor, &mara));
  DramaValue layer = FIELD(mara, LAYERS).items[0], goal = FIELD(layer, GOAL);
  EXPECT_TEXT(FIELD(mara, CLIP), "polish");
  EXPECT_TEXT(FIELD(layer, LAYER), "voice");
  EXPECT_TEXT(FIELD(layer, CLIP), "hum_a_tune");
  EXPECT_TEXT(FIELD(goal, BEHAVIOUR), "hum");
}

static void a_question_puts_a_goal_aside(DramaStage *stage) {
  DramaId mara = find(stage, "mara"), tom = find(stage, "tom");
  DramaValue found, data[] = {drama_named("word", TEXT(NONE, "ale"))};
  DramaValue seven = drama_number(DRAMA_KEY_VALUE, 7);
  OK(SEND(stage, SET_TOWARD, TEXT(ACTOR, "mara"), TEXT(TOWARD, "tom"), TEXT(VAR, "debt"), seven));
  OK(SEND(stage, SHOCK, TEXT(SHOCK, "cry"), TEXT(SOURCE, "tom"), drama_list(DRAMA_KEY_DATA, data, 1)));
  run(stage, 1);
  OK(drama_stage_toward(stage, mara, tom, "debt", &found));
  EXPECT(found.number == 7);
  OK(drama_stage_toward(stage, mara, tom, "grudge", &found));
  EXPECT(found.type == DRAMA_TYPE_NONE);
  EXPECT(drama_stage_toward(stage, mara, 0, "debt", &found) == DRAMA_STATUS_STALE);

  found = event_of(stage, DRAMA_EVENT_AWAIT);
  DramaValue option = FIELD(found, OPTIONS).items[0];
  EXPECT_TEXT(FIELD(option, TEXT), "Pay 7 pence");
  OK(drama_stage_object(stage, mara, &found));
  EXPECT(FIELD(found, SUSPENDED_GOALS).count == 1);
  EXPECT_TEXT(FIELD(FIELD(found, SUSPENDED_GOALS).items[0], BEHAVIOUR), "polish");

  OK(SEND(stage, ANSWER, TEXT(NAME, "order"), FIELD(option, VALUE)));
  run(stage, 1);
  found = event_of(stage, DRAMA_EVENT_GOAL_RESUME);
  EXPECT_TEXT(FIELD(found, BEHAVIOUR), "polish");
}

static void skipped_time_counts_for_the_story_only(DramaStage *stage) {
  double ticked, told;
  DramaValue found;
  OK(SEND(stage, SET_CLOCK, TEXT(CLOCK, "day"), drama_number(DRAMA_KEY_TO, 22)));
  OK(SEND(stage, SKIP_TIME, drama_number(DRAMA_KEY_SECONDS, 800)));
  OK(drama_stage_tick(stage, 0));
  found = event_of(stage, DRAMA_EVENT_TIME_SKIPPED);
  OK(drama_stage_time(stage, &ticked));
  OK(drama_stage_story_time(stage, &told));
  EXPECT(FIELD(found, SECONDS).number == 800 && ticked == 1 && told == 801);
  OK(drama_stage_clock(stage, "day", &found));
  EXPECT(found.number > 5.999 && found.number < 6.001);
  OK(drama_stage_clock(stage, "moon", &found));
  EXPECT(found.type == DRAMA_TYPE_NONE);
  FAILS(drama_stage_clock(stage, NULL, &found), NULL, "name");
}

int main(void) {
  void (*const tests[])(DramaStage *) = {
      a_layer_runs_beside_the_main_goal,
      a_question_puts_a_goal_aside,
      skipped_time_counts_for_the_story_only,
  };
  DramaLibrary *library;
  OK(drama_library_from_files("tests/inn.toml", &library));
  for (size_t i = 0; i < sizeof tests / sizeof *tests; i++) {
    DramaStage *stage;
    OK(drama_stage_new(library, 1, NULL, &stage));
    run(stage, 10);
    tests[i](stage);
    OK(drama_stage_free(stage));
  }
  drama_library_free(library);
}
