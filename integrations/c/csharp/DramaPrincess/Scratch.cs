using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace DramaPrincess
{
    // Native memory for the arguments of one call. Calls nest, so it is a stack.
    internal unsafe struct Scratch : IDisposable
    {
        [ThreadStatic] static List<IntPtr> blocks;

        int start;

        public static Scratch Open() => new Scratch { start = (blocks ?? (blocks = new List<IntPtr>())).Count };

        public IntPtr Take(int bytes)
        {
            blocks.Add(Marshal.AllocHGlobal(bytes));
            return blocks[blocks.Count - 1];
        }

        public byte* Text(string text) => Utf8.Write(text, this);

        public NativeValue* Values(IList<Value> values)
        {
            var written = (NativeValue*)Take(checked(values.Count * sizeof(NativeValue)));
            for (int i = 0; i < values.Count; i++) written[i] = values[i].ToNative(this);
            return written;
        }

        public void Dispose()
        {
            for (int i = start; i < blocks.Count; i++) Marshal.FreeHGlobal(blocks[i]);
            blocks.RemoveRange(start, blocks.Count - start);
        }
    }
}
