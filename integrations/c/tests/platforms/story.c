// Plays a world for five minutes: story WORLD NAME. `.ci/platforms` compares what it writes on each platform:
//
// NAME.hashes  for each minute, the Stage's hash, and a checksum of every pose and Event so far
// NAME.save    the save at the end

#include <inttypes.h>

#include "../c/support.h"

static uint64_t checksum = 14695981039346656037u;

static void add(const void *bytes, size_t count) {
  for (size_t i = 0; i < count; i++) checksum = (checksum ^ ((const uint8_t *)bytes)[i]) * 1099511628211u;
}

static void add_value(const DramaValue *value) {
  add(value, offsetof(DramaValue, point) + sizeof value->point);
  add(value->name, strlen(value->name));
  add(value->text, strlen(value->text));
  for (size_t i = 0; value->items && i < value->count; i++) add_value(&value->items[i]);
}

static void tick(DramaStage *stage, double dt) {
  DramaValue events;
  DramaPoses poses;
  OK(drama_stage_tick(stage, dt));
  OK(drama_stage_events(stage, &events));
  OK(drama_stage_poses(stage, &poses));
  add_value(&events);
  for (const DramaPose *pose = poses.items; pose < poses.items + poses.count; pose++) {
    add(pose, offsetof(DramaPose, flags) + sizeof pose->flags);
    add(pose->clip, strlen(pose->clip));
  }
}

static FILE *create(const char *name, const char *extension) {
  char path[FILENAME_MAX];
  EXPECT(snprintf(path, sizeof path, "%s.%s", name, extension) < FILENAME_MAX);
  FILE *file = fopen(path, "wb");
  EXPECT(file != NULL);
  return file;
}

int main(int count, char **arguments) {
  EXPECT(count == 3);
  DramaLibrary *library;
  DramaStage *stage, *loaded;
  OK(drama_library_from_files(arguments[1], &library));
  // The seed and the ticks are those of tests/fixtures/hashes.txt.
  OK(drama_stage_new(library, 1, NULL, &stage));
  tick(stage, 0);
  FILE *hashes = create(arguments[2], "hashes");
  for (int minute = 0; minute < 5; minute++) {
    for (int i = 0; i < 60 * 30; i++) tick(stage, 1.0 / 30);
    fprintf(hashes, "%016" PRIx64 " %016" PRIx64 "\n", hash_of(stage), checksum);
  }

  DramaBytes save;
  DramaValue losses;
  FILE *file = create(arguments[2], "save");
  OK(drama_stage_save(stage, &save));
  EXPECT(fwrite(save.bytes, 1, save.count, file) == save.count && fclose(file) == 0 && fclose(hashes) == 0);
  OK(drama_stage_new(library, 0, NULL, &loaded));
  OK(drama_stage_load(loaded, save.bytes, save.count, &losses));
  EXPECT(losses.count == 0 && hash_of(loaded) == hash_of(stage));
  OK(drama_stage_free(loaded));
  OK(drama_stage_free(stage));
  drama_library_free(library);
}
