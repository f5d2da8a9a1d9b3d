using System;

namespace DramaPrincess
{
    /// <summary>The state of a Stage between two ticks, for <see cref="Stage.Restore"/>. It lives only in memory.</summary>
    public sealed class Snapshot : IDisposable
    {
        internal readonly SnapshotHandle Handle;

        internal Snapshot(SnapshotHandle handle)
        {
            Handle = handle;
        }

        /// <summary>Frees it.</summary>
        public void Dispose() => Handle.Dispose();
    }
}
