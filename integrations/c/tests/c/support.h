// What the C tests share. They run in integrations/c.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "drama_princess.h"

static inline void expect(bool holds, const char *what, const char *file, int line) {
  if (holds) return;
  fprintf(stderr, "%s:%d: %s\n  the last error: %s\n", file, line, what, drama_error());
  exit(EXIT_FAILURE);
}

#define EXPECT(claim) expect(claim, #claim, __FILE__, __LINE__)
#define OK(call) EXPECT((call) == DRAMA_STATUS_OK)
#define FAILS(call, status, cause) EXPECT((call) == DRAMA_STATUS_##status && strstr(drama_error(), cause))
#define EXPECT_TEXT(value, expected) EXPECT(strcmp((value).text, expected) == 0)

#define FIELD(record, key) drama_field(&(record), DRAMA_KEY_##key)
#define TEXT(key, text) drama_text(DRAMA_KEY_##key, text)
#define FIELDS(...) (DramaValue[]){__VA_ARGS__}, sizeof((DramaValue[]){__VA_ARGS__}) / sizeof(DramaValue)
#define SEND(stage, command, ...) drama_stage_send(stage, DRAMA_COMMAND_##command, FIELDS(__VA_ARGS__))

static inline void answer_nothing(DramaCue *cue, void *user) {
  (void)cue;
  (void)user;
}

// The callbacks of yard.toml. Those that are left out answer nothing.
typedef struct {
  DramaCallback ask, danger, dig;
  void *user;
} Callbacks;

static inline DramaStage *open_yard_with(Callbacks own) {
  DramaLibrary *library;
  DramaGame *game;
  DramaStage *stage;
  OK(drama_library_from_files("tests/yard.toml", &library));
  OK(drama_game_new(&game));
  OK(drama_game_value(game, "ask", own.ask ? own.ask : answer_nothing, own.user));
  OK(drama_game_factor(game, "danger", own.danger ? own.danger : answer_nothing, own.user));
  OK(drama_game_step(game, "dig", own.dig ? own.dig : answer_nothing, own.user));
  OK(drama_stage_new(library, 1, game, &stage));
  drama_game_free(game);
  drama_library_free(library);
  return stage;
}

static inline DramaStage *open_yard(void) { return open_yard_with((Callbacks){0}); }

static inline DramaLibrary *library_of(const char *text) {
  DramaLibrary *library;
  OK(drama_library_from_texts((const char *[]){"world.toml"}, &text, 1, &library));
  return library;
}

static inline DramaId find(DramaStage *stage, const char *name) {
  DramaId id;
  OK(drama_stage_find(stage, name, &id));
  return id;
}

static inline uint64_t hash_of(DramaStage *stage) {
  uint64_t hash;
  OK(drama_stage_hash(stage, &hash));
  return hash;
}

static inline void run(DramaStage *stage, int tenths) {
  while (tenths-- > 0) OK(drama_stage_tick(stage, 0.1));
}

// The last tick's first Event of a kind, which must be there.
static inline DramaValue event_of(DramaStage *stage, DramaEvent kind) {
  DramaValue events;
  OK(drama_stage_events(stage, &events));
  size_t i = 0;
  while (i < events.count && FIELD(events.items[i], EVENT).integer != kind) i++;
  EXPECT(i < events.count);
  return events.items[i];
}
