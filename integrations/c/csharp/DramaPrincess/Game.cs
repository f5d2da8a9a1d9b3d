using System;
using System.Collections.Generic;

namespace DramaPrincess
{
    /// <summary>
    /// What a game adds to a world. If a callback throws, its value is missing, its Opportunity is dropped or its step
    /// fails; the Stage finishes its work, and the call that led to it then throws the first such exception.
    /// </summary>
    public sealed unsafe class Game
    {
        delegate Status Registration(IntPtr game, byte* name, IntPtr callback, IntPtr user);

        readonly List<Action<Cue>> callbacks = new List<Action<Cue>>();
        readonly List<Action<IntPtr, Scratch>> additions = new List<Action<IntPtr, Scratch>>();

        /// <summary>Registers <c>game.NAME</c> for expressions. An absent Value is missing.</summary>
        public Game Value(string name, Func<Cue, Value> read) =>
            Add(Native.drama_game_value, name, read, cue => cue.Return(read(cue)));

        /// <summary>Registers a score factor. At 0 or below, the Opportunity is dropped.</summary>
        public Game Factor(string name, Func<Cue, double> score) =>
            Add(Native.drama_game_factor, name, score, cue => cue.Return(score(cue)));

        /// <summary>Registers a step, which is called in every tick until it ends.</summary>
        public Game Step(string name, Func<Cue, Progress> run) =>
            Add(Native.drama_game_step, name, run, cue => cue.Report(run(cue)));

        Game Add(Registration register, string name, Delegate given, Action<Cue> callback)
        {
            if (given == null) throw new ArgumentNullException(nameof(callback));
            var index = (IntPtr)callbacks.Count;
            callbacks.Add(callback);
            additions.Add((game, scratch) =>
                Native.Check(register(game, scratch.Text(name), Stage.CallbackAddress, index)));
            return this;
        }

        /// <summary>
        /// Sets the triangles that actors walk on: three indices each, counter-clockwise seen from above. The
        /// arrays are read when a Stage is made.
        /// </summary>
        public Game Level(
            Point[] vertices, int[] indices,
            float? actorHeight = null, float? stepHeight = null, float? slopeDegrees = null, float? cellSize = null)
        {
            CheckTriangles(vertices, indices);
            var settings = new List<Value>();
            Set(settings, Field.ActorHeight, actorHeight);
            Set(settings, Field.StepHeight, stepHeight);
            Set(settings, Field.SlopeDegrees, slopeDegrees);
            Set(settings, Field.CellSize, cellSize);
            additions.Add((game, scratch) =>
            {
                fixed (Point* firstVertex = vertices)
                fixed (int* firstIndex = indices)
                {
                    Native.Check(Native.drama_game_level(
                        game, firstVertex, (UIntPtr)vertices.Length, firstIndex, (UIntPtr)(indices.Length / 3),
                        scratch.Values(settings), (UIntPtr)settings.Count));
                }
            });
            return this;
        }

        /// <summary>Sets how many threads bake the level whenever a Stage has to. The default is 1.</summary>
        public Game BakeThreads(uint threads)
        {
            additions.Add((game, scratch) => Native.Check(Native.drama_game_bake_threads(game, threads)));
            return this;
        }

        internal static void CheckTriangles(Point[] vertices, int[] indices)
        {
            if (vertices == null) throw new ArgumentNullException(nameof(vertices));
            if (indices == null) throw new ArgumentNullException(nameof(indices));
            if (indices.Length % 3 != 0) throw new ArgumentException("Each triangle has three.", nameof(indices));
        }

        static void Set(List<Value> settings, Field key, float? setting)
        {
            if (setting.HasValue) settings.Add(((Value)setting.Value).As(key));
        }

        // The `user` of each native callback is an index into what this returns.
        internal Action<Cue>[] AddTo(IntPtr game)
        {
            using (var scratch = Scratch.Open())
            {
                foreach (var add in additions) add(game, scratch);
            }
            return callbacks.ToArray();
        }
    }
}
