using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace DramaPrincess
{
    /// <summary>A world's files, checked and compiled. Its Stages stay valid after it is disposed.</summary>
    public sealed unsafe class Library : IDisposable
    {
        internal readonly LibraryHandle Handle;

        Library(LibraryHandle handle)
        {
            Handle = handle;
        }

        /// <summary>The version of the native library.</summary>
        public static string Version => Utf8.Read(Native.drama_version());

        /// <summary>Reads a TOML file, or a folder of them. It also reads the scene's level and its stored bake.</summary>
        public static Library FromFiles(string path)
        {
            using (var scratch = Scratch.Open())
            {
                Native.Check(Native.drama_library_from_files(scratch.Text(path), out LibraryHandle handle));
                return new Library(handle);
            }
        }

        /// <summary>Compiles a world from one text.</summary>
        public static Library FromText(string text) =>
            FromTexts(new[] { new KeyValuePair<string, string>("world.toml", text) });

        /// <summary>Compiles files that the engine has read: each one's name, and its text.</summary>
        public static Library FromTexts(IEnumerable<KeyValuePair<string, string>> files)
        {
            var all = new List<KeyValuePair<string, string>>(files);
            using (var scratch = Scratch.Open())
            {
                var names = (byte**)scratch.Take(all.Count * IntPtr.Size);
                var texts = (byte**)scratch.Take(all.Count * IntPtr.Size);
                for (int i = 0; i < all.Count; i++)
                {
                    names[i] = scratch.Text(all[i].Key);
                    texts[i] = scratch.Text(all[i].Value);
                }
                Native.Check(Native.drama_library_from_texts(names, texts, (UIntPtr)all.Count, out var handle));
                return new Library(handle);
            }
        }

        /// <summary>A new Library with the scene's level, from the bytes of its one file.</summary>
        public Library WithLevelFile(string name, byte[] bytes) =>
            WithLevelFiles(new[] { new KeyValuePair<string, byte[]>(name, bytes) });

        /// <summary>
        /// A new Library with the scene's level, from its file and the buffers of a <c>.gltf</c>. A name is the end of
        /// the file's path, such as "village.gltf".
        /// </summary>
        public Library WithLevelFiles(IEnumerable<KeyValuePair<string, byte[]>> files)
        {
            var all = new List<KeyValuePair<string, byte[]>>(files);
            using (var scratch = Scratch.Open())
            {
                var names = (byte**)scratch.Take(all.Count * IntPtr.Size);
                var arrays = (NativeArray*)scratch.Take(all.Count * sizeof(NativeArray));
                for (int i = 0; i < all.Count; i++)
                {
                    byte[] bytes = all[i].Value ?? throw new ArgumentNullException(nameof(files), $"File {i} has no bytes.");
                    names[i] = scratch.Text(all[i].Key);
                    arrays[i] = new NativeArray { Items = scratch.Take(bytes.Length), Count = (UIntPtr)bytes.Length };
                    if (bytes.Length > 0) Marshal.Copy(bytes, 0, arrays[i].Items, bytes.Length);
                }
                Native.Check(Native.drama_library_with_level_files(Handle, names, arrays, (UIntPtr)all.Count, out var handle));
                return new Library(handle);
            }
        }

        /// <summary>A new Library with the <c>.nav</c> file that <c>drama bake</c> writes. Give it the level first.</summary>
        public Library WithBake(byte[] bake)
        {
            if (bake == null) throw new ArgumentNullException(nameof(bake));
            Native.Check(Native.drama_library_with_bake(Handle, bake, (UIntPtr)bake.Length, out var handle));
            return new Library(handle);
        }

        /// <summary>Whether it has a stored bake that is damaged or does not fit, so that a Stage has to bake.</summary>
        public bool HasStaleBake()
        {
            Native.Check(Native.drama_library_has_stale_bake(Handle, out byte isStale));
            return isStale != 0;
        }

        /// <summary>A new Library with one more cut-scene.</summary>
        public Library WithCutscene(Cutscene cutscene)
        {
            if (cutscene == null) throw new ArgumentNullException(nameof(cutscene));
            using (var scratch = Scratch.Open())
            {
                NativeValue* entries = scratch.Values(cutscene.Entries);
                Native.Check(Native.drama_library_with_cutscene(
                    Handle, scratch.Text(cutscene.Name), entries, (UIntPtr)cutscene.Entries.Count, out var handle));
                return new Library(handle);
            }
        }

        /// <summary>A record of its Kinds, Behaviours, Cutscenes, Shocks, Deeds, Speeches, Clocks and Clips.</summary>
        public Value Names() => Read(Native.drama_library_names);

        /// <summary>The likely mistakes in its files. A record's Text is for people to read.</summary>
        public IReadOnlyList<Value> Warnings() => Read(Native.drama_library_warnings).Items;

        delegate Status Query(LibraryHandle library, out NativeValue result);

        // The native Library owns the result, so it must not be freed before that is copied.
        Value Read(Query query)
        {
            bool isHeld = false;
            Handle.DangerousAddRef(ref isHeld);
            try
            {
                Native.Check(query(Handle, out NativeValue result));
                return Value.From(result);
            }
            finally
            {
                Handle.DangerousRelease();
            }
        }

        /// <summary>Frees it.</summary>
        public void Dispose() => Handle.Dispose();
    }
}
