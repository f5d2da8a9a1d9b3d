// What a Library defines, the scene's layout, and what came of decisions.

#include "support.h"

static void a_library_lists_its_names_and_warnings(const DramaLibrary *library) {
  DramaValue names, warnings;
  OK(drama_library_names(library, &names));
  OK(drama_library_warnings(library, &warnings));
  EXPECT(FIELD(names, KINDS).count == 3 && FIELD(names, BEHAVIOURS).count == 5 && FIELD(names, DEEDS).count == 0);
  EXPECT_TEXT(FIELD(names, CLIPS).items[0], "sweep");
  size_t i = 0;
  while (i < warnings.count && !strstr(FIELD(warnings.items[i], MESSAGE).text, "forgotten")) i++;
  EXPECT(i < warnings.count && FIELD(warnings.items[i], LINE_NUMBER).integer == 17);
  EXPECT(strstr(FIELD(warnings.items[i], FILE).text, "farm.toml") != NULL);
}

static void decisions_leave_a_trace(DramaStage *stage) {
  DramaValue calls, counters, tally, decision, endings;
  OK(SEND(stage, KEEP_DECISIONS, drama_bool(DRAMA_KEY_ON, true)));
  run(stage, 1);
  OK(drama_stage_calls(stage, &calls));
  EXPECT(calls.count == 1 && FIELD(calls.items[0], DEPTH).integer == 1);
  EXPECT_TEXT(FIELD(calls.items[0], GOAL_NAME), "chores");
  EXPECT_TEXT(FIELD(calls.items[0], BEHAVIOUR), "sweep");
  OK(drama_stage_counters(stage, &counters));
  EXPECT(drama_item(&counters, "commands").integer == 1);

  run(stage, 20);
  OK(drama_stage_tally(stage, "chores", &tally));
  EXPECT(FIELD(tally, TIMES_CHOSEN).integer == 1 && FIELD(tally, CHANCE).number > 0);
  OK(drama_stage_tally(stage, "feast", &tally));
  DramaValue objection = FIELD(FIELD(tally, OBJECTIONS).items[0], DROPPED);
  EXPECT_TEXT(FIELD(objection, EXPRESSION), "world.harvest");
  OK(drama_stage_tally(stage, "forgotten", &tally));
  EXPECT(tally.type == DRAMA_TYPE_NONE);
  OK(drama_stage_last_decision_in(stage, find(stage, "ada"), "voice", &decision));
  EXPECT_TEXT(FIELD(FIELD(decision, CANDIDATES).items[0], BEHAVIOUR), "hum");
  FAILS(drama_stage_last_decision_in(stage, find(stage, "ada"), "tail", &decision), INVALID, "tail");

  OK(SEND(stage, PERFORM, TEXT(ACTOR, "ada"), TEXT(BEHAVIOUR, "feast")));
  run(stage, 1);
  OK(drama_stage_endings(stage, &endings));
  EXPECT(endings.count == 1 && FIELD(endings.items[0], CAUSE).count > 0);
  EXPECT_TEXT(FIELD(endings.items[0], BEHAVIOUR), "chores");
  EXPECT_TEXT(FIELD(endings.items[0], OUTCOME), "interrupted");
}

static void a_question_can_be_read_after_a_load(DramaStage *stage) {
  DramaBytes save;
  DramaValue losses, questions;
  OK(drama_stage_save(stage, &save));
  OK(drama_stage_load(stage, save.bytes, save.count, &losses));
  OK(drama_stage_questions(stage, &questions));
  EXPECT(questions.count == 1 && FIELD(questions.items[0], EVENT).integer == DRAMA_EVENT_AWAIT);
  EXPECT_TEXT(FIELD(FIELD(questions.items[0], OPTIONS).items[0], TEXT), "Cheers");
}

static void the_scene_and_its_objects_can_be_listed(DramaStage *stage) {
  DramaId ada = find(stage, "ada"), trough = find(stage, "trough"), second;
  DramaValue value;
  OK(drama_stage_layout(stage, &value));
  DramaValue bounds = FIELD(value, BOUNDS), wall = FIELD(value, OBSTACLES).items[0];
  EXPECT(FIELD(bounds, MIN).point[0] == -20 && FIELD(bounds, MAX).point[2] == 10 && FIELD(wall, MIN).point[2] == 6);
  OK(drama_stage_world_vars(stage, &value));
  EXPECT(value.count == 2 && drama_item(&value, "sacks").number == 3);
  OK(drama_stage_objects_within(stage, (float[]){9, -1, -1}, (float[]){11, 1, 1}, &value));
  EXPECT(value.count == 1 && value.items[0].object == trough);

  OK(drama_stage_object(stage, trough, &value));
  EXPECT(FIELD(FIELD(value, SLOTS).items[0], AT).point[0] == 11);
  OK(drama_stage_object(stage, ada, &value));
  DramaValue traits = FIELD(value, TRAITS);
  EXPECT(drama_item(&traits, "age").number == 30);

  bool is_person, is_trough;
  OK(drama_stage_spawn_numbered(stage, "farmer", (float[]){3, 0, 0}, &second));
  OK(drama_stage_is(stage, second, "person", &is_person));
  OK(drama_stage_is(stage, second, "trough", &is_trough));
  EXPECT(second != ada && is_person && !is_trough);
}

int main(void) {
  DramaLibrary *library;
  DramaStage *stage;
  OK(drama_library_from_files("tests/farm.toml", &library));
  OK(drama_stage_new(library, 1, NULL, &stage));
  a_library_lists_its_names_and_warnings(library);
  drama_library_free(library);
  decisions_leave_a_trace(stage);
  a_question_can_be_read_after_a_load(stage);
  the_scene_and_its_objects_can_be_listed(stage);
  OK(drama_stage_free(stage));
}
