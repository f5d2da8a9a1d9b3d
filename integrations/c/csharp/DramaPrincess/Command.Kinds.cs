// Generated from the Rust source by `integrations/c/test.sh --generate`.

namespace DramaPrincess
{
    public sealed partial class Command
    {
        /// <inheritdoc cref="CommandKind.GoTo"/>
        public static Command GoTo(Who actor, Target to) =>
            new Command(CommandKind.GoTo).With(Field.Actor, actor.Value).With(Field.To, to.Value);

        /// <inheritdoc cref="CommandKind.FollowInput"/>
        public static Command FollowInput(Who actor, Point direction) =>
            new Command(CommandKind.FollowInput).With(Field.Actor, actor.Value).With(Field.Direction, direction);

        /// <inheritdoc cref="CommandKind.Perform"/>
        public static Command Perform(Who actor, string behaviour) =>
            new Command(CommandKind.Perform).With(Field.Actor, actor.Value).With(Field.Behaviour, behaviour);

        /// <inheritdoc cref="CommandKind.Choose"/>
        public static Command Choose(Who actor, string behaviour) =>
            new Command(CommandKind.Choose).With(Field.Actor, actor.Value).With(Field.Behaviour, behaviour);

        /// <inheritdoc cref="CommandKind.Release"/>
        public static Command Release(Who actor) =>
            new Command(CommandKind.Release).With(Field.Actor, actor.Value);

        /// <inheritdoc cref="CommandKind.Avatar"/>
        public static Command Avatar(Who actor) =>
            new Command(CommandKind.Avatar).With(Field.Actor, actor.Value);

        /// <inheritdoc cref="CommandKind.NoAvatar"/>
        public static Command NoAvatar() =>
            new Command(CommandKind.NoAvatar);

        /// <inheritdoc cref="CommandKind.Menu"/>
        public static Command Menu(Who actor) =>
            new Command(CommandKind.Menu).With(Field.Actor, actor.Value);

        /// <inheritdoc cref="CommandKind.Accept"/>
        public static Command Accept(Who actor) =>
            new Command(CommandKind.Accept).With(Field.Actor, actor.Value);

        /// <inheritdoc cref="CommandKind.Decline"/>
        public static Command Decline(Who actor) =>
            new Command(CommandKind.Decline).With(Field.Actor, actor.Value);

        /// <inheritdoc cref="CommandKind.PlayCutscene"/>
        public static Command PlayCutscene(string cutscene) =>
            new Command(CommandKind.PlayCutscene).With(Field.Cutscene, cutscene);

        /// <inheritdoc cref="CommandKind.SkipCutscene"/>
        public static Command SkipCutscene(string cutscene) =>
            new Command(CommandKind.SkipCutscene).With(Field.Cutscene, cutscene);

        /// <inheritdoc cref="CommandKind.SkipCutscene"/>
        public static Command SkipCutscene(ulong performance) =>
            new Command(CommandKind.SkipCutscene).With(Field.Performance, Value.FromInteger(performance));

        /// <inheritdoc cref="CommandKind.AbortCutscene"/>
        public static Command AbortCutscene(string cutscene) =>
            new Command(CommandKind.AbortCutscene).With(Field.Cutscene, cutscene);

        /// <inheritdoc cref="CommandKind.AbortCutscene"/>
        public static Command AbortCutscene(ulong performance) =>
            new Command(CommandKind.AbortCutscene).With(Field.Performance, Value.FromInteger(performance));

        /// <inheritdoc cref="CommandKind.PauseCutscene"/>
        public static Command PauseCutscene(string cutscene) =>
            new Command(CommandKind.PauseCutscene).With(Field.Cutscene, cutscene);

        /// <inheritdoc cref="CommandKind.PauseCutscene"/>
        public static Command PauseCutscene(ulong performance) =>
            new Command(CommandKind.PauseCutscene).With(Field.Performance, Value.FromInteger(performance));

        /// <inheritdoc cref="CommandKind.ResumeCutscene"/>
        public static Command ResumeCutscene(string cutscene) =>
            new Command(CommandKind.ResumeCutscene).With(Field.Cutscene, cutscene);

        /// <inheritdoc cref="CommandKind.ResumeCutscene"/>
        public static Command ResumeCutscene(ulong performance) =>
            new Command(CommandKind.ResumeCutscene).With(Field.Performance, Value.FromInteger(performance));

        /// <inheritdoc cref="CommandKind.Answer"/>
        public static Command Answer(string name, Value value) =>
            new Command(CommandKind.Answer).With(Field.Name, name).With(Field.Value, value);

