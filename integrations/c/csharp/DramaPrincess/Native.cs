using System;
using System.Runtime.InteropServices;

namespace DramaPrincess
{
    // The functions of drama_princess.h.
    internal static unsafe partial class Native
    {
#if UNITY_IOS && !UNITY_EDITOR
        // On iOS the static library is linked into the game's executable.
        const string Name = "__Internal";
#else
        const string Name = "drama_princess_c";
#endif
        const CallingConvention Cdecl = CallingConvention.Cdecl;

        [UnmanagedFunctionPointer(Cdecl)]
        public delegate void Callback(IntPtr cue, IntPtr user);

        public static void Check(Status status)
        {
            if (status != Status.Ok) throw new DramaException(status, Utf8.Read(drama_error()));
        }

        public static UIntPtr CountOf(byte[] bytes, string name) =>
            (UIntPtr)(bytes ?? throw new ArgumentNullException(name)).Length;

        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern byte* drama_error();
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern byte* drama_version();
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_library_from_files(byte* path, out LibraryHandle result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_library_from_texts(
            byte** names, byte** texts, UIntPtr count, out LibraryHandle result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_library_with_level_files(
            LibraryHandle library, byte** names, NativeArray* files, UIntPtr count, out LibraryHandle result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_library_with_bake(
            LibraryHandle library, byte[] bytes, UIntPtr count, out LibraryHandle result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_library_has_stale_bake(LibraryHandle library, out byte result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern void drama_library_free(IntPtr library);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_game_new(out IntPtr result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern void drama_game_free(IntPtr game);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_game_value(IntPtr game, byte* name, IntPtr callback, IntPtr user);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_game_factor(IntPtr game, byte* name, IntPtr callback, IntPtr user);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_game_step(IntPtr game, byte* name, IntPtr callback, IntPtr user);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_game_bake_threads(IntPtr game, uint threads);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_game_level(
            IntPtr game, Point* vertices, UIntPtr vertexCount, int* indices, UIntPtr triangleCount,
            NativeValue* fields, UIntPtr count);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_stage_new(
            LibraryHandle library, ulong seed, IntPtr game, out StageHandle result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_stage_free(IntPtr stage);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_stage_tick(IntPtr stage, double dt);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_stage_send(
            IntPtr stage, CommandKind command, NativeValue* fields, UIntPtr count);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_stage_spawn(
            IntPtr stage, byte* name, byte* kind, Point* at, out ulong result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_stage_add_level_part(
            IntPtr stage, byte* name, Point* vertices, UIntPtr vertexCount, int* indices, UIntPtr triangleCount);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_stage_remove_level_part(IntPtr stage, byte* name);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_stage_set_threads(IntPtr stage, uint threads);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_stage_poses(IntPtr stage, out NativeArray result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_stage_steering(IntPtr stage, ulong actor, out NativeSteering result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_stage_events(IntPtr stage, out NativeValue result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_stage_scene(IntPtr stage, out NativeValue result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_stage_time(IntPtr stage, out double result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_stage_story_time(IntPtr stage, out double result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_stage_clock(IntPtr stage, byte* name, out NativeValue result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_stage_layers(IntPtr stage, out NativeArray result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_stage_hash(IntPtr stage, out ulong result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_stage_find(IntPtr stage, byte* name, out ulong result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_stage_avatar(IntPtr stage, uint player, out ulong result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_stage_name(IntPtr stage, ulong id, out NativeValue result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_stage_object(IntPtr stage, ulong id, out NativeValue result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_stage_menu(IntPtr stage, ulong id, out NativeValue result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_stage_explain(IntPtr stage, ulong id, out NativeValue result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_stage_last_decision(IntPtr stage, ulong id, out NativeValue result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_stage_var(IntPtr stage, ulong id, byte* name, out NativeValue result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_stage_world_var(IntPtr stage, byte* name, out NativeValue result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_stage_affection(IntPtr stage, ulong actor, ulong toward, out float result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_stage_recollections(IntPtr stage, ulong actor, out NativeValue result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_stage_awareness(IntPtr stage, ulong actor, ulong thing, out float result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_stage_last_seen(IntPtr stage, ulong actor, ulong thing, out NativeValue result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_stage_explain_feeling(IntPtr stage, ulong actor, ulong toward, out NativeValue result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_stage_toward(
            IntPtr stage, ulong actor, ulong toward, byte* name, out NativeValue result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_stage_path(IntPtr stage, ulong actor, NativeValue to, out NativeValue result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_stage_ground_near(
            IntPtr stage, Point* point, float within, float radius, out NativeValue result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_stage_ground_ray(
            IntPtr stage, Point* from, Point* to, float radius, out NativeValue result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_stage_random_ground(
            IntPtr stage, Point* around, float within, float radius, ulong seed, out NativeValue result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_stage_ground_polygons(IntPtr stage, float radius, out NativeValue result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_stage_save(IntPtr stage, out NativeArray result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_stage_load(IntPtr stage, byte[] bytes, UIntPtr count, out NativeValue result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_stage_reload(IntPtr stage, LibraryHandle library, out NativeValue result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_cue_field(IntPtr cue, Field key, out NativeValue result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_cue_data(IntPtr cue, byte* name, out NativeValue result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_cue_find(IntPtr cue, byte* name, out ulong result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_cue_object(IntPtr cue, ulong id, out NativeValue result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_cue_var(IntPtr cue, ulong id, byte* name, out NativeValue result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_cue_world_var(IntPtr cue, byte* name, out NativeValue result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_cue_memory(IntPtr cue, out NativeArray result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_cue_remember(IntPtr cue, byte[] bytes, UIntPtr count);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_cue_return(IntPtr cue, NativeValue answer);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_cue_progress(IntPtr cue, Progress progress);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_cue_send(IntPtr cue, CommandKind command, NativeValue* fields, UIntPtr count);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_library_with_cutscene(
            LibraryHandle library, byte* name, NativeValue* entries, UIntPtr count, out LibraryHandle result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_library_names(LibraryHandle library, out NativeValue result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_library_warnings(LibraryHandle library, out NativeValue result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_stage_add_cutscene(IntPtr stage, byte* name, NativeValue* entries, UIntPtr count);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_stage_spawn_numbered(IntPtr stage, byte* kind, Point* at, out ulong result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_stage_questions(IntPtr stage, out NativeValue result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_stage_world_vars(IntPtr stage, out NativeValue result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_stage_layout(IntPtr stage, out NativeValue result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_stage_endings(IntPtr stage, out NativeValue result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_stage_calls(IntPtr stage, out NativeValue result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_stage_counters(IntPtr stage, out NativeValue result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_stage_is(IntPtr stage, ulong id, byte* kind, out byte result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_stage_objects_within(IntPtr stage, Point* min, Point* max, out NativeValue result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_stage_last_decision_in(IntPtr stage, ulong actor, byte* layer, out NativeValue result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_stage_tally(IntPtr stage, byte* behaviour, out NativeValue result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_stage_snapshot(IntPtr stage, out SnapshotHandle result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_stage_restore(IntPtr stage, SnapshotHandle snapshot);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern void drama_snapshot_free(IntPtr snapshot);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_stage_start_recording(IntPtr stage);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_stage_stop_recording(IntPtr stage);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_stage_recording(IntPtr stage, out NativeArray result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_replay_open(byte[] bytes, UIntPtr count, out StageHandle result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_replay_tick(IntPtr stage, out byte result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_replay_first_difference(IntPtr stage, out ulong result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_replay_version(IntPtr stage, out NativeValue result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_broadcast_start(IntPtr stage);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_broadcast_stop(IntPtr stage);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_broadcast_welcome(IntPtr stage, out NativeArray result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_broadcast_take_updates(IntPtr stage);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_broadcast_for_player(IntPtr stage, uint player, out NativeArray result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_broadcast_for_spectator(IntPtr stage, out NativeArray result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_broadcast_admit(IntPtr stage, uint player, byte[] bytes, UIntPtr count);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_replica_join(
            LibraryHandle library, IntPtr game, byte[] bytes, UIntPtr count, out StageHandle result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_replica_receive(IntPtr stage, byte[] bytes, UIntPtr count);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_replica_tick(IntPtr stage, out byte result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_replica_buffered(IntPtr stage, out ulong result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_replica_has_gap(IntPtr stage, out byte result);
        [DllImport(Name, CallingConvention = Cdecl)]
        public static extern Status drama_replica_request(
            IntPtr stage, CommandKind command, NativeValue* fields, UIntPtr count, out NativeArray result);
    }
}
