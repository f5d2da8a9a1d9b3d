// Generated from the Rust source by `integrations/c/test.sh --generate`.

namespace DramaPrincess
{
    /// <summary>The header's DramaCommand.</summary>
    public enum CommandKind : uint
    {
        /// <summary>ACTOR, TO, FACING?, AT_ONCE?, GAIT?. Overrides the actor's Goal with a walk to a point, or after an object. It ends on arrival.</summary>
        GoTo = 1,
        /// <summary>ACTOR, DIRECTION, AT_ONCE?, GAIT?. Overrides the actor's Goal with a stick, until `DRAMA_COMMAND_RELEASE`. Sent again, it steers the same Goal. The direction's length, up to 1, scales the speed.</summary>
        FollowInput = 2,
        /// <summary>ACTOR, BEHAVIOUR, OBJECT?, AT_ONCE?, GAIT?, CLAIM?. Overrides the actor's Goal with any behaviour, whatever its Conditions say.</summary>
        Perform = 3,
        /// <summary>ACTOR, BEHAVIOUR, OBJECT?, AT_ONCE?, GAIT?. Takes an entry of the actor's menu as its Goal. With no object named, it is the nearest such entry.</summary>
        Choose = 4,
        /// <summary>ACTOR. Ends the actor's override or choice, if it has one.</summary>
        Release = 5,
        /// <summary>ACTOR, PLAYER?, AUTOPILOT?. Gives this actor to a player. That player's former avatar goes back to living by itself.</summary>
        Avatar = 6,
        /// <summary>PLAYER?. Leaves a player with no avatar.</summary>
        NoAvatar = 7,
        /// <summary>ACTOR. Asks for the actor's menu as an Event. `drama_stage_menu` gives it directly.</summary>
        Menu = 8,
        /// <summary>ACTOR. Accepts the invitation that this avatar has been given.</summary>
        Accept = 9,
        /// <summary>ACTOR. Declines the invitation that this avatar has been given.</summary>
        Decline = 10,
        /// <summary>CUTSCENE, CAST?, AT_ONCE?. Starts a cut-scene. It is rejected if any of its cast is in one already.</summary>
        PlayCutscene = 11,
        /// <summary>CUTSCENE or PERFORMANCE. Ends a cut-scene now, with all its remaining effects, and everyone on their last mark.</summary>
        SkipCutscene = 12,
        /// <summary>CUTSCENE or PERFORMANCE. Ends a cut-scene now, without its remaining effects.</summary>
        AbortCutscene = 13,
        /// <summary>CUTSCENE or PERFORMANCE. Freezes a cut-scene's cast and its clock.</summary>
        PauseCutscene = 14,
        /// <summary>CUTSCENE or PERFORMANCE. Lets a paused cut-scene go on.</summary>
        ResumeCutscene = 15,
        /// <summary>NAME, VALUE?, TO?. Ends every `await` step that waits for `name`. Later steps read the value as `answer()`.</summary>
        Answer = 16,
        /// <summary>SHOCK, SOURCE, TO?, DATA?. Raises a Shock from an object or at a point.</summary>
        Shock = 17,
        /// <summary>VICTIM, AMOUNT, BY?. Tells witnesses that harm, from 0 to 1, has come to someone.</summary>
        Harm = 18,
        /// <summary>BEHAVIOUR, TO?. Adds weight to a behaviour for every actor, for a while. Their kind's `encouragement` says how much.</summary>
        Encourage = 19,
        /// <summary>AT, TO?. Encourages what can be done with the object at a tapped point, or with the point itself.</summary>
        EncourageAt = 20,
        /// <summary>ACTOR, OBJECT. Puts a prop in an actor's hand, from wherever it is.</summary>
        Take = 21,
        /// <summary>ACTOR. Makes an actor put down what it carries, if anything.</summary>
        Drop = 22,
        /// <summary>NAME, KIND, AT, FACING?, SCALE?. Adds an actor or a prop.</summary>
        Spawn = 23,
        /// <summary>OBJECT. Removes an actor or a prop.</summary>
        Despawn = 24,
        /// <summary>OBJECT. Takes an object off the Stage as `DRAMA_COMMAND_DESPAWN` does, with what it carries, but keeps its id, its name, its drives, its feelings and those about it.</summary>
        StreamOut = 25,
        /// <summary>MIN, MAX. Streams out every object that stands in a box.</summary>
        StreamOutWithin = 26,
        /// <summary>OBJECT. Puts an object back where it was streamed out. No time has passed for it.</summary>
        StreamIn = 27,
        /// <summary>MIN, MAX. Streams in every object that was streamed out in a box.</summary>
        StreamInWithin = 28,
        /// <summary>OBJECT, TO, FACING?. Moves an object. An actor keeps its Goal, and finds a new path.</summary>
        Teleport = 29,
        /// <summary>OBJECT, VAR, VALUE. Sets an object's drive or trait. A drive is clamped to its range.</summary>
        Set = 30,
        /// <summary>VAR, VALUE. Sets one of the scene's `vars`, named without `world.`.</summary>
        SetWorld = 31,
        /// <summary>ACTOR, TOWARD, VALUE. Sets what an actor feels for an object, from -1 to 1.</summary>
        SetAffection = 32,
        /// <summary>ACTOR. Stops one actor's time: its Goal, body, drives and reflexes. It hears no Shock, and orders wait.</summary>
        Pause = 33,
        /// <summary>ACTOR. Lets a paused actor go on from where it was.</summary>
        Resume = 34,
        /// <summary>DOOR, OPEN. Opens or closes one of the scene's doors.</summary>
        Door = 35,
        /// <summary>POINTS, WITHIN. Names the points of interest: places, or objects to follow. Actors farther than `within` metres from all avoid nobody, turn at once and have no reflexes, while their lives go on. An avatar or a cut-scene's cast is never far.</summary>
        Focus = 36,
        /// <summary>Gives every actor its full detail again.</summary>
        NoFocus = 37,
        /// <summary>ACTOR, ON?. Says whether the game moves this actor. While it does, it reads `drama_stage_steering` and sends `DRAMA_COMMAND_REPORT_POSE`.</summary>
        GameBody = 38,
        /// <summary>ACTOR, AT, FACING. Says where the game's own body now is.</summary>
        ReportPose = 39,
        /// <summary>ACTOR. Ends the walk of the game's own body as arrived, wherever it is.</summary>
        ReportArrived = 40,
        /// <summary>ACTOR. Ends the walk of the game's own body: there is no way there.</summary>
        ReportUnreachable = 41,
        /// <summary>ACTOR. Ends the walk of the game's own body: something is in the way.</summary>
        ReportStuck = 42,
        /// <summary>ACTOR, CLIP, MARKER. Says that a clip has passed a marker; its end is the marker `end`. A marker that no step waits for is ignored, so a game can report them all.</summary>
        ReportMarker = 43,
        /// <summary>ACTOR. Asks for `drama_stage_explain` as an Event, at the end of the tick.</summary>
        Explain = 44,
        /// <summary>ACTOR. Asks for `drama_stage_last_decision` as an Event, at the end of the tick.</summary>
        LastDecision = 45,
        /// <summary>ON?. Starts or stops keeping every actor's last decision. That makes deciding slower, and changes no story.</summary>
        KeepDecisions = 46,
        /// <summary>ACTOR, TO. Asks for `drama_stage_path` as an Event, at the end of the tick.</summary>
        Path = 47,
        /// <summary>CLOCK, TO. Makes one of the scene's clocks show this hour from now on. No time passes.</summary>
        SetClock = 48,
        /// <summary>SECONDS. Lets the whole story go on unseen, within this tick, for at most a week. `drama_stage_time` does not count it.</summary>
        SkipTime = 49,
        /// <summary>ACTOR, TOWARD, VAR, VALUE. Sets one of the values that an actor keeps for another object, from its kind's `toward`.</summary>
        SetToward = 50,
        /// <summary>DEED, DOER, TARGET?. Reports that a deed has been done. The doer and the witnesses remember it.</summary>
        Deed = 51,
        /// <summary>ACTOR, DEED, DOER, TARGET?, TOLD_BY?. Makes an actor know of a deed, whether or not it happened, as if it were done now. The Commands of one tick that name the same deed, doer and target mean one and the same deed.</summary>
        Learn = 52,
        /// <summary>ACTOR, DEED, BY?. Makes an actor forget all such deeds. Its feelings stay as they are.</summary>
        Forget = 53,
    }

