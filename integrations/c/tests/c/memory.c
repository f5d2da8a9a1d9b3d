// What actors know, and why they feel as they do.

#include "support.h"

static void a_witness_recalls_a_deed(DramaStage *stage) {
  OK(SEND(stage, DEED, TEXT(DEED, "theft"), TEXT(DOER, "sly"), TEXT(TARGET, "ada")));
  run(stage, 1);
  DramaValue known, learnt = event_of(stage, DRAMA_EVENT_LEARN);
  OK(drama_stage_recollections(stage, find(stage, "ada"), &known));
  EXPECT(known.count == 1 && FIELD(known.items[0], NUMBER).integer == FIELD(learnt, NUMBER).integer);
  EXPECT_TEXT(FIELD(known.items[0], TEXT), "sly robbed ada");
  EXPECT_TEXT(FIELD(known.items[0], TARGET_NAME), "ada");
  EXPECT(FIELD(known.items[0], FROM).type == DRAMA_TYPE_NONE);

  OK(SEND(stage, FORGET, TEXT(ACTOR, "ada"), TEXT(DEED, "theft")));
  run(stage, 1);
  OK(drama_stage_recollections(stage, find(stage, "ada"), &known));
  EXPECT(known.count == 0);
  EXPECT(drama_stage_recollections(stage, 0, &known) == DRAMA_STATUS_STALE);
}

static void a_feeling_names_who_told(DramaStage *stage) {
  OK(SEND(stage, LEARN, TEXT(ACTOR, "bo"), TEXT(DEED, "theft"), TEXT(DOER, "sly"), TEXT(TOLD_BY, "ada")));
  run(stage, 1);
  DramaValue why;
  OK(drama_stage_explain_feeling(stage, find(stage, "bo"), find(stage, "sly"), &why));
  EXPECT(strstr(FIELD(why, TEXT).text, "-0.20  heard from ada: sly robbed") != NULL);
  DramaValue rumour = FIELD(why, INFLUENCES).items[0];
  EXPECT_TEXT(FIELD(rumour, KIND), "heard");
  EXPECT_TEXT(FIELD(rumour, FROM_NAME), "ada");
  EXPECT(FIELD(rumour, CHANGE).number == FIELD(why, VALUE).number);
}

static void only_the_near_guard_is_aware(DramaStage *stage) {
  DramaId sly = find(stage, "sly"), ada = find(stage, "ada"), bo = find(stage, "bo");
  float near, far;
  DramaValue place;
  OK(drama_stage_awareness(stage, ada, sly, &near));
  OK(drama_stage_awareness(stage, bo, sly, &far));
  EXPECT(near > 0.9f && far == 0);
  OK(drama_stage_last_seen(stage, ada, sly, &place));
  EXPECT(place.type == DRAMA_TYPE_POINT && place.point[2] == 2);
  OK(drama_stage_last_seen(stage, bo, sly, &place));
  EXPECT(place.type == DRAMA_TYPE_NONE);
}

int main(void) {
  DramaLibrary *library;
  DramaStage *stage;
  OK(drama_library_from_files("tests/market.toml", &library));
  OK(drama_stage_new(library, 1, NULL, &stage));
  drama_library_free(library);
  run(stage, 60);
  a_witness_recalls_a_deed(stage);
  a_feeling_names_who_told(stage);
  only_the_near_guard_is_aware(stage);
  OK(drama_stage_free(stage));
}
