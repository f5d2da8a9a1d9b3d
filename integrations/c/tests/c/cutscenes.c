// Cut-scenes that are built in code.

#include "support.h"

#define LIST(...) drama_list(DRAMA_KEY_NONE, FIELDS(__VA_ARGS__))
#define WORD(name, text) drama_named(name, drama_text(DRAMA_KEY_NONE, text))
#define NUMBER(name, number) drama_named(name, drama_number(DRAMA_KEY_NONE, number))
#define NAMED_LIST(name, ...) drama_named(name, LIST(__VA_ARGS__))

static void a_cutscene_is_added_while_the_story_runs(void) {
  DramaStage *stage = open_yard();
  run(stage, 1);
  DramaValue go[] = {
      drama_named("go", drama_text(DRAMA_KEY_NONE, "bench")),
      drama_named("gait", drama_text(DRAMA_KEY_NONE, "run")),
  };
  DramaValue say = drama_named("say", drama_text(DRAMA_KEY_NONE, "At last."));
  DramaValue steps[] = {drama_list(DRAMA_KEY_NONE, go, 2), drama_list(DRAMA_KEY_NONE, &say, 1)};
  DramaValue track = drama_named("ada", drama_list(DRAMA_KEY_NONE, steps, 2));
  DramaValue role = drama_text(DRAMA_KEY_NONE, "bench");
  DramaValue arrival[] = {
      drama_named("tracks", drama_list(DRAMA_KEY_NONE, &track, 1)),
      drama_named("roles", drama_list(DRAMA_KEY_NONE, &role, 1)),
  };
  OK(drama_stage_add_cutscene(stage, "arrival", arrival, 2));
  FAILS(drama_stage_add_cutscene(stage, "arrival", arrival, 2), BAD_WORLD, "arrival");

  OK(SEND(stage, PLAY_CUTSCENE, TEXT(CUTSCENE, "arrival")));
  run(stage, 30);
  DramaValue ada;
  OK(drama_stage_object(stage, find(stage, "ada"), &ada));
  EXPECT(FIELD(ada, AT).point[2] > 1.5f);
  OK(drama_stage_free(stage));
}

static uint64_t hash_in_the_middle(DramaLibrary *library) {
  DramaGame *game;
  DramaStage *stage;
  DramaValue questions;
  OK(drama_game_new(&game));
  OK(drama_game_step(game, "dig", answer_nothing, NULL));
  OK(drama_stage_new(library, 1, game, &stage));
  run(stage, 100);
  OK(drama_stage_questions(stage, &questions));
  EXPECT(questions.count == 1 && FIELD(questions.items[0], OPTIONS).count == 2);
  uint64_t hash = hash_of(stage);
  OK(drama_stage_free(stage));
  drama_game_free(game);
  drama_library_free(library);
  return hash;
}

#define PEOPLE "kind.person.actor = true\nscene.spawn = [{ name = 'ada', kind = 'person' }]\n"

static void every_shape_of_step_means_what_it_does_in_a_file(void) {
  DramaLibrary *plain = library_of(PEOPLE), *built;
  DramaValue track = NAMED_LIST(
      "hero", LIST(WORD("go", "gate"), NAMED_LIST("via", drama_point(DRAMA_KEY_NONE, 1, 0, 1))),
      LIST(NAMED_LIST("wait", drama_integer(DRAMA_KEY_NONE, 1), drama_number(DRAMA_KEY_NONE, 1.5))),
      LIST(NUMBER("times", 2), NAMED_LIST("repeat", LIST(WORD("play", "knock"), NUMBER("for", 0.5)))),
      LIST(WORD("if", "time > 99"), NAMED_LIST("then", LIST(NAMED_LIST("game.dig", NUMBER("depth", 3)))),
           NAMED_LIST("else", LIST(WORD("emit", "ready"), NAMED_LIST("data", NUMBER("loud", 1))))),
      LIST(WORD("await", "deal"), NAMED_LIST("options", LIST(NUMBER("value", 1), WORD("text", "Pay.")), LIST(NUMBER("value", 2)))));
  OK(drama_library_with_cutscene(
      plain, "call",
      FIELDS(NAMED_LIST("tracks", track), NAMED_LIST("roles", TEXT(NONE, "gate")), WORD("when", "time > 1"),
             NAMED_LIST("cast", WORD("hero", "ada"), drama_named("gate", drama_point(DRAMA_KEY_NONE, 2, 0, 0)))),
      &built));
  drama_library_free(plain);
  DramaLibrary *written = library_of(
      PEOPLE
      "[cutscene.call]\nwhen = 'time > 1'\ncast = { hero = 'ada', gate = [2, 0, 0] }\nroles = ['gate']\n"
      "tracks.hero = [{ go = 'gate', via = [[1, 0, 1]] }, { wait = [1, 1.5] },"
      "{ repeat = [{ play = 'knock', for = 0.5 }], times = 2 },"
      "{ if = 'time > 99', then = [{ game.dig = { depth = 3 } }], else = [{ emit = 'ready', data = { loud = 1 } }] },"
      "{ await = 'deal', options = [{ value = 1, text = 'Pay.' }, { value = 2 }] }]");
  EXPECT(hash_in_the_middle(built) == hash_in_the_middle(written));
}

#define ADD(step) drama_stage_add_cutscene(stage, "bad", FIELDS(NAMED_LIST("tracks", NAMED_LIST("ada", step))))

static void a_mistake_is_named_and_changes_nothing(void) {
  DramaStage *stage = open_yard();
  uint64_t before = hash_of(stage);
  FAILS(ADD(LIST(NUMBER("wiat", 1))), BAD_WORLD, "wait");
  FAILS(ADD(LIST(NUMBER("wait", 1), NUMBER("wait", 2))), INVALID, "`wait` is given twice");
  FAILS(ADD(LIST(TEXT(NONE, "wait"))), INVALID, "needs a name");
  FAILS(ADD(LIST(drama_named("go", drama_object(DRAMA_KEY_NONE, find(stage, "bench"))))), INVALID, "`go` must be");
  FAILS(ADD(LIST(WORD("say", "\xff"))), NOT_UTF8, "say");
  FAILS(ADD(drama_list(DRAMA_KEY_NONE, NULL, 0)), INVALID, "at least one entry");
  FAILS(ADD(TEXT(NONE, "wait")), INVALID, "must be a list");
  FAILS(drama_stage_add_cutscene(stage, NULL, NULL, 0), NULL, "name");
  FAILS(drama_stage_add_cutscene(stage, "bad", NULL, 1), NULL, "entries");

  DramaValue entry, step = drama_list(DRAMA_KEY_NONE, &entry, 1);
  entry = drama_named("repeat", drama_list(DRAMA_KEY_NONE, &step, 1));
  FAILS(ADD(step), INVALID, "deep");
  EXPECT(hash_of(stage) == before);
  OK(drama_stage_free(stage));
}

int main(void) {
  a_cutscene_is_added_while_the_story_runs();
  every_shape_of_step_means_what_it_does_in_a_file();
  a_mistake_is_named_and_changes_nothing();
}