    /// <summary>The header's DramaEvent.</summary>
    public enum EventKind : uint
    {
        /// <summary>OBJECT, NAME, KIND, AT. An actor or a prop has appeared.</summary>
        Spawn = 1,
        /// <summary>OBJECT, NAME. An actor or a prop is gone.</summary>
        Despawn = 2,
        /// <summary>ACTOR, BEHAVIOUR, OBJECT?, SOURCE, LAYER?. An actor has begun a Goal.</summary>
        Goal = 3,
        /// <summary>ACTOR, BEHAVIOUR, OUTCOME, REASON?, LAYER?, ASIDE?. A Goal is over, its `leave` included. There is exactly one for each `Goal`.</summary>
        GoalEnd = 4,
        /// <summary>ACTOR, BEHAVIOUR. A Goal has won again, and its `stay` starts over.</summary>
        Repeat = 5,
        /// <summary>ACTOR, BEHAVIOUR, REASON. An order that was waiting for the actor to get up will never start.</summary>
        Cancelled = 6,
        /// <summary>ACTOR, OBJECT, SLOT. An actor has reserved a slot.</summary>
        Claim = 7,
        /// <summary>ACTOR, OBJECT, SLOT. A slot is free again.</summary>
        Release = 8,
        /// <summary>OBJECT, BY?. A prop has been picked up, handed over or put down.</summary>
        Carry = 9,
        /// <summary>ACTOR, CLIP, SOUND?, LAYER?. An animation should start.</summary>
        Play = 10,
        /// <summary>ACTOR, TEXT, LINE?, TO?, SECONDS, VALUES. A line is spoken.</summary>
        Say = 11,
        /// <summary>ACTOR, PLAYER, TEXT. A `narrate` step tells a player what its avatar sees.</summary>
        Narration = 12,
        /// <summary>ACTOR, NAME, DATA, SKIPPED. An `emit` step speaks to the game.</summary>
        Signal = 13,
        /// <summary>ACTOR, NAME, DATA, OPTIONS. A step waits for `DRAMA_COMMAND_ANSWER`.</summary>
        Await = 14,
        /// <summary>ACTOR, TO, REASON?. An actor was put on its mark without walking there.</summary>
        Warp = 15,
        /// <summary>ACTOR, AT?. An actor looks at something else.</summary>
        Gaze = 16,
        /// <summary>ACTOR. An actor blinks.</summary>
        Blink = 17,
        /// <summary>ACTOR, IDLE_POSE. A standing actor shifts to another idle pose.</summary>
        Shift = 18,
        /// <summary>SHOCK, SOURCE?, AT, TO?, DATA. A Shock is heard.</summary>
        Shock = 19,
        /// <summary>VICTIM, BY?, AMOUNT. Harm has come to someone.</summary>
        Harm = 20,
        /// <summary>ACTOR, BEHAVIOUR, OTHER, INITIATED, FEELING. An act with an Intimacy has begun. Each actor in it gets one.</summary>
        Act = 21,
        /// <summary>ACTOR, TOWARD, VALUE. An Affection has changed, other than by erosion.</summary>
        Affection = 22,
        /// <summary>ACTOR, TOWARD. An actor has come to count another as a friend.</summary>
        Friendship = 23,
        /// <summary>ACTOR, TOWARD. An actor no longer counts another as a friend.</summary>
        BreakUp = 24,
        /// <summary>ACTOR, TOWARD. An actor has come to count another as a foe.</summary>
        Feud = 25,
        /// <summary>ACTOR, FROM, BEHAVIOUR, SECONDS. An avatar is invited to an act for two, and its player should accept or decline.</summary>
        Invitation = 26,
        /// <summary>PLAYER, ACTOR?. A player's avatar has changed.</summary>
        Avatar = 27,
        /// <summary>ACTOR, OPTIONS. The answer to `DRAMA_COMMAND_MENU`.</summary>
        Menu = 28,
        /// <summary>CUTSCENE, PERFORMANCE, CAST. A cut-scene has begun.</summary>
        Cutscene = 29,
        /// <summary>CUTSCENE, PERFORMANCE, OUTCOME. A cut-scene is over, and its cast is free.</summary>
        CutsceneEnd = 30,
        /// <summary>REASON, STATUS. A Command could not be carried out, and has changed nothing.</summary>
        Rejected = 31,
        /// <summary>ACTOR?, MESSAGE. A step could not do its work, and the story has gone on. It points to a mistake in the world's files.</summary>
        Warning = 32,
        /// <summary>ACTOR, EXPLANATION. The answer to `DRAMA_COMMAND_EXPLAIN` or `DRAMA_COMMAND_LAST_DECISION`.</summary>
        Explanation = 33,
        /// <summary>DOOR, OPEN. A door has opened or closed.</summary>
        Door = 34,
        /// <summary>ACTOR, POINTS, LENGTH?, REASON?. The answer to `DRAMA_COMMAND_PATH`.</summary>
        Path = 35,
        /// <summary>ACTOR, OBJECT, PLACE. An actor has joined an object's `queue`, or has moved up in it.</summary>
        Queue = 36,
        /// <summary>ACTOR, BEHAVIOUR. A Goal is put aside for one that `suspends`.</summary>
        GoalSuspend = 37,
        /// <summary>ACTOR, BEHAVIOUR. A Goal that was put aside goes on.</summary>
        GoalResume = 38,
        /// <summary>SECONDS. `DRAMA_COMMAND_SKIP_TIME` is over. The clips and questions that are under way follow.</summary>
        TimeSkipped = 39,
        /// <summary>DEED, NUMBER, DOER, TARGET?, TEXT. A deed is done. A `Learn` follows for each actor who knows of it.</summary>
        Deed = 40,
        /// <summary>ACTOR, DEED, NUMBER, FROM?, TEXT. An actor has come to know of a deed.</summary>
        Learn = 41,
    }

