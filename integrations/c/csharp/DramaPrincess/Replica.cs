using System;

namespace DramaPrincess
{
    /// <summary>Shows what a <see cref="Broadcast"/> sends it. It runs bodies and reflexes, but makes no decisions.</summary>
    public sealed unsafe class Replica : IDisposable
    {
        /// <summary>
        /// Joins with a <see cref="Broadcast.Welcome"/>. The world and the level must be the authority's. Only the level
        /// of the Game is used.
        /// </summary>
        public Replica(Library library, byte[] welcome, Game game = null)
        {
            if (library == null) throw new ArgumentNullException(nameof(library));
            UIntPtr count = Native.CountOf(welcome, nameof(welcome));
            Native.Check(Native.drama_game_new(out IntPtr additions));
            try
            {
                game?.AddTo(additions);
                Native.Check(Native.drama_replica_join(library.Handle, additions, welcome, count, out var handle));
                Stage = new Stage(handle);
            }
            finally
            {
                Native.drama_game_free(additions);
            }
        }

        /// <summary>What it shows. You can only read it. To give a Command, use <see cref="Request"/>.</summary>
        public Stage Stage { get; }

        /// <summary>How many ticks it has received and not yet played. Keep a few, to hide network jitter.</summary>
        public ulong Buffered
        {
            get
            {
                using (var call = new Stage.Call(Stage))
                {
                    call.Check(Native.drama_replica_buffered(call.Handle, out ulong ticks));
                    return ticks;
                }
            }
        }

        /// <summary>Whether later updates are waiting for one that has not come. If it never will, join again.</summary>
        public bool HasGap
        {
            get
            {
                using (var call = new Stage.Call(Stage))
                {
                    call.Check(Native.drama_replica_has_gap(call.Handle, out byte hasGap));
                    return hasGap != 0;
                }
            }
        }

        /// <summary>Takes an update from the authority. They may come in any order, and twice.</summary>
        public void Receive(byte[] update)
        {
            UIntPtr count = Native.CountOf(update, nameof(update));
            using (var call = new Stage.Call(Stage)) call.Check(Native.drama_replica_receive(call.Handle, update, count));
        }

        /// <summary>Plays the authority's next tick, and says whether that had been received. If it throws, join again.</summary>
        public bool Tick()
        {
            using (var call = new Stage.Call(Stage))
            {
                Stage.ForgetEvents();
                call.Check(Native.drama_replica_tick(call.Handle, out byte hasPlayed));
                return hasPlayed != 0;
            }
        }

        /// <summary>A Command for this player's avatar, as a message for <see cref="Broadcast.Admit"/>.</summary>
        public byte[] Request(Command command)
        {
            if (command == null) throw new ArgumentNullException(nameof(command));
            using (var call = new Stage.Call(Stage))
            {
                NativeValue* fields = call.Scratch.Values(command.Fields);
                call.Check(Native.drama_replica_request(call.Handle, command.Kind, fields, command.Count, out var bytes));
                return bytes.ToBytes();
            }
        }

        /// <summary>Frees it, and its Stage.</summary>
        public void Dispose() => Stage.Dispose();
    }
}
