// An authority and its replicas.

#include "support.h"

static DramaStage *join(DramaStage *stage, const DramaLibrary *library, const DramaGame *game) {
  DramaBytes welcome;
  DramaStage *replica;
  OK(drama_broadcast_welcome(stage, &welcome));
  OK(drama_replica_join(library, game, welcome.bytes, welcome.count, &replica));
  return replica;
}

static void play_all(DramaStage *replica) {
  bool has_played;
  do OK(drama_replica_tick(replica, &has_played));
  while (has_played);
}

static void send_update(DramaStage *stage, DramaStage *replica, uint32_t player) {
  DramaBytes update;
  OK(drama_broadcast_take_updates(stage));
  OK(drama_broadcast_for_player(stage, player, &update));
  OK(drama_replica_receive(replica, update.bytes, update.count));
}

static float x_of_ada(DramaStage *stage) {
  DramaValue ada;
  OK(drama_stage_object(stage, find(stage, "ada"), &ada));
  return FIELD(ada, AT).point[0];
}

static double time_of(DramaStage *stage) {
  double time;
  OK(drama_stage_time(stage, &time));
  return time;
}

static void a_player_moves_only_its_own_avatar(DramaStage *stage, DramaStage *replica) {
  DramaBytes request;
  DramaValue go[] = {drama_object(DRAMA_KEY_ACTOR, find(replica, "ada")), drama_point(DRAMA_KEY_TO, 4, 0, 0)};
  OK(drama_replica_request(replica, DRAMA_COMMAND_GO_TO, go, 2, &request));
  OK(drama_broadcast_admit(stage, 1, request.bytes, request.count));
  EXPECT(drama_broadcast_admit(stage, 2, request.bytes, request.count) == DRAMA_STATUS_FORBIDDEN);
  EXPECT(drama_broadcast_admit(stage, 1, request.bytes, request.count - 1) == DRAMA_STATUS_DAMAGED);

  uint64_t buffered;
  run(stage, 60);
  send_update(stage, replica, 1);
  OK(drama_replica_buffered(replica, &buffered));
  EXPECT(buffered == 60 && x_of_ada(replica) == 0);
  play_all(replica);
  EXPECT(time_of(replica) == time_of(stage) && x_of_ada(replica) > 3.5f);
  FAILS(drama_stage_tick(replica, 0.1), FORBIDDEN, "replica");
}

static void only_the_player_sees_its_menu(DramaStage *stage, DramaStage *replica, const DramaLibrary *library) {
  DramaStage *spectator = join(stage, library, NULL);
  DramaBytes message;
  DramaValue events;
  OK(drama_replica_request(replica, DRAMA_COMMAND_MENU, FIELDS(TEXT(ACTOR, "ada"), drama_integer(DRAMA_KEY_ID, 7)), &message));
  OK(drama_broadcast_admit(stage, 1, message.bytes, message.count));
  run(stage, 1);
  send_update(stage, replica, 1);
  OK(drama_broadcast_for_spectator(stage, &message));
  OK(drama_replica_receive(spectator, message.bytes, message.count));
  play_all(replica);
  play_all(spectator);
  DramaValue menu = event_of(replica, DRAMA_EVENT_MENU);
  EXPECT(FIELD(menu, ID).integer == 7 && time_of(spectator) == time_of(stage));
  OK(drama_stage_events(spectator, &events));
  for (size_t i = 0; i < events.count; i++) EXPECT(FIELD(events.items[i], EVENT).integer != DRAMA_EVENT_MENU);
  OK(drama_stage_free(spectator));
}

static void a_late_update_leaves_a_gap(DramaStage *stage, DramaStage *replica) {
  DramaBytes late;
  bool has_gap;
  run(stage, 1);
  OK(drama_broadcast_take_updates(stage));
  OK(drama_broadcast_for_spectator(stage, &late));
  run(stage, 1);
  send_update(stage, replica, 1);
  OK(drama_replica_has_gap(replica, &has_gap));
  EXPECT(has_gap && drama_replica_receive(replica, late.bytes, late.count - 1) == DRAMA_STATUS_DAMAGED);
  OK(drama_replica_receive(replica, late.bytes, late.count));
  OK(drama_replica_has_gap(replica, &has_gap));
  play_all(replica);
  EXPECT(!has_gap && time_of(replica) == time_of(stage));
}

static void replicas_follow_a_load_at_once(DramaStage *stage, DramaStage *replica, DramaBytes save) {
  DramaValue losses;
  OK(drama_stage_load(stage, save.bytes, save.count, &losses));
  send_update(stage, replica, 1);
  play_all(replica);
  EXPECT(x_of_ada(replica) == 0 && time_of(replica) == time_of(stage));
}

static void a_replica_needs_the_same_level(void) {
  const float ramp[] = {0, 0, -2, 0, 0, 2, 10, 2, 2, 10, 2, -2};
  DramaLibrary *library = library_of("kind.walker.actor = true");
  DramaGame *game;
  DramaStage *stage, *replica;
  DramaBytes welcome;
  OK(drama_game_new(&game));
  OK(drama_game_level(game, ramp, 4, (uint32_t[]){0, 1, 2, 0, 2, 3}, 2, NULL, 0));
  OK(drama_stage_new(library, 0, game, &stage));
  OK(drama_broadcast_start(stage));
  OK(drama_broadcast_welcome(stage, &welcome));
  EXPECT(drama_replica_join(library, NULL, welcome.bytes, welcome.count, &replica) == DRAMA_STATUS_INCOMPATIBLE);
  OK(drama_stage_free(join(stage, library, game)));
  OK(drama_stage_free(stage));
  drama_game_free(game);
  drama_library_free(library);
}

int main(void) {
  DramaLibrary *library;
  DramaStage *stage = open_yard();
  DramaBytes bytes, save;
  OK(drama_library_from_files("tests/yard.toml", &library));
  OK(SEND(stage, AVATAR, TEXT(ACTOR, "ada"), drama_integer(DRAMA_KEY_PLAYER, 1)));
  run(stage, 1);
  OK(drama_stage_save(stage, &save));
  FAILS(drama_broadcast_welcome(stage, &bytes), NOT_NOW, "drama_broadcast_start");
  OK(drama_broadcast_start(stage));
  FAILS(drama_broadcast_start(stage), NOT_NOW, "already");
  FAILS(drama_broadcast_for_player(stage, 1, &bytes), NOT_NOW, "drama_broadcast_take_updates");
  FAILS(drama_replica_receive(stage, save.bytes, save.count), INVALID, "drama_replica_join");

  DramaStage *replica = join(stage, library, NULL);
  a_player_moves_only_its_own_avatar(stage, replica);
  only_the_player_sees_its_menu(stage, replica, library);
  a_late_update_leaves_a_gap(stage, replica);
  replicas_follow_a_load_at_once(stage, replica, save);
  OK(drama_broadcast_stop(stage));
  FAILS(drama_broadcast_take_updates(stage), NOT_NOW, "drama_broadcast_start");
  OK(drama_stage_free(replica));
  OK(drama_stage_free(stage));
  drama_library_free(library);
  a_replica_needs_the_same_level();
}
