using System;
using System.Runtime.InteropServices;

// The library fills these in, which the compiler cannot see.
#pragma warning disable 649

namespace DramaPrincess
{
    // The structs and handles of drama_princess.h. All the structs are blittable.

    internal unsafe struct NativeValue
    {
        public Field Key;
        public ValueKind Type;
        public ulong Integer, Object;
        public double Number;
        public Point Point;
        public byte* Name, Text;
        public NativeValue* Items;
        public UIntPtr Count;
    }

    // DramaPoses, DramaLayers and DramaBytes.
    internal struct NativeArray
    {
        public IntPtr Items;
        public UIntPtr Count;

        public byte[] ToBytes()
        {
            var bytes = new byte[(int)Count];
            if (bytes.Length > 0) Marshal.Copy(Items, bytes, 0, bytes.Length);
            return bytes;
        }
    }

    internal struct NativePose
    {
        public ulong Object, Carrier;
        public Point At, Facing, Velocity, Gaze;
        public float GazeYaw, GazePitch, Scale;
        public uint IdlePose;
        public PoseFlags Flags;
        public IntPtr Clip;
    }

    internal struct NativeLayer
    {
        public ulong Actor;
        public IntPtr Name, Behaviour, Clip;
    }

    internal struct NativeSteering
    {
        public Point Velocity, Facing, Destination;
        public float Speed;
        public byte HasDestination;
    }

    internal sealed class LibraryHandle : SafeHandle
    {
        public LibraryHandle() : base(IntPtr.Zero, true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            Native.drama_library_free(handle);
            return true;
        }
    }

    internal sealed class SnapshotHandle : SafeHandle
    {
        public SnapshotHandle() : base(IntPtr.Zero, true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            Native.drama_snapshot_free(handle);
            return true;
        }
    }

    internal sealed class StageHandle : SafeHandle
    {
        public StageHandle() : base(IntPtr.Zero, true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle() => Native.drama_stage_free(handle) == Status.Ok;
    }
}
