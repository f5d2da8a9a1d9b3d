using System;

namespace DramaPrincess
{
    /// <summary>
    /// One step of a <see cref="Cutscene"/>, with the keys that it has in a file. As there, a target is a point or a name,
    /// and a text in place of a value is an expression. An option changes this Step and returns it.
    /// </summary>
    public sealed class Step
    {
        readonly Table table = new Table();

        /// <summary>Any step: <c>new Step("wander", 6)</c> is <c>{ wander = 6 }</c>.</summary>
        public Step(string key, Value value)
        {
            table.Put(key, value);
        }

        /// <summary>Walks to a target.</summary>
        public static Step Go(Value target) => new Step("go", target);

        /// <summary>Turns to a target.</summary>
        public static Step Face(Value target) => new Step("face", target);

        /// <summary>Turns the head to a target.</summary>
        public static Step Look(Value target) => new Step("look", target);

        /// <summary>Plays a clip for some seconds.</summary>
        public static Step Play(string clip, double seconds) => new Step("play", clip).With("for", seconds);

        /// <summary>Waits for some seconds.</summary>
        public static Step Wait(double seconds) => new Step("wait", seconds);

        /// <summary>Says a line.</summary>
        public static Step Say(string text) => new Step("say", text);

        /// <summary>Waits for every track that has this label.</summary>
        public static Step Meet(string label) => new Step("meet", label);

        /// <summary>Sends the game a Signal.</summary>
        public static Step Emit(string name) => new Step("emit", name);

        /// <summary>Sets a variable.</summary>
        public static Step Set(string variable, Value to) => new Step("set", variable).With("to", to);

        /// <summary>Performs a whole behaviour on an object.</summary>
        public static Step Perform(string behaviour, Value thing) => new Step("do", behaviour).With("object", thing);

        /// <summary>Waits for the game's <see cref="Command.Answer"/>.</summary>
        public static Step Await(string name) => new Step("await", name);

        /// <summary>Runs <c>then</c> if the Condition is true, and <c>otherwise</c> if it is false.</summary>
        public static Step Branch(string condition, Step[] then, Step[] otherwise = null) =>
            new Step("if", condition).With("then", List(then)).With("else", List(otherwise ?? Array.Empty<Step>()));

        /// <summary>Repeats steps. Give it <c>times</c> or <c>until</c>.</summary>
        public static Step Repeat(params Step[] steps) => new Step("repeat", List(steps));

        /// <summary>Calls the step that the game has registered under this name.</summary>
        public static Step Game(string name) =>
            new Step("game." + (name ?? throw new ArgumentNullException(nameof(name))), List(Array.Empty<Step>()));

        /// <summary>Sets a key. A dotted one, such as <c>cast.hero</c>, goes into a table.</summary>
        public Step With(string key, Value value)
        {
            table.Put(key, value);
            return this;
        }

        /// <summary>Sets a key to a list, such as the waypoints of <c>via</c> or a <c>[min, max]</c> range.</summary>
        public Step WithList(string key, params Value[] values) =>
            With(key, Value.List((Value[])(values ?? throw new ArgumentNullException(nameof(values))).Clone()));

        /// <summary>Adds to the data of an <c>emit</c>, a <c>shock</c>, an <c>await</c> or a game's step.</summary>
        public Step Data(string key, Value value)
        {
            string verb = table.Entries[0].Name;
            table.PutIn(verb.StartsWith("game.", StringComparison.Ordinal) ? verb : "data", key, value);
            return this;
        }

        /// <summary>Adds one of the <c>options</c> of an <c>await</c>. Write it as a step whose first key is <c>value</c>.</summary>
        public Step Option(Step option)
        {
            table.Append("options", (option ?? throw new ArgumentNullException(nameof(option))).table.ToValue());
            return this;
        }

        internal static Value List(Step[] steps)
        {
            if (steps == null || Array.IndexOf(steps, null) >= 0) throw new ArgumentNullException(nameof(steps));
            return Value.List(Array.ConvertAll(steps, step => step.table.ToValue()));
        }
    }
}
