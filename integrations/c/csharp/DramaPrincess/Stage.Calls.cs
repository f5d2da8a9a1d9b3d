using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Threading;

namespace DramaPrincess
{
    // IL2CPP knows this attribute by its name, so Unity's own need not be referenced.
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) { }
    }

    // How calls go into the library, and come back out of it.
    public sealed partial class Stage
    {
        // Code that is compiled ahead of time can hand out only static methods, and the delegate must stay alive.
        static readonly Native.Callback callback = CalledBack;
        internal static readonly IntPtr CallbackAddress = Marshal.GetFunctionPointerForDelegate(callback);

        // Callbacks come on the calling thread. So no GCHandle is needed, which would keep a lost Stage alive.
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

        // Keeps the Stage from being freed, or used by another thread, until what it has given is copied.
        struct Call : IDisposable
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
                // A call that is busy comes from a callback, and what was thrown is for the call around that.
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
