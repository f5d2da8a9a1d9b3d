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

        /// <summary>Whom it is about, if it has that field.</summary>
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

        /// <summary>With what; a Task has none.</summary>
        public ObjectId Object => record[Field.Object].Object;

        /// <summary>What to call it on screen.</summary>
        public string Label => record[Field.Label].Text;

        /// <summary>The name of its picture, or null.</summary>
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

        /// <summary>Whose it is.</summary>
        public ObjectId Id => new ObjectId(native.Object);

        /// <summary>The actor who carries it, or none.</summary>
        public ObjectId Carrier => new ObjectId(native.Carrier);

        /// <summary>Where it stands.</summary>
        public Point At => native.At;

        /// <summary>Level, and of length 1.</summary>
        public Point Facing => native.Facing;

        /// <summary>Metres a second.</summary>
        public Point Velocity => native.Velocity;

        /// <summary>Where the head points, in the world.</summary>
        public Point Gaze => native.Gaze;

        /// <summary>The same in radians from its facing; positive is to its left.</summary>
        public float GazeYaw => native.GazeYaw;

        /// <summary>And in radians above level.</summary>
        public float GazePitch => native.GazePitch;

        /// <summary>Its size beside its kind's.</summary>
        public float Scale => native.Scale;

        /// <summary>Which idle pose to show while it stands with no clip, from 0.</summary>
        public int IdlePose => (int)native.IdlePose;

        /// <summary>Whether it is an actor, is blinking, and so on.</summary>
        public PoseFlags Flags => native.Flags;

        /// <summary>The animation to show; if null, walk or idle by its velocity.</summary>
        public string Clip { get; }
    }

    /// <summary>What an actor asks of a body that the game moves.</summary>
    public struct Steering
    {
        readonly NativeSteering native;

        internal Steering(NativeSteering native)
        {
            this.native = native;
        }

        /// <summary>Metres a second, along its path and around other actors.</summary>
        public Point Velocity => native.Velocity;

        /// <summary>The way that it wants to face.</summary>
        public Point Facing => native.Facing;

        /// <summary>Where its walk is to end, for a game that finds its own path.</summary>
        public Point? Destination => native.HasDestination == 0 ? (Point?)null : native.Destination;

        /// <summary>How fast it wants to get there.</summary>
        public float Speed => native.Speed;
    }
}
