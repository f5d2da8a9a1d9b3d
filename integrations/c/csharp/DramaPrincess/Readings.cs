namespace DramaPrincess
{
    /// <summary>Something that happened in a tick. <see cref="EventKind"/> lists the fields of each kind.</summary>
    public struct StageEvent
    {
        readonly Value record;

        internal StageEvent(Value record)
        {
            this.record = record;
        }

        /// <summary>What happened. Later versions add kinds.</summary>
        public EventKind Kind => (EventKind)record[Field.Event].Integer;

        /// <summary>The end of its tick, in seconds.</summary>
        public double Time => record[Field.Time].Number;

        /// <summary>The id of the Command that it answers, if that had one.</summary>
        public ulong? Id => record[Field.Id].IsNone ? (ulong?)null : record[Field.Id].Integer;

        /// <summary>The actor that it is about, if it has that field.</summary>
        public ObjectId Actor => record[Field.Actor].Object;

        /// <summary>Any field, which may be absent.</summary>
        public Value this[Field key] => record[key];

        /// <summary>Its kind and fields, for a log. The form may change.</summary>
        public override string ToString() => $"{Kind} {record}";
    }

    /// <summary>One entry of an actor's menu.</summary>
    public struct Choice
    {
        readonly Value record;

        internal Choice(Value record)
        {
            this.record = record;
        }

        /// <summary>What the actor would do.</summary>
        public string Behaviour => record[Field.Behaviour].Text;

        /// <summary>The behaviour's object. A Task has none.</summary>
        public ObjectId Object => record[Field.Object].Object;

        /// <summary>What to call it on screen.</summary>
        public string Label => record[Field.Label].Text;

        /// <summary>The name of its icon, or null.</summary>
        public string Icon => record[Field.Icon].Text;
    }

    /// <summary>How to show an actor or a prop. A prop has no velocity, gaze or clip.</summary>
    public struct ObjectPose
    {
        readonly NativePose native;

        internal ObjectPose(NativePose native, string clip)
        {
            this.native = native;
            Clip = clip;
        }

        /// <summary>The object's id.</summary>
        public ObjectId Id => new ObjectId(native.Object);

        /// <summary>The actor who carries it, or none.</summary>
        public ObjectId Carrier => new ObjectId(native.Carrier);

        /// <summary>Where it stands.</summary>
        public Point At => native.At;

        /// <summary>A horizontal unit vector.</summary>
        public Point Facing => native.Facing;

        /// <summary>Metres a second.</summary>
        public Point Velocity => native.Velocity;

        /// <summary>The direction of the head, as a unit vector in world space.</summary>
        public Point Gaze => native.Gaze;

        /// <summary>The head's yaw in radians, relative to its facing. Positive is left.</summary>
        public float GazeYaw => native.GazeYaw;

        /// <summary>The head's pitch in radians. Positive is up.</summary>
        public float GazePitch => native.GazePitch;

        /// <summary>Its size, as a multiple of its kind's size.</summary>
        public float Scale => native.Scale;

        /// <summary>Which idle pose to show while it stands with no clip, from 0.</summary>
        public int IdlePose => (int)native.IdlePose;

        /// <summary>Whether it is an actor, is blinking, and so on.</summary>
        public PoseFlags Flags => native.Flags;

        /// <summary>The animation to show; if null, walk or idle by its velocity.</summary>
        public string Clip { get; }
    }

    /// <summary>What an actor is doing in one layer, beside its main Goal.</summary>
    public struct ActorLayer
    {
        /// <summary>The actor's id.</summary>
        public ObjectId Actor { get; internal set; }

        /// <summary>The layer's name.</summary>
        public string Name { get; internal set; }

        /// <summary>The behaviour of its Goal.</summary>
        public string Behaviour { get; internal set; }

        /// <summary>The animation to play over the pose's clip, or null.</summary>
        public string Clip { get; internal set; }
    }

    /// <summary>How an actor wants the game to move its body.</summary>
    public struct Steering
    {
        readonly NativeSteering native;

        internal Steering(NativeSteering native)
        {
            this.native = native;
        }

        /// <summary>The desired velocity in metres a second. It follows the path and avoids other actors.</summary>
        public Point Velocity => native.Velocity;

        /// <summary>The way that it wants to face.</summary>
        public Point Facing => native.Facing;

        /// <summary>The end of its walk, for a game that finds its own path.</summary>
        public Point? Destination => native.HasDestination == 0 ? (Point?)null : native.Destination;

        /// <summary>How fast it wants to get there.</summary>
        public float Speed => native.Speed;
    }
}