        /// <inheritdoc cref="CommandKind.Shock"/>
        public static Command Shock(string shock, Target source) =>
            new Command(CommandKind.Shock).With(Field.Shock, shock).With(Field.Source, source.Value);

        /// <inheritdoc cref="CommandKind.Harm"/>
        public static Command Harm(Who victim, float amount) =>
            new Command(CommandKind.Harm).With(Field.Victim, victim.Value).With(Field.Amount, amount);

        /// <inheritdoc cref="CommandKind.Encourage"/>
        public static Command Encourage(string behaviour) =>
            new Command(CommandKind.Encourage).With(Field.Behaviour, behaviour);

        /// <inheritdoc cref="CommandKind.EncourageAt"/>
        public static Command EncourageAt(Point at) =>
            new Command(CommandKind.EncourageAt).With(Field.At, at);

        /// <inheritdoc cref="CommandKind.Take"/>
        public static Command Take(Who actor, Who thing) =>
            new Command(CommandKind.Take).With(Field.Actor, actor.Value).With(Field.Object, thing.Value);

        /// <inheritdoc cref="CommandKind.Drop"/>
        public static Command Drop(Who actor) =>
            new Command(CommandKind.Drop).With(Field.Actor, actor.Value);

        /// <inheritdoc cref="CommandKind.Spawn"/>
        public static Command Spawn(string name, string kind, Point at) =>
            new Command(CommandKind.Spawn).With(Field.Name, name).With(Field.Kind, kind).With(Field.At, at);

        /// <inheritdoc cref="CommandKind.Despawn"/>
        public static Command Despawn(Who thing) =>
            new Command(CommandKind.Despawn).With(Field.Object, thing.Value);

        /// <inheritdoc cref="CommandKind.StreamOut"/>
        public static Command StreamOut(Who thing) =>
            new Command(CommandKind.StreamOut).With(Field.Object, thing.Value);

        /// <inheritdoc cref="CommandKind.StreamOutWithin"/>
        public static Command StreamOutWithin(Point min, Point max) =>
            new Command(CommandKind.StreamOutWithin).With(Field.Min, min).With(Field.Max, max);

        /// <inheritdoc cref="CommandKind.StreamIn"/>
        public static Command StreamIn(Who thing) =>
            new Command(CommandKind.StreamIn).With(Field.Object, thing.Value);

        /// <inheritdoc cref="CommandKind.StreamInWithin"/>
        public static Command StreamInWithin(Point min, Point max) =>
            new Command(CommandKind.StreamInWithin).With(Field.Min, min).With(Field.Max, max);

        /// <inheritdoc cref="CommandKind.Teleport"/>
        public static Command Teleport(Who thing, Point to) =>
            new Command(CommandKind.Teleport).With(Field.Object, thing.Value).With(Field.To, to);

        /// <inheritdoc cref="CommandKind.Set"/>
        public static Command Set(Who thing, string variable, Value value) =>
            new Command(CommandKind.Set).With(Field.Object, thing.Value).With(Field.Var, variable).With(Field.Value, value);

        /// <inheritdoc cref="CommandKind.SetWorld"/>
        public static Command SetWorld(string variable, Value value) =>
            new Command(CommandKind.SetWorld).With(Field.Var, variable).With(Field.Value, value);

        /// <inheritdoc cref="CommandKind.SetAffection"/>
        public static Command SetAffection(Who actor, Who toward, float value) =>
            new Command(CommandKind.SetAffection).With(Field.Actor, actor.Value).With(Field.Toward, toward.Value).With(Field.Value, value);

        /// <inheritdoc cref="CommandKind.Pause"/>
        public static Command Pause(Who actor) =>
            new Command(CommandKind.Pause).With(Field.Actor, actor.Value);

        /// <inheritdoc cref="CommandKind.Resume"/>
        public static Command Resume(Who actor) =>
            new Command(CommandKind.Resume).With(Field.Actor, actor.Value);

        /// <inheritdoc cref="CommandKind.Door"/>
        public static Command Door(string door, bool open) =>
            new Command(CommandKind.Door).With(Field.Door, door).With(Field.Open, open);

        /// <inheritdoc cref="CommandKind.Focus"/>
        public static Command Focus(Target[] points, float within) =>
            new Command(CommandKind.Focus).With(Field.Points, Value.List(System.Array.ConvertAll(points, it => it.Value))).With(Field.Within, within);

        /// <inheritdoc cref="CommandKind.NoFocus"/>
        public static Command NoFocus() =>
            new Command(CommandKind.NoFocus);

        /// <inheritdoc cref="CommandKind.GameBody"/>
        public static Command GameBody(Who actor, bool on) =>
            new Command(CommandKind.GameBody).With(Field.Actor, actor.Value).With(Field.On, on);

