using System;
using System.Collections.Generic;

namespace DramaPrincess
{
    /// <summary>How fast an actor goes.</summary>
    public enum Gait
    {
        /// <summary>At its kind's <c>speed</c>.</summary>
        Walk,
        /// <summary>At its kind's <c>run_speed</c>.</summary>
        Run,
    }

    /// <summary>
    /// An instruction for a Stage's next tick. An option changes this Command and returns it, and
    /// <see cref="CommandKind"/> says which Commands take it. You can send a Command many times.
    /// </summary>
    public sealed partial class Command
    {
        internal readonly List<Value> Fields = new List<Value>();

        /// <summary>Creates a Command with no fields.</summary>
        public Command(CommandKind kind)
        {
            Kind = kind;
        }

        /// <summary>Which Command it is.</summary>
        public CommandKind Kind { get; }

        internal UIntPtr Count => (UIntPtr)Fields.Count;

        /// <summary>Sets or replaces any field. Replacing one makes no garbage.</summary>
        public Command With(Field key, Value value)
        {
            Fields[PlaceOf(key)] = value.As(key);
            return this;
        }

        int PlaceOf(Field key)
        {
            for (int i = 0; i < Fields.Count; i++) if (Fields[i].Key == key) return i;
            Fields.Add(default(Value).As(key));
            return Fields.Count - 1;
        }

        /// <summary>Chooses an entry from <see cref="Stage.Menu"/>.</summary>
        public static Command Choose(Who actor, Choice choice) =>
            Choose(actor, choice.Behaviour).Object(choice.Object);

        /// <summary>Sets an id. The Events that answer this Command have the same id.</summary>
        public Command WithId(ulong id) => With(Field.Id, Value.FromInteger(id));

        /// <summary>Skips the time, though not the effects, of a pending <c>enter</c> and <c>leave</c>.</summary>
        public Command AtOnce() => With(Field.AtOnce, true);

        /// <summary>The gait for walks that do not set their own.</summary>
        public Command Gait(Gait gait) => With(Field.Gait, gait == DramaPrincess.Gait.Run ? "run" : "walk");

        /// <summary>The behaviour's object. <c>Choose</c> also accepts none, which a Task's menu entry has.</summary>
        public Command Object(Who thing)
        {
            bool isNone = thing.Value.Kind == ValueKind.Object && thing.Value.Object.IsNone;
            // For other Commands, none means that Find failed. Send it, so that the library reports an error.
            return With(Field.Object, isNone && Kind == CommandKind.Choose ? default(Value) : thing.Value);
        }

        /// <summary>Whom or what a deed was done to.</summary>
        public Command Target(Who target) => With(Field.Target, target.Value);

        /// <summary>Makes a deed that is planted hearsay.</summary>
        public Command ToldBy(Who teller) => With(Field.ToldBy, teller.Value);

        /// <summary>Assigns an object or a point to a role.</summary>
        public Command Cast(string role, Target target) => Append(Field.Cast, role, target.Value);

        /// <summary>Adds a value to a Shock, which its reactions read as <c>heard(KEY)</c>.</summary>
        public Command Data(string key, Value value) => Append(Field.Data, key, value);

        Command Append(Field list, string name, Value value)
        {
            var items = new List<Value>(Fields[PlaceOf(list)].Items) { value.As(Field.None, name) };
            return With(list, Value.List(items.ToArray()));
        }
    }
}