    /// <summary>The header's DramaKey.</summary>
    public enum Field : uint
    {
        /// <summary>An item of a list has no key.</summary>
        None = 0,
        /// <summary>An integer that you give a Command. The Events that answer the Command have the same ID.</summary>
        Id = 1,
        /// <summary>An integer: a DramaEvent.</summary>
        Event = 2,
        /// <summary>A number: the Stage's time.</summary>
        Time = 3,
        /// <summary>An object.</summary>
        Actor = 4,
        /// <summary>An object.</summary>
        Object = 5,
        /// <summary>A text.</summary>
        Name = 6,
        /// <summary>A text.</summary>
        Kind = 7,
        /// <summary>A point; in the Event `GAZE`, an object.</summary>
        At = 8,
        /// <summary>A point, as a direction.</summary>
        Facing = 9,
        /// <summary>A point, as a direction.</summary>
        Direction = 10,
        /// <summary>An object or a point.</summary>
        To = 11,
        /// <summary>An object.</summary>
        By = 12,
        /// <summary>An object.</summary>
        From = 13,
        /// <summary>An object.</summary>
        Toward = 14,
        /// <summary>An object.</summary>
        Other = 15,
        /// <summary>An object.</summary>
        Victim = 16,
        /// <summary>A text.</summary>
        Behaviour = 17,
        /// <summary>Of a Goal, a text such as "task" or "override"; of a Shock, an object or a point.</summary>
        Source = 18,
        /// <summary>A text: "done", "interrupted", "failed", "skipped" or "aborted".</summary>
        Outcome = 19,
        /// <summary>A text such as "unreachable"; in the Event `REJECTED`, a sentence.</summary>
        Reason = 20,
        /// <summary>An integer: a DramaStatus.</summary>
        Status = 21,
        /// <summary>A text.</summary>
        Message = 22,
        /// <summary>An integer, from 0.</summary>
        Slot = 23,
        /// <summary>A text.</summary>
        Clip = 24,
        /// <summary>A text.</summary>
        Sound = 25,
        /// <summary>A text.</summary>
        Marker = 26,
        /// <summary>A text.</summary>
        Text = 27,
        /// <summary>A text: a `say`'s id for translation.</summary>
        Line = 28,
        /// <summary>A number.</summary>
        Seconds = 29,
        /// <summary>An integer, from 0.</summary>
        Player = 30,
        /// <summary>A number of seconds.</summary>
        Autopilot = 31,
        /// <summary>A list of named values.</summary>
        Data = 32,
        /// <summary>A boolean.</summary>
        Skipped = 33,
        /// <summary>An integer: which idle pose, from 0.</summary>
        IdlePose = 34,
        /// <summary>A text.</summary>
        Shock = 35,
        /// <summary>A number from 0 to 1.</summary>
        Amount = 36,
        /// <summary>A boolean.</summary>
        Initiated = 37,
        /// <summary>A text: "pleased", "saddened" or "unmoved".</summary>
        Feeling = 38,
        /// <summary>A text: the name of a drive, a trait or one of the scene's `vars`.</summary>
        Var = 39,
        /// <summary>A number, a boolean, a text or a point.</summary>
        Value = 40,
        /// <summary>A list of records, as `drama_stage_menu` gives; in the Event `AWAIT`, of VALUE, TEXT?, LINE? and VALUES.</summary>
        Options = 41,
        /// <summary>A text.</summary>
        Label = 42,
        /// <summary>A text.</summary>
        Icon = 43,
        /// <summary>A text.</summary>
        Cutscene = 44,
        /// <summary>An integer: the id of one run of a cut-scene.</summary>
        Performance = 45,
        /// <summary>A list of objects or points, each named for its role.</summary>
        Cast = 46,
        /// <summary>A boolean.</summary>
        AtOnce = 47,
        /// <summary>A text: "walk" or "run".</summary>
        Gait = 48,
        /// <summary>A number.</summary>
        Scale = 49,
        /// <summary>A point: the minimum corner of a box.</summary>
        Min = 50,
        /// <summary>A point: the maximum corner of a box.</summary>
        Max = 51,
        /// <summary>A text.</summary>
        Door = 52,
        /// <summary>A boolean.</summary>
        Open = 53,
        /// <summary>A boolean.</summary>
        On = 54,
        /// <summary>A list of objects or points.</summary>
        Points = 55,
        /// <summary>A number.</summary>
        Radius = 56,
        /// <summary>An object.</summary>
        Carrier = 57,
        /// <summary>An object.</summary>
        PartOf = 58,
        /// <summary>A list of named numbers.</summary>
        Drives = 59,
        /// <summary>A list of records: SLOT, ACTOR.</summary>
        Claims = 60,
        /// <summary>A record: BEHAVIOUR, OBJECT?, SOURCE, PHASE, ID?, PERFORMANCE?.</summary>
        Goal = 61,
        /// <summary>A text: "approach", "enter", "stay" or "leave".</summary>
        Phase = 62,
        /// <summary>An object: what an actor looks at.</summary>
        Gaze = 63,
        /// <summary>An object.</summary>
        Carried = 64,
        /// <summary>An object: the other actor in an act for two.</summary>
        Partner = 65,
        /// <summary>An object.</summary>
        HandInHand = 66,
        /// <summary>A record: FROM, BEHAVIOUR.</summary>
        Invitation = 67,
        /// <summary>A list of points: the remaining corners of the path.</summary>
        Path = 68,
        /// <summary>A list of records: TOWARD, VALUE.</summary>
        Affections = 69,
        /// <summary>A list of records: NAME, MIN, MAX, OPEN.</summary>
        Doors = 70,
        /// <summary>A list of records: PERFORMANCE, CUTSCENE, PAUSED.</summary>
        Performances = 71,
        /// <summary>A list of named objects.</summary>
        StreamedOut = 72,
        /// <summary>A list of values.</summary>
        Arguments = 73,
        /// <summary>An integer: a DramaMoment.</summary>
        Moment = 74,
        /// <summary>A number of seconds.</summary>
        Elapsed = 75,
        /// <summary>A number of seconds.</summary>
        Dt = 76,
        /// <summary>A number.</summary>
        ActorHeight = 77,
        /// <summary>A number.</summary>
        StepHeight = 78,
        /// <summary>A number.</summary>
        SlopeDegrees = 79,
        /// <summary>A number.</summary>
        CellSize = 80,
        /// <summary>A record, as `drama_stage_explain` gives.</summary>
        Explanation = 81,
        /// <summary>A text.</summary>
        ActorName = 82,
        /// <summary>A text.</summary>
        ObjectName = 83,
        /// <summary>A text: "asked", "next" or "interruption".</summary>
        Occasion = 84,
        /// <summary>A list of records: BEHAVIOUR, OBJECT?, OBJECT_NAME?, SOURCE, SHOCK?, URGENCY, FACTORS, CHANCE, CHOSEN, DROPPED?,</summary>
        /// <summary>LAYER?, MOTIVES.</summary>
        Candidates = 85,
        /// <summary>A number: the chance of taking no candidate.</summary>
        Nothing = 86,
        /// <summary>A number from 0 to 1.</summary>
        Urgency = 87,
        /// <summary>A list of named numbers.</summary>
        Factors = 88,
        /// <summary>A number from 0 to 1.</summary>
        Chance = 89,
        /// <summary>A boolean.</summary>
        Chosen = 90,
        /// <summary>A record: FILTER, CAUSE, EXPRESSION?, VALUES, and TEXT, which is a summary for people to read.</summary>
        Dropped = 91,
        /// <summary>A text: "distance", "condition", "intimacy" or "urgency".</summary>
        Filter = 92,
        /// <summary>A text such as "unseen" or "when"; of a Goal's end, a phrase for people to read.</summary>
        Cause = 93,
        /// <summary>A text: the part of a Condition that was false.</summary>
        Expression = 94,
        /// <summary>A list of named values, in which a missing one has the type `NONE`.</summary>
        Values = 95,
        /// <summary>A number, in metres.</summary>
        Within = 96,
        /// <summary>A text: the name of a layer. It is absent for a main Goal and its clips.</summary>
        Layer = 97,
        /// <summary>A list of records: LAYER, GOAL, CLIP?.</summary>
        Layers = 98,
        /// <summary>A list of records like GOAL, the latest first.</summary>
        SuspendedGoals = 99,
        /// <summary>A text: the name of a deed.</summary>
        Deed = 100,
        /// <summary>An integer. It is the same for all who know of one doing of a deed.</summary>
        Number = 101,
        /// <summary>An object: who did a deed.</summary>
        Doer = 102,
        /// <summary>An object: whom or what a deed was done to.</summary>
        Target = 103,
        /// <summary>A text.</summary>
        DoerName = 104,
        /// <summary>A text.</summary>
        TargetName = 105,
        /// <summary>A text.</summary>
        FromName = 106,
        /// <summary>A number.</summary>
        SecondsAgo = 107,
        /// <summary>A number: the Affection that the files start with.</summary>
        Start = 108,
        /// <summary>A list of records, the strongest first: KIND, NAME?, TEXT?, FROM_NAME?, CHANGE, TIMES, SECONDS_AGO.</summary>
        Influences = 109,
        /// <summary>A number: how far an Affection has moved.</summary>
        Change = 110,
        /// <summary>An integer.</summary>
        Times = 111,
        /// <summary>A list of records, for what adds to a candidate's weight: KIND, WEIGHT, HOURS?, IS_URGENT.</summary>
        Motives = 112,
        /// <summary>A number.</summary>
        Weight = 113,
        /// <summary>A text: a schedule entry's clock and hours.</summary>
        Hours = 114,
        /// <summary>A boolean.</summary>
        IsUrgent = 115,
        /// <summary>A boolean.</summary>
        Paused = 116,
        /// <summary>A list of named values.</summary>
        Traits = 117,
        /// <summary>A list of records: AT, FACING?.</summary>
        Slots = 118,
        /// <summary>An object: whom an actor follows or walks beside.</summary>
        Accompanies = 119,
        /// <summary>A record: MIN, MAX. Their y is 0.</summary>
        Bounds = 120,
        /// <summary>A list of records like BOUNDS.</summary>
        Obstacles = 121,
        /// <summary>A list with the two ends of each link that can be walked now.</summary>
        Links = 122,
        /// <summary>A list of texts: the parts that have been added to the level.</summary>
        LevelParts = 123,
        /// <summary>A text: a Goal's own behaviour.</summary>
        GoalName = 124,
        /// <summary>An integer: 1 if the Goal's own behaviour has called it, 2 if one of those has, and so on.</summary>
        Depth = 125,
        /// <summary>An integer: how often a behaviour could have won.</summary>
        TimesPossible = 126,
        /// <summary>An integer: how often it won.</summary>
        TimesChosen = 127,
        /// <summary>A list of records, one for each cause that has dropped a behaviour: DROPPED, TIMES.</summary>
        Objections = 128,
        /// <summary>A text.</summary>
        File = 129,
        /// <summary>An integer, from 1.</summary>
        LineNumber = 130,
        /// <summary>A list of texts.</summary>
        Kinds = 131,
        /// <summary>A list of texts.</summary>
        Behaviours = 132,
        /// <summary>A list of texts.</summary>
        Cutscenes = 133,
        /// <summary>A list of texts.</summary>
        Shocks = 134,
        /// <summary>A list of texts.</summary>
        Deeds = 135,
        /// <summary>A list of texts.</summary>
        Speeches = 136,
        /// <summary>A list of texts.</summary>
        Clocks = 137,
        /// <summary>A list of texts.</summary>
        Clips = 138,
        /// <summary>If it ends under another Goal, which goes on: its place among those put aside, from 0 for the lowest.</summary>
        Aside = 31178972,
        /// <summary>For `perform`: with `false`, it takes no slot of its object.</summary>
        Claim = 29172880,
        /// <summary>A field of a Command.</summary>
        Clock = 18195471,
        /// <summary>The metres along them, whatever those cost.</summary>
        Length = 25415734,
        /// <summary>How many are ahead of it.</summary>
        Place = 29939250,
        /// <summary>For `learn`: who told of it. Without this, the actor believes that it saw it.</summary>
        ToldBy = 17268351,
    }

