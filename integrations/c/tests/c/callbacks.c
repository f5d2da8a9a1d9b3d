// The game's own values, factors and steps.

#include <pthread.h>

#include "support.h"

static DramaValue cue_field(DramaCue *cue, DramaKey key) {
  DramaValue value;
  OK(drama_cue_field(cue, key, &value));
  return value;
}

static void ask(DramaCue *cue, void *user) {
  (void)user;
  DramaId ada;
  DramaValue arguments = cue_field(cue, DRAMA_KEY_ARGUMENTS), value;
  EXPECT(arguments.count == 2 && arguments.items[0].number == 0.25);
  EXPECT_TEXT(arguments.items[1], "why");
  EXPECT_TEXT(cue_field(cue, DRAMA_KEY_BEHAVIOUR), "rest");
  OK(drama_cue_find(cue, "ada", &ada));
  EXPECT(cue_field(cue, DRAMA_KEY_ACTOR).object == ada && cue_field(cue, DRAMA_KEY_OBJECT).object == 0);
  OK(drama_cue_var(cue, ada, "title", &value));
  EXPECT_TEXT(value, "señora");
  OK(drama_cue_world_var(cue, "found", &value));
  EXPECT_TEXT(value, "nothing");
  OK(drama_cue_object(cue, ada, &value));
  EXPECT_TEXT(FIELD(value, KIND), "person");

  FAILS(drama_cue_object(cue, 99, &value), STALE, "99");
  FAILS(drama_cue_field(cue, 9999, &value), INVALID, "9999 is not a DramaKey");
  FAILS(drama_cue_field(cue, DRAMA_KEY_MOMENT, &value), INVALID, "has no `DRAMA_KEY_MOMENT`");
  FAILS(drama_cue_progress(cue, DRAMA_PROGRESS_DONE), NOT_NOW, "for a step");
  FAILS(drama_cue_send(cue, DRAMA_COMMAND_NO_FOCUS, NULL, 0), NOT_NOW, "for a step");
  OK(drama_cue_return(cue, drama_integer(DRAMA_KEY_NONE, 2)));
}

static void weigh(DramaCue *cue, void *factor) {
  FAILS(drama_cue_return(cue, TEXT(NONE, "high")), INVALID, "must be a number");
  OK(drama_cue_return(cue, drama_number(DRAMA_KEY_NONE, *(double *)factor)));
}

static void values_and_factors_decide(void) {
  double factor = 0;
  DramaStage *stage = open_yard_with((Callbacks){.ask = ask, .danger = weigh, .user = &factor});
  DramaId ada = find(stage, "ada");
  DramaValue record;
  run(stage, 10);
  OK(drama_stage_object(stage, ada, &record));
  EXPECT(FIELD(record, GOAL).type == DRAMA_TYPE_NONE);

  factor = 3;
  OK(drama_stage_explain(stage, ada, &record));
  DramaValue factors = FIELD(FIELD(record, CANDIDATES).items[0], FACTORS);
  EXPECT(drama_item(&factors, "game.danger").number == 3);
  run(stage, 10);
  OK(drama_stage_object(stage, ada, &record));
  EXPECT_TEXT(FIELD(record, CLIP), "rest");
  OK(drama_stage_free(stage));
}

static void dig(DramaCue *cue, void *user) {
  (void)user;
  DramaValue depth;
  DramaBytes memory;
  OK(drama_cue_data(cue, "depth", &depth));
  OK(drama_cue_memory(cue, &memory));
  uint8_t dug = memory.count == 0 ? 1 : memory.bytes[0] + 1;
  OK(drama_cue_remember(cue, &dug, 1));
  OK(drama_cue_progress(cue, dug < depth.number ? DRAMA_PROGRESS_RUNNING : DRAMA_PROGRESS_DONE));
}

static void start_digging(DramaStage *stage) {
  OK(SEND(stage, PERFORM, TEXT(ACTOR, "ada"), TEXT(BEHAVIOUR, "dig")));
  run(stage, 1);
}

