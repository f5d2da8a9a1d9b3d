namespace DramaPrincess
{
    // What an actor knows, and why it feels as it does.
    public sealed unsafe partial class Stage
    {
        /// <summary>The deeds that an actor knows of, as a list of records, in the order in which it learnt them.</summary>
        public Value Recollections(ObjectId actor)
        {
            using (var call = new Call(this))
                return call.Copy(Native.drama_stage_recollections(call.Handle, actor.Number, out var known), ref known);
        }

        /// <summary>How aware an actor is of an object that it <c>watches</c>, from 0 to 1.</summary>
        public float Awareness(ObjectId actor, ObjectId of)
        {
            using (var call = new Call(this))
            {
                call.Check(Native.drama_stage_awareness(call.Handle, actor.Number, of.Number, out float awareness));
                return awareness;
            }
        }

        /// <summary>Where an actor last saw an object that it <c>watches</c>, or null.</summary>
        public Point? LastSeen(ObjectId actor, ObjectId of)
        {
            using (var call = new Call(this))
            {
                Status status = Native.drama_stage_last_seen(call.Handle, actor.Number, of.Number, out var found);
                Value place = call.Copy(status, ref found);
                return found.Type == ValueKind.None ? (Point?)null : place.Point;
            }
        }

        /// <summary>The deeds and acts behind an Affection. Its <see cref="Field.Text"/> is for people to read.</summary>
        public Value ExplainFeeling(ObjectId actor, ObjectId toward)
        {
            using (var call = new Call(this))
            {
                Status status = Native.drama_stage_explain_feeling(call.Handle, actor.Number, toward.Number, out var why);
                return call.Copy(status, ref why);
            }
        }
    }
}