    /// <summary>The header's DramaMoment.</summary>
    public enum Moment : uint
    {
        /// <summary>The step starts.</summary>
        Start = 1,
        /// <summary>Another tick has passed.</summary>
        Tick = 2,
        /// <summary>The step is interrupted, and should clean up.</summary>
        Interrupted = 3,
        /// <summary>The step is skipped, and should apply its full effect now.</summary>
        Skipped = 4,
    }

    /// <summary>The header's DramaPoseFlag.</summary>
    [System.Flags]
    public enum PoseFlags : uint
    {
        /// <summary>It is an actor, and not a prop.</summary>
        Actor = 1,
        /// <summary>Its eyes are shut.</summary>
        Blinking = 2,
        /// <summary>It, or its cut-scene, is paused.</summary>
        Paused = 4,
        /// <summary>It is far from every point of the Command `FOCUS`.</summary>
        Far = 8,
        /// <summary>The game moves it.</summary>
        GameBody = 16,
    }

    /// <summary>The header's DramaProgress.</summary>
    public enum Progress : uint
    {
        /// <summary>Call it again in the next tick.</summary>
        Running = 1,
        /// <summary>Go on to the next step.</summary>
        Done = 2,
        /// <summary>Fail the Goal.</summary>
        Failed = 3,
    }

