// Cut-scenes that are built in code.

using System;
using System.Linq;
using DramaPrincess;
using static Runner;

static partial class Tests
{
    public static void ABuiltCutsceneAsksAndActsOnTheAnswer()
    {
        double depth = 0;
        using (Stage stage = Yard(dig: cue => { depth = cue.Data("depth").Number; return Progress.Done; }))
        {
            stage.AddCutscene(new Cutscene("treasure").Role("spot").Cast("spot", new Point(2, 0, 0)).Track(
                "ada",
                Step.Go("spot").With("gait", "run"),
                Step.Await("dig").Option(new Step("value", true).With("text", "Dig here.")),
                Step.Branch("answer()", new[] { Step.Game("dig").Data("depth", 5), Step.Say("Gold!") })));
            stage.Send(Command.PlayCutscene("treasure"));
            Run(stage, 30);
            Value option = stage.Questions().Single()[Field.Options].Items.Single();
            Expect(option[Field.Text].Text == "Dig here." && PlaceOfAda(stage).X > 1.5f);
            Obey(stage, Command.Answer("dig", option[Field.Value]));
            Expect(depth == 5 && EventOf(stage, EventKind.Say)[Field.Text].Text == "Gold!");
        }
    }

    public static void EveryConstructorOfAStepCompiles()
    {
        Cutscene all = new Cutscene("all").Role("bench").With("once", true).With("when", "world.open").Track(
            "ada",
            Step.Face("bench"), Step.Look("bench"), Step.Wait(1), Step.Meet("here"), Step.Set("world.open", false),
            Step.Go("bench").WithList("via", new Point(1, 0, 1)), Step.Perform("sit", "bench"),
            Step.Repeat(Step.Play("knock", 0.5)).With("times", 3), Step.Emit("done").Data("loud", 1).Data("far", 2),
            new Step("play_cutscene", "pause").With("cast.ada", "ada")).Track("bea", Step.Meet("here"));
        using (var yard = Library.FromFiles("tests/yard.toml"))
        using (var library = yard.WithCutscene(all))
        {
            Expect(library.Names()[Field.Cutscenes].Items.Any(name => name.Text == "all"));
            Expect(library.Names()[Field.Clips].Items.Any(name => name.Text == "knock"));
            var slip = new Cutscene("slip").Track("ada", new Step("wiat", 1));
            Expect(Throws<DramaException>(() => yard.WithCutscene(slip)).Message.Contains("wait"));
            Throws<ArgumentNullException>(() => slip.Track("ada", Step.Wait(1), null));
        }
    }
}
