// Recordings, replays and snapshots.

#include "support.h"

static void answer_two(DramaCue *cue, void *calls) {
  ++*(int *)calls;
  OK(drama_cue_return(cue, drama_number(DRAMA_KEY_NONE, 2)));
}

static void a_replay_needs_neither_files_nor_game(void) {
  int calls = 0;
  DramaStage *stage = open_yard_with((Callbacks){.ask = answer_two, .danger = answer_two, .user = &calls});
  DramaBytes recording;
  FAILS(drama_stage_recording(stage, &recording), NOT_NOW, "no recording");
  OK(drama_stage_start_recording(stage));
  run(stage, 10);
  OK(SEND(stage, GO_TO, TEXT(ACTOR, "ada"), drama_point(DRAMA_KEY_TO, 4, 0, 0)));
  run(stage, 60);
  EXPECT(calls > 0);
  calls = 0;

  DramaStage *replay;
  bool has_played;
  uint64_t first_difference;
  OK(drama_stage_recording(stage, &recording));
  OK(drama_replay_open(recording.bytes, recording.count, &replay));
  do OK(drama_replay_tick(replay, &has_played));
  while (has_played);
  OK(drama_replay_first_difference(replay, &first_difference));

  DramaValue version;
  OK(drama_replay_version(replay, &version));
  EXPECT_TEXT(version, drama_version());
  EXPECT(first_difference == 0 && hash_of(replay) == hash_of(stage) && calls == 0);
  OK(drama_stage_free(replay));

  EXPECT(drama_replay_open(recording.bytes, recording.count - 1, &replay) == DRAMA_STATUS_DAMAGED);
  FAILS(drama_replay_open(NULL, 1, &replay), NULL, "bytes");
  FAILS(drama_replay_tick(stage, &has_played), INVALID, "drama_replay_open");
  OK(drama_stage_stop_recording(stage));
  FAILS(drama_stage_recording(stage, &recording), NOT_NOW, "no recording");
  OK(drama_stage_free(stage));
}

static void a_replay_cannot_be_changed(void) {
  DramaStage *stage = open_yard(), *replay;
  DramaBytes recording, save;
  DramaSnapshot *snapshot;
  DramaValue losses;
  DramaId id;
  OK(drama_stage_start_recording(stage));
  run(stage, 1);
  OK(drama_stage_recording(stage, &recording));
  OK(drama_stage_save(stage, &save));
  OK(drama_stage_snapshot(stage, &snapshot));
  OK(drama_replay_open(recording.bytes, recording.count, &replay));

  FAILS(drama_stage_tick(replay, 0.1), FORBIDDEN, "replay");
  FAILS(drama_stage_spawn(replay, "mug", "cup", (float[3]){0}, &id), FORBIDDEN, "replay");
  FAILS(drama_stage_load(replay, save.bytes, save.count, &losses), FORBIDDEN, "replay");
  FAILS(drama_stage_restore(replay, snapshot), FORBIDDEN, "replay");
  FAILS(drama_stage_start_recording(replay), FORBIDDEN, "replay");
  FAILS(drama_broadcast_start(replay), FORBIDDEN, "replay");

  bool has_played;
  OK(SEND(replay, PAUSE, TEXT(ACTOR, "ada")));
  OK(drama_replay_tick(replay, &has_played));
  DramaValue rejected = event_of(replay, DRAMA_EVENT_REJECTED);
  EXPECT(FIELD(rejected, STATUS).integer == DRAMA_STATUS_FORBIDDEN && hash_of(replay) == hash_of(stage));
  drama_snapshot_free(snapshot);
  OK(drama_stage_free(replay));
  OK(drama_stage_free(stage));
}

static void a_snapshot_outlives_its_stage_and_fits_only_its_world(void) {
  DramaLibrary *library = library_of("");
  DramaStage *stage = open_yard(), *twin = open_yard(), *other;
  DramaSnapshot *snapshot;
  OK(SEND(stage, GO_TO, TEXT(ACTOR, "ada"), drama_point(DRAMA_KEY_TO, 4, 0, 0)));
  run(stage, 5);
  OK(drama_stage_snapshot(stage, &snapshot));
  run(stage, 5);
  uint64_t later = hash_of(stage);
  OK(drama_stage_free(stage));

  OK(drama_stage_restore(twin, snapshot));
  run(twin, 5);
  EXPECT(hash_of(twin) == later);
  OK(drama_stage_new(library, 0, NULL, &other));
  FAILS(drama_stage_restore(other, snapshot), INCOMPATIBLE, "another world");
  FAILS(drama_stage_restore(other, NULL), NULL, "snapshot");
  drama_snapshot_free(snapshot);
  drama_snapshot_free(NULL);
  drama_library_free(library);
  OK(drama_stage_free(other));
  OK(drama_stage_free(twin));
}

int main(void) {
  a_replay_needs_neither_files_nor_game();
  a_replay_cannot_be_changed();
  a_snapshot_outlives_its_stage_and_fits_only_its_world();
}
