using System.Collections.Generic;

namespace DramaPrincess
{
    // Why actors chose as they did, and what came of it.
    public sealed unsafe partial class Stage
    {
        /// <summary>Explains what an actor would choose now. The record's Text is a table for people to read.</summary>
        public Value Explain(ObjectId actor)
        {
            using (var call = new Call(this))
                return call.Copy(Native.drama_stage_explain(call.Handle, actor.Number, out var why), ref why);
        }

        /// <summary>Explains an actor's last decision, after <see cref="Command.KeepDecisions"/>.</summary>
        public Value LastDecision(ObjectId actor)
        {
            using (var call = new Call(this))
                return call.Copy(Native.drama_stage_last_decision(call.Handle, actor.Number, out var why), ref why);
        }

        /// <summary>As <see cref="LastDecision"/>, for one of the actor's layers.</summary>
        public Value LastDecisionIn(ObjectId actor, string layer)
        {
            using (var call = new Call(this))
            {
                byte* text = call.Scratch.Text(layer);
                return call.Copy(Native.drama_stage_last_decision_in(call.Handle, actor.Number, text, out var why), ref why);
            }
        }

        /// <summary>The cause behind each GoalEnd of the last tick, after <see cref="Command.KeepDecisions"/>.</summary>
        public IReadOnlyList<Value> Endings() => Read(Native.drama_stage_endings).Items;

        /// <summary>The behaviours that began or ended inside Goals in the last tick, after <see cref="Command.KeepDecisions"/>.</summary>
        public IReadOnlyList<Value> Calls() => Read(Native.drama_stage_calls).Items;

        /// <summary>How a behaviour has fared since <see cref="Command.KeepDecisions"/>. It is absent if it was never a candidate.</summary>
        public Value Tally(string behaviour)
        {
            using (var call = new Call(this))
                return call.Copy(Native.drama_stage_tally(call.Handle, call.Scratch.Text(behaviour), out var tally), ref tally);
        }

        /// <summary>How much work the last tick was, as named integers, such as "decisions".</summary>
        public Value Counters() => Read(Native.drama_stage_counters);
    }
}
