// Tests the parts of the binding that need no engine.

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Threading;
using DramaPrincess;
using static Runner;

static partial class Tests
{
    static Status Refusal(Action action) => Throws<DramaException>(action).Status;

    static Stage Yard(Func<Cue, Value> ask = null, Func<Cue, Progress> dig = null)
    {
        var game = new Game()
            .Value("ask", ask ?? (cue => default(Value)))
            .Factor("danger", cue => 3)
            .Step("dig", dig ?? (cue => Progress.Done));
        using (var library = Library.FromFiles("tests/yard.toml")) return new Stage(library, 1, game);
    }

    static void Run(Stage stage, int tenths)
    {
        while (tenths-- > 0) stage.Tick(0.1);
    }

    static void Obey(Stage stage, Command command)
    {
        stage.Send(command);
        stage.Tick(0.1);
    }

    static StageEvent EventOf(Stage stage, EventKind kind) => stage.Events.First(happened => happened.Kind == kind);

    public static void EveryCommandHasAFactoryWhoseFieldsTheLibraryTakes()
    {
        var samples = new object[]
        {
            (Who)"ada", (Target)"bench", new Point(1, 0, 0), "open", (Value)true, 0.5f, 0.5, true, 1ul, default(Choice),
            new Target[] { "ada", new Point(1, 2, 3) },
        }.ToDictionary(sample => sample.GetType());
        using (Stage stage = Yard())
        {
            foreach (CommandKind kind in Enum.GetValues(typeof(CommandKind)))
            {
                var factories = typeof(Command).GetMethods().Where(method => method.IsStatic && method.Name == $"{kind}");
                Expect(factories.Any());
                foreach (MethodInfo factory in factories)
                {
                    object[] arguments = factory.GetParameters().Select(wanted => samples[wanted.ParameterType]).ToArray();
                    if (arguments.OfType<Choice>().Any()) continue;
                    var command = (Command)factory.Invoke(null, arguments);
                    Expect(command.Kind == kind);
                    stage.Send(command);
                }
            }
        }
    }

    public static void AKeeperHumsAsksForADebtAndLivesThroughTheNight()
    {
        using (var library = Library.FromFiles("tests/inn.toml"))
        using (var stage = new Stage(library, 1))
        {
            Run(stage, 10);
            ObjectId mara = stage.Find("mara");
            var layers = new List<ActorLayer>();
            stage.GetLayers(layers);
            ActorLayer voice = layers.Single();
            Expect(voice.Actor == mara && voice.Name == "voice" && voice.Behaviour == "hum" && voice.Clip == "hum_a_tune");

            stage.Send(Command.SetToward("mara", "tom", "debt", 7));
            Obey(stage, Command.Shock("cry", "tom").Data("loud", true).Data("word", "ale"));
            Value option = EventOf(stage, EventKind.Await)[Field.Options].Items.Single();
            Expect(option[Field.Text].Text == "Pay 7 pence" && stage.Toward(mara, stage.Find("tom"), "debt").Number == 7);
            Expect(stage.Describe(mara)[Field.SuspendedGoals].Items.Single()[Field.Behaviour].Text == "polish");
            Obey(stage, Command.Answer("order", option[Field.Value]));
            Expect(EventOf(stage, EventKind.GoalResume).Actor == mara);

            stage.Send(Command.SetClock("day", 22));
            Obey(stage, Command.SkipTime(800));
            Expect(Math.Abs(stage.StoryTime - stage.Time - 800) < 1e-6);
            Expect(Math.Abs(stage.Clock("day").Value - 6) < 0.01 && stage.Clock("moon") == null);
        }
    }

    public static void WhatAnActorKnowsCanBeReadAndPlanted()
    {
        using (var library = Library.FromFiles("tests/market.toml"))
        using (var stage = new Stage(library, 1))
        {
            Run(stage, 60);
            ObjectId sly = stage.Find("sly"), ada = stage.Find("ada"), bo = stage.Find("bo");
            Expect(stage.Awareness(ada, sly) > 0.9f && stage.Awareness(bo, sly) == 0);
            Expect(stage.LastSeen(ada, sly).Value.Z == 2 && stage.LastSeen(bo, sly) == null);

            Obey(stage, Command.Learn("bo", "theft", "sly").ToldBy("ada"));
            Expect(stage.Recollections(bo).Items.Single()[Field.FromName].Text == "ada");
            Expect(stage.ExplainFeeling(bo, sly)[Field.Text].Text.Contains("heard from ada"));
            Obey(stage, Command.Forget("bo", "theft"));
            Expect(!stage.Recollections(bo).Items.Any());
        }
    }

