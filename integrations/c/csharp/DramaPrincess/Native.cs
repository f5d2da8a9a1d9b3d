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
    }
}
