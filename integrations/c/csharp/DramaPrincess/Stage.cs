using System;
using System.Collections.Generic;

namespace DramaPrincess
{
    /// <summary>
    /// One running world. Any thread may use it, one at a time. A call that is refused throws a
    /// <see cref="DramaException"/>.
    /// </summary>
    public sealed unsafe partial class Stage : IDisposable
    {
        StageEvent[] events;

        /// <summary>Creates a Stage with the Library's scene. Its spawns are among the first tick's Events.</summary>
        public Stage(Library library, ulong seed = 0, Game game = null)
        {
            if (library == null) throw new ArgumentNullException(nameof(library));
            Native.Check(Native.drama_game_new(out IntPtr additions));
            try
            {
                callbacks = game?.AddTo(additions);
                Native.Check(Native.drama_stage_new(library.Handle, seed, additions, out handle));
            }
            finally
            {
                Native.drama_game_free(additions);
            }
        }

        // For a Replay or a Replica. They call no callbacks.
        internal Stage(StageHandle handle)
        {
            this.handle = handle;
        }

        internal void ForgetEvents() => events = null;

        /// <summary>Frees the Stage. In a callback, that happens when the running call returns.</summary>
        public void Dispose() => handle.Dispose();

        /// <summary>Applies the Commands that have been sent, and advances time by <c>dt</c> seconds.</summary>
        public void Tick(double dt)
        {
            using (var call = new Call(this))
            {
                ForgetEvents();
                call.Check(Native.drama_stage_tick(call.Handle, dt));
            }
        }

        /// <summary>What happened in the last tick, in order. The array is made on demand, and can be kept.</summary>
        public StageEvent[] Events
        {
            get
            {
                using (var call = new Call(this))
                {
                    if (events != null) return events;
                    call.Check(Native.drama_stage_events(call.Handle, out NativeValue list));
                    return events = Value.ItemsOf(list, record => new StageEvent(record));
                }
            }
        }

        /// <summary>Queues a Command for the next tick.</summary>
        public void Send(Command command)
        {
            if (command == null) throw new ArgumentNullException(nameof(command));
            using (var call = new Call(this))
            {
                NativeValue* fields = call.Scratch.Values(command.Fields);
                call.Check(Native.drama_stage_send(call.Handle, command.Kind, fields, command.Count));
            }
        }

        /// <summary>Adds an actor or a prop now, ahead of any Commands that are queued.</summary>
        public ObjectId Spawn(string name, string kind, Point at)
        {
            using (var call = new Call(this))
            {
                Scratch scratch = call.Scratch;
                call.Check(
                    Native.drama_stage_spawn(call.Handle, scratch.Text(name), scratch.Text(kind), &at, out ulong id));
                return new ObjectId(id);
            }
        }

        /// <summary>As <see cref="Spawn"/>, and names the object after its kind, with a number that is free.</summary>
        public ObjectId SpawnNumbered(string kind, Point at)
        {
            using (var call = new Call(this))
            {
                call.Check(Native.drama_stage_spawn_numbered(call.Handle, call.Scratch.Text(kind), &at, out ulong id));
                return new ObjectId(id);
            }
        }

        /// <summary>Adds a cut-scene now. The story is not disturbed.</summary>
        public void AddCutscene(Cutscene cutscene)
        {
            if (cutscene == null) throw new ArgumentNullException(nameof(cutscene));
            using (var call = new Call(this))
            {
                Scratch scratch = call.Scratch;
                call.Check(Native.drama_stage_add_cutscene(
                    call.Handle, scratch.Text(cutscene.Name), scratch.Values(cutscene.Entries), (UIntPtr)cutscene.Entries.Count));
            }
        }

        /// <summary>Shares the work of a tick among 1 to 256 threads. The story is the same on any number.</summary>
        public void SetThreads(uint threads)
        {
            using (var call = new Call(this)) call.Check(Native.drama_stage_set_threads(call.Handle, threads));
        }

        /// <summary>Saves the whole state.</summary>
        public byte[] Save()
        {
            using (var call = new Call(this))
            {
                call.Check(Native.drama_stage_save(call.Handle, out NativeArray save));
                return save.ToBytes();
            }
        }

        /// <summary>Loads a save, and lists what was dropped: Message and Name.</summary>
        public IReadOnlyList<Value> Load(byte[] save)
        {
            if (save == null) throw new ArgumentNullException(nameof(save));
            using (var call = new Call(this))
            {
                ForgetEvents();
                Status status = Native.drama_stage_load(call.Handle, save, (UIntPtr)save.Length, out var losses);
                return call.Copy(status, ref losses).Items;
            }
        }

        /// <summary>Reloads edited files, and lists what was dropped, as <see cref="Load"/> does.</summary>
        public IReadOnlyList<Value> Reload(Library library)
        {
            if (library == null) throw new ArgumentNullException(nameof(library));
            using (var call = new Call(this))
            {
                Status status = Native.drama_stage_reload(call.Handle, library.Handle, out NativeValue losses);
                return call.Copy(status, ref losses).Items;
            }
        }
    }
}