    public static void ATasksMenuEntryCanBeSentBackAsItIs()
    {
        using (Stage stage = Yard(cue => 2))
        {
            Obey(stage, Command.Avatar("ada"));
            Choice task = stage.Menu(stage.Find("ada")).Single();
            Obey(stage, Command.Choose("ada", task.Behaviour).Object(task.Object));
            Expect(task.Object.IsNone && EventOf(stage, EventKind.Goal)[Field.Behaviour].Text == "rest");
            Expect(Refusal(() => stage.Send(Command.Perform("ada", "sit").Object(stage.Find("bnech")))) == Status.Stale);
        }
    }

    public static void ValuesAndEventsCanBeLoggedAndWholeNumbersAreIntegers()
    {
        Expect(((Value)3.0).Integer == 3 && ((Value)3.5).Integer == 0 && ((Value)(-3.0)).Integer == 0);
        Expect($"{(Value)0.5} {(Value)true} {(Value)"hi"} {default(Value)}" == "0.5 true hi none");
        using (Stage stage = Yard())
        {
            Expect(stage.Describe(stage.Find("ada"))[Field.Drives].ToString() == "{hunger: 0.25}");
            Obey(stage, Command.Perform("ada", "rest"));
            string logged = EventOf(stage, EventKind.Goal).ToString();
            Expect(logged.StartsWith("Goal {") && logged.Contains("Behaviour: rest"));
        }
    }

    public static void OptionsReachTheStage()
    {
        using (Stage stage = Yard())
        {
            ObjectId ada = stage.Find("ada");
            Obey(stage, Command.Spawn("茶碗", "cup", new Point(1, 0, 2)).Scale(times: 2).Facing(direction: new Point(1, 0, 0)));
            Value cup = stage.Describe(stage.Find("茶碗"));
            Expect(cup[Field.Scale].Number == 2 && cup[Field.Facing].Point.Equals(new Point(1, 0, 0)));
            Obey(stage, Command.Avatar(ada).Player(3).Autopilot(seconds: 60));
            Expect(stage.Avatar(3) == ada && stage.Avatar().IsNone);
            Obey(stage, Command.Perform(ada, "sit").Object("bench").AtOnce().WithId(ulong.MaxValue));
            StageEvent goal = EventOf(stage, EventKind.Goal);
            Expect(goal.Id == ulong.MaxValue && goal.Time == stage.Time && goal[Field.Object].Object == stage.Find("bench"));
            Obey(stage, Command.Harm("bench", 0.5f).By(doer: ada));
            Expect(EventOf(stage, EventKind.Harm)[Field.By].Object == ada && EventOf(stage, EventKind.Harm).Id == null);
            Obey(stage, Command.Encourage("rest").To(actor: "nobody"));
            Expect((Status)EventOf(stage, EventKind.Rejected)[Field.Status].Integer == Status.Unknown);
            Expect(goal[Field.Behaviour].Text == "sit");
        }
    }

    public static void ReadingsCross()
    {
        using (Stage stage = Yard())
        {
            ObjectId ada = stage.Find("ada");
            stage.SetThreads(2);
            stage.Send(Command.KeepDecisions(true));
            stage.Send(Command.SetWorld("open", true));
            Run(stage, 10);
            Expect(stage.Var(ada, "title").Text == "señora" && stage.Var(ada, "age").IsNone && stage.WorldVar("open").Bool);
            Expect(stage.Describe(ada)[Field.Drives]["hunger"].Number == 0.25);
            Expect(stage.DescribeScene()[Field.Doors].Items[0][Field.Name].Text == "gate");
            Expect(stage.Affection(ada, stage.Find("bench")) == 0.5f && stage.Menu(ada).Single().Icon == "seat");
            Expect(stage.Explain(ada)[Field.Text].Text.Contains("would choose among"));
            Expect(stage.LastDecision(ada)[Field.Candidates].Items[0][Field.Chosen].Bool);
            Expect(File.ReadAllText("../../Cargo.toml").Contains($"version = \"{Library.Version}\""));
        }
    }

    public static void BadInputThrows()
    {
        Expect(Throws<DramaException>(() => Library.FromText("\nkind.cat.actr = 1")).Message.Contains("world.toml:2"));
        Stage stage = Yard();
        Expect(Refusal(() => stage.Tick(-1)) == Status.Invalid);
        Expect(Refusal(() => stage.Find(null)) == Status.Null);
        Expect(Refusal(() => stage.Describe(new ObjectId(99))) == Status.Stale);
        Expect(Refusal(() => stage.Load(new byte[0])) == Status.Damaged);
        Expect(Refusal(() => stage.Send(new Command((CommandKind)9999))) == Status.Invalid);
        Throws<ArgumentException>(() => stage.Find("ada\0"));
        Throws<ArgumentException>(() => stage.Find("\ud800"));
        stage.Dispose();
        stage.Dispose();
        Throws<ObjectDisposedException>(() => stage.Tick(0.1));
    }

