using System;
using System.Collections.Generic;

namespace DramaPrincess
{
    /// <summary>
    /// A cut-scene built in code, for <see cref="Stage.AddCutscene"/> or <see cref="Library.WithCutscene"/>. It is checked
    /// there, in the same way as a file. Each method changes it and returns it.
    /// </summary>
    public sealed class Cutscene
    {
        readonly Table table = new Table();

        /// <summary>A cut-scene with no tracks yet.</summary>
        public Cutscene(string name)
        {
            Name = name ?? throw new ArgumentNullException(nameof(name));
        }

        /// <summary>Its name, for <see cref="Command.PlayCutscene"/>.</summary>
        public string Name { get; }

        internal List<Value> Entries => table.Entries;

        /// <summary>Sets the steps of a role that an actor plays. The steps are copied.</summary>
        public Cutscene Track(string role, params Step[] steps)
        {
            table.PutIn("tracks", role, Step.List(steps));
            return this;
        }

        /// <summary>Adds a role with no track, to be cast with a prop, a bystander or a point.</summary>
        public Cutscene Role(string role)
        {
            table.Append("roles", role);
            return this;
        }

        /// <summary>Sets who plays a role by default: "avatar", a name or a point.</summary>
        public Cutscene Cast(string role, Value target)
        {
            table.PutIn("cast", role, target);
            return this;
        }

        /// <summary>Sets any other key that a cut-scene has in a file, such as <c>when</c> or <c>once</c>.</summary>
        public Cutscene With(string key, Value value)
        {
            table.Put(key, value);
            return this;
        }
    }
}
