// Recordings, snapshots and replicas.

using System;
using System.Linq;
using DramaPrincess;
using static Runner;

static partial class Tests
{
    static Point PlaceOfAda(Stage stage) => stage.Describe(stage.Find("ada"))[Field.At].Point;

    public static void AReplayHasTheSameEventsWithoutTheGame()
    {
        using (Stage stage = Yard(ask: cue => 2))
        {
            Expect(Refusal(() => stage.Recording()) == Status.NotNow);
            stage.StartRecording();
            string told = "", retold = "";
            for (int tick = 0; tick < 70; tick++)
            {
                stage.Tick(0.1);
                told += string.Join("", stage.Events);
            }
            using (var replay = new Replay(stage.Recording()))
            {
                while (replay.Tick()) retold += string.Join("", replay.Stage.Events);
                Expect(replay.FirstDifference == null && replay.Stage.Hash() == stage.Hash());
                Expect(told.Contains("rest") && retold == told && replay.Version == Library.Version);
                Expect(Refusal(() => replay.Stage.Tick(0.1)) == Status.Forbidden);
            }
            Expect(Refusal(() => new Replay(stage.Save())) == Status.Damaged);
            Throws<ArgumentNullException>(() => new Replay(null));
            stage.StopRecording();
            Expect(Refusal(() => stage.Recording()) == Status.NotNow);
        }
    }

    public static void ASnapshotBringsBackTheStateAndTheEvents()
    {
        using (Stage stage = Yard())
        {
            Obey(stage, Command.GoTo("ada", "bench"));
            ulong hash = stage.Hash();
            int count = stage.Events.Length;
            using (Snapshot snapshot = stage.Snapshot())
            {
                Run(stage, 3);
                Expect(stage.Events.Length != count);
                stage.Restore(snapshot);
            }
            Expect(stage.Hash() == hash && stage.Events.Length == count);
        }
    }

    public static void APlayerWalksByRequestAndSeesItOnItsReplica()
    {
        using (var library = Library.FromFiles("tests/yard.toml"))
        using (Stage stage = Yard())
        {
            Obey(stage, Command.Avatar("ada").Player(1));
            using (var broadcast = new Broadcast(stage))
            using (var replica = new Replica(library, broadcast.Welcome()))
            {
                byte[] request = replica.Request(Command.GoTo("ada", new Point(4, 0, 0)).WithId(7));
                Status status = broadcast.Admit(1, request);
                stage.Tick(0.1);
                broadcast.TakeUpdates();
                replica.Receive(broadcast.ForPlayer(1));
                while (replica.Tick()) Show(replica.Stage);

                Expect(status == Status.Ok && EventOf(replica.Stage, EventKind.Goal).Id == 7);
                Expect(broadcast.Admit(2, request) == Status.Forbidden && broadcast.Admit(1, new byte[0]) == Status.Damaged);
                Run(stage, 30);
                broadcast.TakeUpdates();
                byte[] late = broadcast.ForSpectator();
                Run(stage, 30);
                broadcast.TakeUpdates();
                replica.Receive(broadcast.ForSpectator());
                Expect(replica.HasGap && !replica.Tick());
                replica.Receive(late);
                Expect(!replica.HasGap && replica.Buffered == 60);
                while (replica.Tick()) Show(replica.Stage);
                Expect(PlaceOfAda(replica.Stage).X > 3.5f && replica.Stage.Time == stage.Time);
            }
        }
    }

    static void Show(Stage stage) => Expect(stage.Events.All(happened => happened.Time == stage.Time));

    public static void ABroadcastThatIsDisposedLeavesTheNextAlone()
    {
        Stage stage = Yard();
        var first = new Broadcast(stage);
        Expect(Refusal(() => new Broadcast(stage)) == Status.NotNow);
        first.Dispose();
        var second = new Broadcast(stage);
        first.Dispose();
        Throws<ObjectDisposedException>(() => first.Welcome());
        Expect(second.Welcome().Length > 0);
        stage.Dispose();
        second.Dispose();
    }
}