    public static void AValueReadsItsCue()
    {
        Func<Cue, Value> ask = cue =>
        {
            Expect(cue.Actor == cue.Find("ada") && cue.Object.IsNone && cue.Behaviour == "rest" && cue.Time < 2);
            Expect(cue.Arguments[0].Number == cue.Var(cue.Actor, "hunger").Number && cue.Arguments[1].Text == "why");
            Expect(cue.Describe(cue.Actor)[Field.Kind].Text == "person" && cue.WorldVar("found").Text == "nothing");
            GC.Collect();
            return 2;
        };
        using (Stage stage = Yard(ask))
        {
            Run(stage, 10);
            Value rest = stage.Explain(stage.Find("ada"))[Field.Candidates].Items[0];
            Expect(rest[Field.Factors]["game.danger"].Number == 3);
            Expect(stage.Describe(stage.Find("ada"))[Field.Clip].Text == "rest");
        }
    }

    public static void AStepGoesOnAfterALoad()
    {
        Func<Cue, Progress> dig = cue =>
        {
            byte dug = cue.Moment == Moment.Start ? (byte)1 : (byte)(cue.Memory()[0] + 1);
            cue.Remember(new[] { dug });
            if (dug < cue.Data("depth").Number) return Progress.Running;
            cue.Send(Command.SetWorld("found", FormattableString.Invariant($"gold after {cue.Elapsed} s, by {cue.Dt}")));
            return Progress.Done;
        };
        using (Stage stage = Yard(dig: dig), later = Yard(dig: dig))
        using (var bare = Library.FromText(""))
        {
            Obey(stage, Command.Perform("ada", "dig"));
            Expect(later.Load(stage.Save()).Count == 0 && later.Hash() == stage.Hash());
            Run(later, 3);
            Expect(later.WorldVar("found").Text == "gold after 0.2 s, by 0.1");
            Expect(later.Reload(bare).Any(loss => loss[Field.Name].Text == "bench"));
        }
    }

    public static void WhatACallbackThrowsComesOutOfTheTick()
    {
        using (Stage stage = Yard(dig: cue => { throw new IOException("the spade broke"); }))
        {
            Expect(Throws<IOException>(() => Obey(stage, Command.Perform("ada", "dig"))).Message == "the spade broke");
            Expect(EventOf(stage, EventKind.GoalEnd)[Field.Outcome].Text == "failed");
            Run(stage, 1);
            Expect(stage.Time == 0.2);
        }
    }

    public static void ACallbackCannotEnterItsStageNorKeepItsCue()
    {
        Stage stage = null;
        Cue kept = default(Cue);
        Status elsewhere = Status.Ok;
        stage = Yard(dig: cue =>
        {
            kept = cue;
            Expect(Refusal(() => stage.Tick(0.1)) == Status.Busy);
            Expect(Refusal(() => stage.Events.Count()) == Status.Busy);
            var thread = new Thread(() => elsewhere = Refusal(() => stage.Hash()));
            thread.Start();
            thread.Join();
            stage.Dispose();
            return Progress.Done;
        });
        Obey(stage, Command.Perform("ada", "dig"));
        Expect(elsewhere == Status.Busy && Refusal(() => kept.Memory()) == Status.NotNow);
        Throws<ObjectDisposedException>(() => stage.Hash());
    }

