using System;

namespace DramaPrincess
{
    // Recordings and snapshots.
    public sealed partial class Stage
    {
        /// <summary>Starts a recording from here, for a <see cref="Replay"/>, in place of any that is running.</summary>
        public void StartRecording()
        {
            using (var call = new Call(this)) call.Check(Native.drama_stage_start_recording(call.Handle));
        }

        /// <summary>Drops the recording, if one is running.</summary>
        public void StopRecording()
        {
            using (var call = new Call(this)) call.Check(Native.drama_stage_stop_recording(call.Handle));
        }

        /// <summary>All that has been recorded so far. A recording must be running.</summary>
        public byte[] Recording()
        {
            using (var call = new Call(this))
            {
                call.Check(Native.drama_stage_recording(call.Handle, out NativeArray recording));
                return recording.ToBytes();
            }
        }

        /// <summary>Copies the whole state. This is faster than <see cref="Save"/>.</summary>
        public Snapshot Snapshot()
        {
            using (var call = new Call(this))
            {
                call.Check(Native.drama_stage_snapshot(call.Handle, out SnapshotHandle snapshot));
                return new Snapshot(snapshot);
            }
        }

        /// <summary>Goes back to a snapshot of this Stage, or of another with the same world and level.</summary>
        public void Restore(Snapshot snapshot)
        {
            if (snapshot == null) throw new ArgumentNullException(nameof(snapshot));
            using (var call = new Call(this))
            {
                ForgetEvents();
                call.Check(Native.drama_stage_restore(call.Handle, snapshot.Handle));
            }
        }
    }
}
