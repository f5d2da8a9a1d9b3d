using System;

namespace DramaPrincess
{
    /// <summary>Turns what happens on a Stage into messages for its <see cref="Replica"/>s. One serves them all.</summary>
    public sealed class Broadcast : IDisposable
    {
        readonly Stage stage;
        bool isDisposed;

        /// <summary>From now on, each tick of the Stage is added to the next update. A Stage can have one Broadcast.</summary>
        public Broadcast(Stage stage)
        {
            this.stage = stage ?? throw new ArgumentNullException(nameof(stage));
            using (var call = Open()) call.Check(Native.drama_broadcast_start(call.Handle));
        }

        // The Stage may have a new Broadcast by now.
        Stage.Call Open() => isDisposed ? throw new ObjectDisposedException(nameof(Broadcast)) : new Stage.Call(stage);

        /// <summary>The message with which a Replica joins. All later updates continue from it.</summary>
        public byte[] Welcome()
        {
            using (var call = Open())
            {
                call.Check(Native.drama_broadcast_welcome(call.Handle, out NativeArray welcome));
                return welcome.ToBytes();
            }
        }

        /// <summary>
        /// Takes all ticks since the last call. Then send each client its message, from <see cref="ForPlayer"/> or
        /// <see cref="ForSpectator"/>. Ten or twenty calls a second are usual.
        /// </summary>
        public void TakeUpdates()
        {
            using (var call = Open()) call.Check(Native.drama_broadcast_take_updates(call.Handle));
        }

        /// <summary>The ticks that were last taken, with what only this player may see.</summary>
        public byte[] ForPlayer(uint player)
        {
            using (var call = Open())
            {
                call.Check(Native.drama_broadcast_for_player(call.Handle, player, out NativeArray update));
                return update.ToBytes();
            }
        }

        /// <summary>The ticks that were last taken, for a client that only watches.</summary>
        public byte[] ForSpectator()
        {
            using (var call = Open())
            {
                call.Check(Native.drama_broadcast_for_spectator(call.Handle, out NativeArray update));
                return update.ToBytes();
            }
        }

        /// <summary>
        /// Queues the Command of a <see cref="Replica.Request"/> from this player, and returns <see cref="Status.Ok"/>.
        /// Any client can send a bad request, so that does not throw. It returns <see cref="Status.Forbidden"/>,
        /// <see cref="Status.Damaged"/>, <see cref="Status.Limit"/> or another cause.
        /// </summary>
        public Status Admit(uint player, byte[] request)
        {
            UIntPtr count = Native.CountOf(request, nameof(request));
            using (var call = Open())
            {
                Status status = Native.drama_broadcast_admit(call.Handle, player, request, count);
                if (status == Status.Busy || status == Status.Internal) call.Check(status);
                return status;
            }
        }

        /// <summary>Ends the broadcast. The Stage goes on.</summary>
        public void Dispose()
        {
            if (isDisposed || stage.IsFreed) return;
            using (var call = Open()) call.Check(Native.drama_broadcast_stop(call.Handle));
            isDisposed = true;
        }
    }
}