    public static void AFrameOfPosesAndBodiesMakesNoGarbage()
    {
        using (Stage stage = Yard())
        {
            ObjectId ada = stage.Find("ada"), bea = stage.Spawn("bea", "person", new Point(0, 0, -5));
            stage.Send(Command.Perform(bea, "sit"));
            stage.Send(Command.GameBody(ada, true));
            stage.Send(Command.GoTo(ada, new Point(6, 0, 0)));
            var poses = new List<ObjectPose>();
            var at = new Point();
            Command report = Command.ReportPose(ada, at, new Point(0, 0, -1));
            Action frame = () =>
            {
                stage.Tick(0.02);
                stage.GetPoses(poses);
                Steering wish = stage.SteeringOf(ada);
                at = new Point(at.X + wish.Velocity.X * 0.02f, 0, at.Z + wish.Velocity.Z * 0.02f); // your physics
                stage.Send(report.With(Field.At, at).With(Field.Facing, wish.Facing));
            };
            // .NET allocates once in the first frames.
            for (int i = 0; i < 5; i++) frame();
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int i = 0; i < 100; i++) frame();
            Expect(GC.GetAllocatedBytesForCurrentThread() == before);
            Expect(stage.Save().Length > 0 && GC.GetAllocatedBytesForCurrentThread() > before);

            ObjectPose walker = poses.Single(pose => pose.Id == ada);
            Expect(walker.At.X > 2 && walker.Clip == null && walker.Flags.HasFlag(PoseFlags.GameBody) && walker.Scale == 1);
            Expect(poses.Single(pose => pose.Id == bea).Clip == "sit" && stage.SteeringOf(ada).Destination?.X == 6);
        }
    }

    public static void AStoredBakeIsUsedAndPartsOfTheLevelComeAndGo()
    {
        using (var texts = Library.FromText(File.ReadAllText("tests/terrace.toml")))
        using (var withLevel = texts.WithLevelFile("terrace.obj", File.ReadAllBytes("tests/terrace.obj")))
        using (var library = withLevel.WithBake(File.ReadAllBytes("tests/terrace.obj.nav")))
        using (var stage = new Stage(library, 1))
        using (var unbaked = new Stage(withLevel, 1, new Game().BakeThreads(2)))
        {
            Expect(!library.HasStaleBake());
            Expect(stage.GroundPolygons(0.3f).SelectMany(it => it).SequenceEqual(unbaked.GroundPolygons(0.3f).SelectMany(it => it)));

            Point[] corners = { new Point(5, 1, -5), new Point(5, 1, 5), new Point(9, 1, 5), new Point(9, 1, -5) };
            stage.AddLevelPart("east", corners, new[] { 0, 1, 2, 0, 2, 3 });
            Expect(stage.Path(stage.Find("bea"), new Point(8, 1, 0)).Last().X == 8);
            stage.RemoveLevelPart("east");
            Expect(stage.Path(stage.Find("bea"), new Point(8, 1, 0)) == null);
            Expect(Refusal(() => stage.RemoveLevelPart("east")) == Status.Unknown);
        }
    }

    public static void ALevelFromBytesAnswersQueriesAboutTheGround()
    {
        byte[] level = File.ReadAllBytes("tests/terrace.obj"), bake = { 1, 2, 3 };
        using (var texts = Library.FromText(File.ReadAllText("tests/terrace.toml")))
        using (var withLevel = texts.WithLevelFile("terrace.obj", level))
        using (var library = withLevel.WithBake(bake))
        using (var stage = new Stage(library, 1))
        {
            Expect(library.HasStaleBake() && !withLevel.HasStaleBake());
            Expect(Throws<DramaException>(() => texts.WithLevelFile("other.obj", level)).Message.Contains("terrace.obj"));
            Expect(Refusal(() => texts.WithLevelFile("terrace.obj", new byte[0])) == Status.BadWorld);

            ObjectId ada = stage.Find("ada");
            Point from = new Point(-3, 1, 0), to = new Point(3, 1, 0);
            Expect(stage.GroundNear(from, 1, 0.3f)?.Y > 0.8 && stage.GroundNear(new Point(50, 1, 0), 1, 0.3f) == null);
            Expect(Math.Abs(stage.GroundRay(from, to, 0.3f).Value.X + 0.5) < 0.2);
            Expect(stage.RandomGround(from, 9, 0.3f, 7)?.X < 0);
            Point[][] polygons = stage.GroundPolygons(0.3f);
            Expect(polygons.Length >= 2 && polygons.All(corners => corners.Length >= 3));
            Expect(stage.Path(ada, to) == null && Refusal(() => stage.Path(ada, "nobody")) == Status.Unknown);

            stage.Send(Command.Door("gate", true));
            Obey(stage, Command.Path(ada, to));
            Expect(EventOf(stage, EventKind.Door)[Field.Open].Bool && stage.Path(ada, to).Last().X == 3);
            Expect(EventOf(stage, EventKind.Path)[Field.Points].Items.Select(it => it.Point).SequenceEqual(stage.Path(ada, to)));
        }
    }

    // In Unity's axes, a ramp that rises toward +Z, with its triangles as Unity winds them.
    public static void ALeftHandedLevelIsMirroredAndWoundTheOtherWay()
    {
        Point[] ramp = { new Point(-2, 0, 0), new Point(-2, 2, 10), new Point(2, 2, 10), new Point(2, 0, 0) };
        int[] triangles = { 0, 1, 2, 0, 2, 3 };
        Point[] vertices = Array.ConvertAll(ramp, vertex => vertex.Mirrored);
        Array.Reverse(triangles);
        var game = new Game().Level(vertices, triangles, cellSize: 0.2f);
        using (var library = Library.FromText("kind.walker.actor = true"))
        using (var stage = new Stage(library, 0, game))
        {
            ObjectId walker = stage.Spawn("walker", "walker", new Point(0, 0.2f, 1).Mirrored);
            stage.Send(Command.GoTo(walker, new Point(0, 1.8f, 9).Mirrored));
            Run(stage, 70);
            Point at = stage.Describe(walker)[Field.At].Point.Mirrored;
            Expect(at.Y > 1.6 && at.Z > 8.5);
        }
    }
}
