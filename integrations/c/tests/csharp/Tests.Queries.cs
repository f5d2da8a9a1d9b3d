// The scene's layout, and what came of decisions.

using System.Linq;
using DramaPrincess;
using static Runner;

static partial class Tests
{
    public static void AFarmCanBeListedAndExplained()
    {
        using (var library = Library.FromFiles("tests/farm.toml"))
        using (var stage = new Stage(library, 1))
        {
            Expect(library.Warnings().Any(warning => warning[Field.Message].Text.Contains("forgotten")));
            Obey(stage, Command.KeepDecisions(true));
            Expect(stage.Calls().Single()[Field.Behaviour].Text == "sweep" && stage.Counters()["commands"].Integer == 1);
            Run(stage, 20);
            Expect(stage.Tally("chores")[Field.TimesChosen].Integer == 1 && stage.Tally("forgotten").IsNone);
            Expect(stage.LastDecisionIn(stage.Find("ada"), "voice")[Field.Text].Text.Contains("hum"));
            Obey(stage, Command.Perform("ada", "feast"));
            Expect(stage.Endings().Single()[Field.Outcome].Text == "interrupted");

            Expect(stage.WorldVars()["sacks"].Number == 3 && stage.DescribeLayout()[Field.Bounds][Field.Max].Point.Z == 10);
            ObjectId second = stage.SpawnNumbered("farmer", new Point(-9, 0, 0));
            Expect(stage.Is(second, "person") && !stage.Is(second, "trough"));
            Expect(stage.ObjectsWithin(new Point(-10, -1, -1), new Point(-8, 1, 1)).Single() == second);
        }
    }
}
