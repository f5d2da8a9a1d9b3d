// Plays a cut-scene, then switches the avatar: Toll WORLD SEED

using System;
using System.Collections.Generic;
using DramaPrincess;

static class Toll
{
    static readonly List<ObjectPose> poses = new List<ObjectPose>();

    static void Frame(Stage stage)
    {
        stage.Tick(1.0 / 60);
        foreach (StageEvent happened in stage.Events)
        {
            switch (happened.Kind)
            {
                case EventKind.Say:
                    Console.WriteLine($"{stage.NameOf(happened.Actor)}: {happened[Field.Text].Text}");
                    break;
                case EventKind.Await:
                    stage.Send(Command.Answer("pay", true));
                    break;
                case EventKind.CutsceneEnd:
                    Console.WriteLine($"The cut-scene is {happened[Field.Outcome].Text}");
                    break;
                case EventKind.Avatar:
                    Console.WriteLine($"The player is {stage.NameOf(happened.Actor)}");
                    break;
            }
        }
    }

    static void Run(Stage stage, int seconds)
    {
        for (int i = 0; i < seconds * 60; i++) Frame(stage);
    }

    static void Main(string[] arguments)
    {
        string world = arguments[0];
        ulong seed = ulong.Parse(arguments[1]);
        double heat = 20;

        var game = new Game().Value("heat", cue => heat);
        using (var library = Library.FromFiles(world))
        using (var stage = new Stage(library, seed, game))
        {
            stage.Send(Command.PlayCutscene("toll").Cast("guard", "bea").Cast("traveller", "ada"));
            Run(stage, 10);

            stage.Send(Command.Avatar("ada"));
            stage.Send(Command.FollowInput("ada", new Point(-1, 0, 0)).Gait(Gait.Run));
            Run(stage, 2);

            heat = 30;
            Choice choice = stage.Menu(stage.Find("bea"))[0];
            Console.WriteLine($"The player picks: {choice.Label}");
            stage.Send(Command.Avatar("bea"));
            stage.Send(Command.Choose("bea", choice));
            Run(stage, 10);

            stage.GetPoses(poses);
            foreach (ObjectPose pose in poses)
            {
                Console.WriteLine($"{stage.NameOf(pose.Id)} is at x = {(int)(pose.At.X * 100.0)} cm [{pose.Clip}]");
            }
            Console.WriteLine(stage.Hash().ToString("x16"));
        }
    }
}
