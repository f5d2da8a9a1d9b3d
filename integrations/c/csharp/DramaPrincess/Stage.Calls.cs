using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Threading;

namespace DramaPrincess
{
    // IL2CPP matches this attribute by name, so the binding needs no reference to Unity.
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) { }
    }

    // Calls into the native library, and callbacks from it.
    public sealed partial class Stage
    {
        // Ahead-of-time compilers need a static method as a callback. This field keeps its delegate alive.
        static readonly Native.Callback callback = CalledBack;
        internal static readonly IntPtr CallbackAddress = Marshal.GetFunctionPointerForDelegate(callback);

        // Callbacks run on the calling thread. A GCHandle would stop an undisposed Stage from being collected.
        [ThreadStatic] static Stage calling;

        readonly StageHandle handle;
        readonly Action<Cue>[] callbacks;
        ExceptionDispatchInfo thrown;

        [MonoPInvokeCallback(typeof(Native.Callback))]
        static void CalledBack(IntPtr cue, IntPtr index)
        {
            Stage stage = calling;
            try
            {
                stage.callbacks[(int)index](new Cue(cue));
            }
            catch (Exception exception)
            {
                stage.thrown = stage.thrown ?? ExceptionDispatchInfo.Capture(exception);
            }
        }

        internal delegate Status Query(IntPtr stage, out NativeValue result);

        internal bool IsFreed => handle.IsClosed;

        internal Value Read(Query query)
        {
            using (var call = new Call(this)) return call.Copy(query(call.Handle, out NativeValue result), ref result);
        }

        // Keeps the Stage from being freed, or used by another thread, until the call's result is copied.
        internal struct Call : IDisposable
        {
            readonly Stage stage, outer;
            public readonly Scratch Scratch;

            public Call(Stage stage)
            {
                bool isHeld = false;
                stage.handle.DangerousAddRef(ref isHeld);
                if (!Monitor.TryEnter(stage.handle))
                {
                    stage.handle.DangerousRelease();
                    throw new DramaException(Status.Busy, "the Stage is in use on another thread");
                }
                this.stage = stage;
                outer = calling;
                calling = stage;
                Scratch = Scratch.Open();
            }

            public IntPtr Handle => stage.handle.DangerousGetHandle();

            public void Check(Status status)
            {
                // Busy means that a callback made this call. Leave any stored exception for the outer call to throw.
                var thrown = status == Status.Busy ? null : Interlocked.Exchange(ref stage.thrown, null);
                thrown?.Throw();
                Native.Check(status);
            }

            public Value Copy(Status status, ref NativeValue result)
            {
                Check(status);
                return Value.From(result);
            }

            public void Dispose()
            {
                Scratch.Dispose();
                calling = outer;
                Monitor.Exit(stage.handle);
                stage.handle.DangerousRelease();
            }
        }
    }
}