static void a_step_remembers_across_a_save(void) {
  DramaStage *stage = open_yard_with((Callbacks){.dig = dig}), *later = open_yard_with((Callbacks){.dig = dig});
  DramaBytes save;
  DramaValue losses;
  start_digging(stage);
  run(stage, 1);
  OK(drama_stage_save(stage, &save));
  OK(drama_stage_load(later, save.bytes, save.count, &losses));
  run(later, 1);
  DramaValue end = event_of(later, DRAMA_EVENT_GOAL_END);
  EXPECT_TEXT(FIELD(end, OUTCOME), "done");
  OK(drama_stage_free(stage));
  OK(drama_stage_free(later));
}

static void note_moments(DramaCue *cue, void *moments) {
  DramaMoment moment = (DramaMoment)cue_field(cue, DRAMA_KEY_MOMENT).integer;
  *(unsigned *)moments = *(unsigned *)moments * 10 + moment;
  EXPECT(cue_field(cue, DRAMA_KEY_ACTOR).object != 0);
  if (moment == DRAMA_MOMENT_TICK) {
    EXPECT(cue_field(cue, DRAMA_KEY_DT).number == 0.1 && cue_field(cue, DRAMA_KEY_ELAPSED).number == 0.1);
    OK(drama_cue_send(cue, DRAMA_COMMAND_DESPAWN, FIELDS(TEXT(OBJECT, "ada"))));
  }
  FAILS(drama_cue_return(cue, drama_bool(DRAMA_KEY_NONE, true)), NOT_NOW, "progress");
  OK(drama_cue_progress(cue, DRAMA_PROGRESS_RUNNING));
}

static void a_step_sends_commands_and_hears_of_its_end(void) {
  unsigned moments = 0;
  DramaStage *stage = open_yard_with((Callbacks){.dig = note_moments, .user = &moments});
  start_digging(stage);
  run(stage, 3);
  EXPECT(moments == DRAMA_MOMENT_START * 100 + DRAMA_MOMENT_TICK * 10 + DRAMA_MOMENT_INTERRUPTED);
  EXPECT(find(stage, "ada") == 0);
  OK(drama_stage_free(stage));
}

typedef struct {
  DramaStage *stage;
  DramaCue *cue;
} Kept;

static void *meddle_from_another_thread(void *user) {
  Kept *kept = user;
  FAILS(drama_stage_tick(kept->stage, 0.1), BUSY, "inside another call");
  FAILS(drama_cue_progress(kept->cue, DRAMA_PROGRESS_DONE), NOT_NOW, "its own callback");
  return NULL;
}

static void meddle(DramaCue *cue, void *user) {
  Kept *kept = user;
  DramaValue value;
  kept->cue = cue;
  FAILS(drama_stage_tick(kept->stage, 0.1), BUSY, "callback");
  FAILS(drama_stage_events(kept->stage, &value), BUSY, "callback");
  FAILS(drama_stage_send(kept->stage, DRAMA_COMMAND_NO_FOCUS, NULL, 0), BUSY, "callback");
  FAILS(drama_stage_free(kept->stage), BUSY, "callback");

  // Another Stage may be used, and this cue works again afterwards.
  DramaStage *other = open_yard_with((Callbacks){.ask = ask});
  run(other, 5);
  OK(drama_stage_free(other));
  EXPECT(cue_field(cue, DRAMA_KEY_MOMENT).integer == DRAMA_MOMENT_START);

  FAILS(drama_cue_progress(cue, 77), INVALID, "77 is not a DramaProgress");
  pthread_t thread;
  EXPECT(pthread_create(&thread, NULL, meddle_from_another_thread, kept) == 0 && pthread_join(thread, NULL) == 0);
  EXPECT(strstr(drama_error(), "77"));  // Each thread has its own message.
}

static void a_callback_cannot_enter_its_stage_nor_keep_its_cue(void) {
  Kept kept = {0};
  kept.stage = open_yard_with((Callbacks){.dig = meddle, .user = &kept});
  start_digging(kept.stage);
  DramaValue end = event_of(kept.stage, DRAMA_EVENT_GOAL_END);
  EXPECT_TEXT(FIELD(end, OUTCOME), "failed");
  FAILS(drama_cue_progress(kept.cue, DRAMA_PROGRESS_DONE), NOT_NOW, "its own callback");
  OK(drama_stage_free(kept.stage));
}

int main(void) {
  values_and_factors_decide();
  a_step_remembers_across_a_save();
  a_step_sends_commands_and_hears_of_its_end();
  a_callback_cannot_enter_its_stage_nor_keep_its_cue();
}
