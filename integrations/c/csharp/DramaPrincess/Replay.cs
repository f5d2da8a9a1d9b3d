using System;

namespace DramaPrincess
{
    /// <summary>A recording, being played. It needs neither the world's files nor the game.</summary>
    public sealed class Replay : IDisposable
    {
        /// <summary>Sets the Stage as it was when <see cref="Stage.StartRecording"/> was called.</summary>
        public Replay(byte[] recording)
        {
            Native.Check(Native.drama_replay_open(recording, Native.CountOf(recording, nameof(recording)), out var handle));
            Stage = new Stage(handle);
        }

        /// <summary>What it shows. You can only read it, and send it <see cref="Command.KeepDecisions"/>.</summary>
        public Stage Stage { get; }

        /// <summary>The version of the library that made the recording. Another may replay it differently.</summary>
        public string Version => Stage.Read(Native.drama_replay_version).Text;

        /// <summary>The first tick so far, counted from 1, that did not end as it was recorded; or null.</summary>
        public ulong? FirstDifference
        {
            get
            {
                using (var call = new Stage.Call(Stage))
                {
                    call.Check(Native.drama_replay_first_difference(call.Handle, out ulong tick));
                    return tick == 0 ? (ulong?)null : tick;
                }
            }
        }

        /// <summary>Plays the next tick, and says whether there was one.</summary>
        public bool Tick()
        {
            using (var call = new Stage.Call(Stage))
            {
                Stage.ForgetEvents();
                call.Check(Native.drama_replay_tick(call.Handle, out byte hasPlayed));
                return hasPlayed != 0;
            }
        }

        /// <summary>Frees it, and its Stage.</summary>
        public void Dispose() => Stage.Dispose();
    }
}