        /// <inheritdoc cref="CommandKind.ReportPose"/>
        public static Command ReportPose(Who actor, Point at, Point facing) =>
            new Command(CommandKind.ReportPose).With(Field.Actor, actor.Value).With(Field.At, at).With(Field.Facing, facing);

        /// <inheritdoc cref="CommandKind.ReportArrived"/>
        public static Command ReportArrived(Who actor) =>
            new Command(CommandKind.ReportArrived).With(Field.Actor, actor.Value);

        /// <inheritdoc cref="CommandKind.ReportUnreachable"/>
        public static Command ReportUnreachable(Who actor) =>
            new Command(CommandKind.ReportUnreachable).With(Field.Actor, actor.Value);

        /// <inheritdoc cref="CommandKind.ReportStuck"/>
        public static Command ReportStuck(Who actor) =>
            new Command(CommandKind.ReportStuck).With(Field.Actor, actor.Value);

        /// <inheritdoc cref="CommandKind.ReportMarker"/>
        public static Command ReportMarker(Who actor, string clip, string marker) =>
            new Command(CommandKind.ReportMarker).With(Field.Actor, actor.Value).With(Field.Clip, clip).With(Field.Marker, marker);

        /// <inheritdoc cref="CommandKind.Explain"/>
        public static Command Explain(Who actor) =>
            new Command(CommandKind.Explain).With(Field.Actor, actor.Value);

        /// <inheritdoc cref="CommandKind.LastDecision"/>
        public static Command LastDecision(Who actor) =>
            new Command(CommandKind.LastDecision).With(Field.Actor, actor.Value);

        /// <inheritdoc cref="CommandKind.KeepDecisions"/>
        public static Command KeepDecisions(bool on) =>
            new Command(CommandKind.KeepDecisions).With(Field.On, on);

        /// <inheritdoc cref="CommandKind.Path"/>
        public static Command Path(Who actor, Target to) =>
            new Command(CommandKind.Path).With(Field.Actor, actor.Value).With(Field.To, to.Value);

        /// <inheritdoc cref="CommandKind.SetClock"/>
        public static Command SetClock(string clock, double to) =>
            new Command(CommandKind.SetClock).With(Field.Clock, clock).With(Field.To, to);

        /// <inheritdoc cref="CommandKind.SkipTime"/>
        public static Command SkipTime(double seconds) =>
            new Command(CommandKind.SkipTime).With(Field.Seconds, seconds);

        /// <inheritdoc cref="CommandKind.SetToward"/>
        public static Command SetToward(Who actor, Who toward, string variable, Value value) =>
            new Command(CommandKind.SetToward).With(Field.Actor, actor.Value).With(Field.Toward, toward.Value).With(Field.Var, variable).With(Field.Value, value);

        /// <inheritdoc cref="CommandKind.Deed"/>
        public static Command Deed(string deed, Who doer) =>
            new Command(CommandKind.Deed).With(Field.Deed, deed).With(Field.Doer, doer.Value);

        /// <inheritdoc cref="CommandKind.Learn"/>
        public static Command Learn(Who actor, string deed, Who doer) =>
            new Command(CommandKind.Learn).With(Field.Actor, actor.Value).With(Field.Deed, deed).With(Field.Doer, doer.Value);

        /// <inheritdoc cref="CommandKind.Forget"/>
        public static Command Forget(Who actor, string deed) =>
            new Command(CommandKind.Forget).With(Field.Actor, actor.Value).With(Field.Deed, deed);

        /// <summary>For `go_to`, `spawn` and `teleport`: the direction to end up facing.</summary>
        public Command Facing(Point direction) => With(Field.Facing, direction);

        /// <summary>For `shock`, `answer`, `encourage` and `encourage_at`: the one actor that it is for.</summary>
        public Command To(Who actor) => With(Field.To, actor.Value);

        /// <summary>For `spawn`: its size as a multiple of its kind's, from 0.001 to 1000.</summary>
        public Command Scale(float times) => With(Field.Scale, times);

        /// <summary>For `harm` and `forget`: who did it.</summary>
        public Command By(Who doer) => With(Field.By, doer.Value);

        /// <summary>For `avatar` and `no_avatar`: whose avatar it is. The default is player 0.</summary>
        public Command Player(uint player) => With(Field.Player, Value.FromInteger(player));

        /// <summary>For `avatar`: it acts by itself after this many seconds with no input, until the next input.</summary>
        public Command Autopilot(double seconds) => With(Field.Autopilot, seconds);

        /// <summary>For `perform`: with `false`, it takes no slot of its object.</summary>
        public Command Claim(bool claim) => With(Field.Claim, claim);
    }
}