    /// <summary>The header's DramaStatus.</summary>
    public enum Status : uint
    {
        /// <summary>It worked.</summary>
        Ok = 0,
        /// <summary>A pointer is null.</summary>
        Null = 1,
        /// <summary>A text is not UTF-8.</summary>
        NotUtf8 = 2,
        /// <summary>The Stage is inside another call: this one comes from its callback, or from a second thread.</summary>
        Busy = 3,
        /// <summary>A bug in the library was caught. If it happened in a Stage, you can only free that Stage.</summary>
        Internal = 4,
        /// <summary>The world has mistakes. The message lists each mistake with its file and line.</summary>
        BadWorld = 5,
        /// <summary>Nothing has that name.</summary>
        Unknown = 6,
        /// <summary>No object on the Stage has that id.</summary>
        Stale = 7,
        /// <summary>That object is a prop.</summary>
        NotAnActor = 8,
        /// <summary>Another object has that name.</summary>
        NameInUse = 9,
        /// <summary>A value is out of range or of the wrong type, or a field is missing or out of place.</summary>
        Invalid = 10,
        /// <summary>The actor is in a cut-scene.</summary>
        InCutscene = 11,
        /// <summary>The request is valid, but not in the current state.</summary>
        NotNow = 12,
        /// <summary>The Stage is full, or another limit is reached.</summary>
        Limit = 13,
        /// <summary>The data is truncated, corrupt, or of another sort.</summary>
        Damaged = 14,
        /// <summary>The data was made by a later version, or does not fit this world.</summary>
        Incompatible = 15,
        /// <summary>Any other cause.</summary>
        Other = 16,
        /// <summary>A replay or a replica cannot be changed, or a player may not ask for that.</summary>
        Forbidden = 17,
    }

    /// <summary>The header's DramaType.</summary>
    public enum ValueKind : uint
    {
        /// <summary>It is absent.</summary>
        None = 0,
        /// <summary>`integer`, which is 0 for false.</summary>
        Bool = 1,
        /// <summary>`integer`. It is also accepted as a number, and is then read as an `int64_t`, so it can be negative.</summary>
        Integer = 2,
        /// <summary>`number`.</summary>
        Number = 3,
        /// <summary>`text`. In a result, `count` is its length in bytes.</summary>
        Text = 4,
        /// <summary>`point`.</summary>
        Point = 5,
        /// <summary>`object`. In a Command, you can also pass the object's name as a text.</summary>
        Object = 6,
        /// <summary>`items` and `count`.</summary>
        List = 7,
        /// <summary>`items` and `count`, each item with a `key`.</summary>
        Record = 8,
    }
}
