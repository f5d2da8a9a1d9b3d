// Written from the declarations in src/message by `cargo test --test it write_the_typescript -- --ignored`.
import type { Explanation } from "./explanations.js";
import type { Point, Sent, Stamped, Target, Value } from "./values.js";

/** An instruction from the game. */
export type Command =
  | GoToCommand
  | FollowInputCommand
  | PerformCommand
  | ChooseCommand
  | ReleaseCommand
  | AvatarCommand
  | NoAvatarCommand
  | MenuCommand
  | AcceptCommand
  | DeclineCommand
  | PlayCutsceneCommand
  | SkipCutsceneCommand
  | AbortCutsceneCommand
  | PauseCutsceneCommand
  | ResumeCutsceneCommand
  | AnswerCommand
  | ShockCommand
  | HarmCommand
  | EncourageCommand
  | EncourageAtCommand
  | TakeCommand
  | DropCommand
  | SpawnCommand
  | DespawnCommand
  | StreamOutCommand
  | StreamOutWithinCommand
  | StreamInCommand
  | StreamInWithinCommand
  | TeleportCommand
  | SetCommand
  | SetWorldCommand
  | SetAffectionCommand
  | PauseCommand
  | ResumeCommand
  | DoorCommand
  | FocusCommand
  | NoFocusCommand
  | GameBodyCommand
  | ReportPoseCommand
  | ReportArrivedCommand
  | ReportUnreachableCommand
  | ReportStuckCommand
  | ReportMarkerCommand
  | ExplainCommand
  | LastDecisionCommand
  | KeepDecisionsCommand
  | PathCommand
  | SetClockCommand
  | SkipTimeCommand
  | SetTowardCommand
  | DeedCommand
  | LearnCommand
  | ForgetCommand;

/** A report from the world. */
export type DramaEvent =
  | SpawnEvent
  | DespawnEvent
  | GoalEvent
  | GoalEndEvent
  | RepeatEvent
  | CancelledEvent
  | ClaimEvent
  | ReleaseEvent
  | CarryEvent
  | PlayEvent
  | SayEvent
  | NarrationEvent
  | SignalEvent
  | AwaitEvent
  | WarpEvent
  | GazeEvent
  | BlinkEvent
  | ShiftEvent
  | ShockEvent
  | HarmEvent
  | ActEvent
  | AffectionEvent
  | FriendshipEvent
  | BreakUpEvent
  | FeudEvent
  | InvitationEvent
  | AvatarEvent
  | MenuEvent
  | CutsceneEvent
  | CutsceneEndEvent
  | RejectedEvent
  | WarningEvent
  | ExplanationEvent
  | DoorEvent
  | PathEvent
  | QueueEvent
  | GoalSuspendEvent
  | GoalResumeEvent
  | TimeSkippedEvent
  | DeedEvent
  | LearnEvent;

export type GoToCommand = Sent & {
  /** Overrides the actor's Goal with a walk to a point, or after an object. It ends on arrival. */
  cmd: "go_to";
  actor: string;
  to: Target;
  /** For overrides, `choose` and `play_cutscene`: an `enter` or `leave` that has to finish first takes no time. Its effects still happen. */
  at_once?: boolean | null;
  /** For overrides and `choose`: the gait of walks that have no pace of their own. */
  gait?: "walk" | "run" | null;
  /** For `go_to`, `spawn` and `teleport`: the direction to end up facing. */
  facing?: Point | null;
};

export type FollowInputCommand = Sent & {
  /** Overrides the actor's Goal with a stick, until `Command::release`. Sent again, it steers the same Goal. The direction's length, up to 1, scales the speed. */
  cmd: "follow_input";
  actor: string;
  direction: Point;
  /** For overrides, `choose` and `play_cutscene`: an `enter` or `leave` that has to finish first takes no time. Its effects still happen. */
  at_once?: boolean | null;
  /** For overrides and `choose`: the gait of walks that have no pace of their own. */
  gait?: "walk" | "run" | null;
};

export type PerformCommand = Sent & {
  /** Overrides the actor's Goal with any behaviour, whatever its Conditions say. */
  cmd: "perform";
  actor: string;
  behaviour: string;
  /** For overrides, `choose` and `play_cutscene`: an `enter` or `leave` that has to finish first takes no time. Its effects still happen. */
  at_once?: boolean | null;
  /** For overrides and `choose`: the gait of walks that have no pace of their own. */
  gait?: "walk" | "run" | null;
  /** For `perform` and `choose`: the behaviour's object. */
  object?: string | null;
  /** For `perform`: with `false`, it takes no slot of its object. */
  claim?: boolean | null;
};

export type ChooseCommand = Sent & {
  /** Takes an entry of the actor's menu as its Goal. With no object named, it is the nearest such entry. */
  cmd: "choose";
  actor: string;
  behaviour: string;
  /** For overrides, `choose` and `play_cutscene`: an `enter` or `leave` that has to finish first takes no time. Its effects still happen. */
  at_once?: boolean | null;
  /** For overrides and `choose`: the gait of walks that have no pace of their own. */
  gait?: "walk" | "run" | null;
  /** For `perform` and `choose`: the behaviour's object. */
  object?: string | null;
};

export type ReleaseCommand = Sent & {
  /** Ends the actor's override or choice, if it has one. */
  cmd: "release";
  actor: string;
};

export type AvatarCommand = Sent & {
  /** Gives this actor to a player. That player's former avatar goes back to living by itself. */
  cmd: "avatar";
  actor: string;
  /** For `avatar` and `no_avatar`: whose avatar it is. The default is player 0. */
  player?: number | null;
  /** For `avatar`: it acts by itself after this many seconds with no input, until the next input. */
  autopilot?: number | null;
};

export type NoAvatarCommand = Sent & {
  /** Leaves a player with no avatar. */
  cmd: "no_avatar";
  /** For `avatar` and `no_avatar`: whose avatar it is. The default is player 0. */
  player?: number | null;
};

export type MenuCommand = Sent & {
  /** Asks for the actor's menu as an Event. `Stage::menu` gives it directly. */
  cmd: "menu";
  actor: string;
};

export type AcceptCommand = Sent & {
  /** Accepts the invitation that this avatar has been given. */
  cmd: "accept";
  actor: string;
};

export type DeclineCommand = Sent & {
  /** Declines the invitation that this avatar has been given. */
  cmd: "decline";
  actor: string;
};

export type PlayCutsceneCommand = Sent & {
  /** Starts a cut-scene. It is rejected if any of its cast is in one already. */
  cmd: "play_cutscene";
  cutscene: string;
  /** For overrides, `choose` and `play_cutscene`: an `enter` or `leave` that has to finish first takes no time. Its effects still happen. */
  at_once?: boolean | null;
  /** For `play_cutscene`: the object or the point that plays a role. A role that is not given is taken from the cut-scene's own `cast`, or else is the object of that name. */
  cast?: Record<string, Target> | null;
};

export type SkipCutsceneCommand = Sent & {
  /** Ends a cut-scene now, with all its remaining effects, and everyone on their last mark. */
  cmd: "skip_cutscene";
} & ({ cutscene: string } | { performance: number });

export type AbortCutsceneCommand = Sent & {
  /** Ends a cut-scene now, without its remaining effects. */
  cmd: "abort_cutscene";
} & ({ cutscene: string } | { performance: number });

export type PauseCutsceneCommand = Sent & {
  /** Freezes a cut-scene's cast and its clock. */
  cmd: "pause_cutscene";
} & ({ cutscene: string } | { performance: number });

export type ResumeCutsceneCommand = Sent & {
  /** Lets a paused cut-scene go on. */
  cmd: "resume_cutscene";
} & ({ cutscene: string } | { performance: number });

export type AnswerCommand = Sent & {
  /** Ends every `await` step that waits for `name`. Later steps read the value as `answer()`. */
  cmd: "answer";
  name: string;
  value?: Value | null;
  /** For `shock`, `answer`, `encourage` and `encourage_at`: the one actor that it is for. */
  to?: string | null;
};

export type ShockCommand = Sent & {
  /** Raises a Shock from an object or at a point. */
  cmd: "shock";
  shock: string;
  source: Target;
  /** For `shock`, `answer`, `encourage` and `encourage_at`: the one actor that it is for. */
  to?: string | null;
  /** For `shock`: a value that its reactions read as `heard(KEY)`. A text is a plain text. */
  data?: Record<string, Value> | null;
};

export type HarmCommand = Sent & {
  /** Tells witnesses that harm, from 0 to 1, has come to someone. */
  cmd: "harm";
  victim: string;
  amount: number;
  /** For `harm` and `forget`: who did it. */
  by?: string | null;
};

export type EncourageCommand = Sent & {
  /** Adds weight to a behaviour for every actor, for a while. Their kind's `encouragement` says how much. */
  cmd: "encourage";
  behaviour: string;
  /** For `shock`, `answer`, `encourage` and `encourage_at`: the one actor that it is for. */
  to?: string | null;
};

export type EncourageAtCommand = Sent & {
  /** Encourages what can be done with the object at a tapped point, or with the point itself. */
  cmd: "encourage_at";
  at: Point;
  /** For `shock`, `answer`, `encourage` and `encourage_at`: the one actor that it is for. */
  to?: string | null;
};

export type TakeCommand = Sent & {
  /** Puts a prop in an actor's hand, from wherever it is. */
  cmd: "take";
  actor: string;
  object: string;
};

export type DropCommand = Sent & {
  /** Makes an actor put down what it carries, if anything. */
  cmd: "drop";
  actor: string;
};

export type SpawnCommand = Sent & {
  /** Adds an actor or a prop. */
  cmd: "spawn";
  name: string;
  kind: string;
  at: Point;
  /** For `go_to`, `spawn` and `teleport`: the direction to end up facing. */
  facing?: Point | null;
  /** For `spawn`: its size as a multiple of its kind's, from 0.001 to 1000. */
  scale?: number | null;
};

export type DespawnCommand = Sent & {
  /** Removes an actor or a prop. */
  cmd: "despawn";
  name: string;
};

export type StreamOutCommand = Sent & {
  /** Takes an object off the Stage as `Command::despawn` does, with what it carries, but keeps its id, its name, its drives, its feelings and those about it. */
  cmd: "stream_out";
  name: string;
};

export type StreamOutWithinCommand = Sent & {
  /** Streams out every object that stands in a box. */
  cmd: "stream_out_within";
  min: Point;
  max: Point;
};

export type StreamInCommand = Sent & {
  /** Puts an object back where it was streamed out. No time has passed for it. */
  cmd: "stream_in";
  name: string;
};

export type StreamInWithinCommand = Sent & {
  /** Streams in every object that was streamed out in a box. */
  cmd: "stream_in_within";
  min: Point;
  max: Point;
};

export type TeleportCommand = Sent & {
  /** Moves an object. An actor keeps its Goal, and finds a new path. */
  cmd: "teleport";
  name: string;
  to: Point;
  /** For `go_to`, `spawn` and `teleport`: the direction to end up facing. */
  facing?: Point | null;
};

export type SetCommand = Sent & {
  /** Sets an object's drive or trait. A drive is clamped to its range. */
  cmd: "set";
  object: string;
  var: string;
  value: Value;
};

export type SetWorldCommand = Sent & {
  /** Sets one of the scene's `vars`, named without `world.`. */
  cmd: "set_world";
  var: string;
  value: Value;
};

export type SetAffectionCommand = Sent & {
  /** Sets what an actor feels for an object, from -1 to 1. */
  cmd: "set_affection";
  actor: string;
  toward: string;
  value: number;
};

export type PauseCommand = Sent & {
  /** Stops one actor's time: its Goal, body, drives and reflexes. It hears no Shock, and orders wait. */
  cmd: "pause";
  actor: string;
};

export type ResumeCommand = Sent & {
  /** Lets a paused actor go on from where it was. */
  cmd: "resume";
  actor: string;
};

export type DoorCommand = Sent & {
  /** Opens or closes one of the scene's doors. */
  cmd: "door";
  door: string;
  open: boolean;
};

export type FocusCommand = Sent & {
  /** Names the points of interest: places, or objects to follow. Actors farther than `within` metres from all avoid nobody, turn at once and have no reflexes, while their lives go on. An avatar or a cut-scene's cast is never far. */
  cmd: "focus";
  points: readonly Target[];
  within: number;
};

export type NoFocusCommand = Sent & {
  /** Gives every actor its full detail again. */
  cmd: "no_focus";
};

export type GameBodyCommand = Sent & {
  /** Says whether the game moves this actor. While it does, it reads `Actor::steering` and sends `Command::report_pose`. */
  cmd: "game_body";
  actor: string;
  on?: boolean | null;
};

export type ReportPoseCommand = Sent & {
  /** Says where the game's own body now is. */
  cmd: "report_pose";
  actor: string;
  at: Point;
  facing: Point;
};

export type ReportArrivedCommand = Sent & {
  /** Ends the walk of the game's own body as arrived, wherever it is. */
  cmd: "report_arrived";
  actor: string;
};

export type ReportUnreachableCommand = Sent & {
  /** Ends the walk of the game's own body: there is no way there. */
  cmd: "report_unreachable";
  actor: string;
};

export type ReportStuckCommand = Sent & {
  /** Ends the walk of the game's own body: something is in the way. */
  cmd: "report_stuck";
  actor: string;
};

export type ReportMarkerCommand = Sent & {
  /** Says that a clip has passed a marker; its end is the marker `end`. A marker that no step waits for is ignored, so a game can report them all. */
  cmd: "report_marker";
  actor: string;
  clip: string;
  marker: string;
};

export type ExplainCommand = Sent & {
  /** Asks for `Stage::explain` as an Event, at the end of the tick. */
  cmd: "explain";
  actor: string;
};

export type LastDecisionCommand = Sent & {
  /** Asks for `Stage::last_decision` as an Event, at the end of the tick. */
  cmd: "last_decision";
  actor: string;
};

export type KeepDecisionsCommand = Sent & {
  /** Starts or stops keeping every actor's last decision. That makes deciding slower, and changes no story. */
  cmd: "keep_decisions";
  on?: boolean | null;
};

export type PathCommand = Sent & {
  /** Asks for `Stage::path` as an Event, at the end of the tick. */
  cmd: "path";
  actor: string;
  to: Target;
};

export type SetClockCommand = Sent & {
  /** Makes one of the scene's clocks show this hour from now on. No time passes. */
  cmd: "set_clock";
  clock: string;
  to: number;
};

export type SkipTimeCommand = Sent & {
  /** Lets the whole story go on unseen, within this tick, for at most a week. `Stage::time` does not count it. */
  cmd: "skip_time";
  seconds: number;
};

export type SetTowardCommand = Sent & {
  /** Sets one of the values that an actor keeps for another object, from its kind's `toward`. */
  cmd: "set_toward";
  actor: string;
  toward: string;
  var: string;
  value: Value;
};

export type DeedCommand = Sent & {
  /** Reports that a deed has been done. The doer and the witnesses remember it. */
  cmd: "deed";
  deed: string;
  doer: string;
  /** For `deed` and `learn`: whom or what it was done to. */
  target?: string | null;
};

export type LearnCommand = Sent & {
  /** Makes an actor know of a deed, whether or not it happened, as if it were done now. The Commands of one tick that name the same deed, doer and target mean one and the same deed. */
  cmd: "learn";
  actor: string;
  deed: string;
  doer: string;
  /** For `deed` and `learn`: whom or what it was done to. */
  target?: string | null;
  /** For `learn`: who told of it. Without this, the actor believes that it saw it. */
  told_by?: string | null;
};

export type ForgetCommand = Sent & {
  /** Makes an actor forget all such deeds. Its feelings stay as they are. */
  cmd: "forget";
  actor: string;
  deed: string;
  /** For `harm` and `forget`: who did it. */
  by?: string | null;
};

export type SpawnEvent = Stamped & {
  /** An actor or a prop has appeared. */
  event: "spawn";
  /** Its name. */
  name: string;
  /** Its kind. */
  kind: string;
  /** Where. */
  at: Point;
};

export type DespawnEvent = Stamped & {
  /** An actor or a prop is gone. */
  event: "despawn";
  /** Its name. */
  name: string;
};

export type GoalEvent = Stamped & {
  /** An actor has begun a Goal. */
  event: "goal";
  /** Who. */
  actor: string;
  /** Or `go_to`, `follow_input`, or a cut-scene's name. */
  behaviour: string;
  /** What it is about. */
  object: string | null;
  /** Where it came from. */
  source: Source;
  /** Its layer. The main Goal has none. */
  layer?: string;
};

export type GoalEndEvent = Stamped & {
  /** A Goal is over, its `leave` included. There is exactly one for each `Goal`. */
  event: "goal_end";
  /** Who. */
  actor: string;
  /** As when it began. */
  behaviour: string;
  /** How. */
  outcome: Outcome;
  /** Why, unless it is done. */
  reason?: Reason;
  /** Its layer. The main Goal has none. */
  layer?: string;
  /** If it ends under another Goal, which goes on: its place among those put aside, from 0 for the lowest. */
  aside?: number;
};

export type RepeatEvent = Stamped & {
  /** A Goal has won again, and its `stay` starts over. */
  event: "repeat";
  /** Who. */
  actor: string;
  /** As when it began. */
  behaviour: string;
};

export type CancelledEvent = Stamped & {
  /** An order that was waiting for the actor to get up will never start. */
  event: "cancelled";
  /** Who. */
  actor: string;
  /** What was ordered. */
  behaviour: string;
  /** Why. */
  reason: Reason;
};

export type ClaimEvent = Stamped & {
  /** An actor has reserved a slot. */
  event: "claim";
  /** Who. */
  actor: string;
  /** Whose slot. */
  object: string;
  /** From 0. */
  slot: number;
};

export type ReleaseEvent = Stamped & {
  /** A slot is free again. */
  event: "release";
  /** Who. */
  actor: string;
  /** Whose slot. */
  object: string;
  /** From 0. */
  slot: number;
};

export type CarryEvent = Stamped & {
  /** A prop has been picked up, handed over or put down. */
  event: "carry";
  /** The prop. */
  object: string;
  /** Who has it now. */
  by: string | null;
};

export type PlayEvent = Stamped & {
  /** An animation should start. */
  event: "play";
  /** Who. */
  actor: string;
  /** Which. */
  clip: string;
  /** The sound that the clip names. */
  sound: string | null;
  /** The layer whose Goal plays it, over the main clip. */
  layer?: string;
};

export type SayEvent = Stamped & {
  /** A line is spoken. */
  event: "say";
  /** Who. */
  actor: string;
  /** With its braces filled in. */
  text: string;
  /** Its id, for translation. */
  line: string | null;
  /** Who is addressed. */
  to: string | null;
  /** How long it lasts. */
  for: number;
  /** What was filled in, each under what is written between its braces. */
  values: Record<string, Value>;
};

export type NarrationEvent = Stamped & {
  /** A `narrate` step tells a player what its avatar sees. */
  event: "narration";
  /** Whose step. */
  actor: string;
  /** Who is told. */
  player: number;
  /** With its braces filled in. */
  text: string;
};

export type SignalEvent = Stamped & {
  /** An `emit` step speaks to the game. */
  event: "signal";
  /** Who. */
  actor: string;
  /** Which signal. */
  name: string;
  /** Its `data`, in the order written. */
  data: Record<string, Value>;
  /** Whether its moment was skipped, so that a sound or a camera move can be left out. */
  skipped: boolean;
};

export type AwaitEvent = Stamped & {
  /** A step waits for `Command::answer`. */
  event: "await";
  /** Who. */
  actor: string;
  /** What to answer. */
  name: string;
  /** Its `data`, in the order written. */
  data: Record<string, Value>;
  /** The answers on offer. With none, any answer is accepted. */
  options: AnswerOption[];
};

export type WarpEvent = Stamped & {
  /** An actor was put on its mark without walking there. */
  event: "warp";
  /** Who. */
  actor: string;
  /** The mark. */
  to: Point;
  /** Why it could not walk; none if time was skipped. */
  reason?: Reason;
};

export type GazeEvent = Stamped & {
  /** An actor looks at something else. */
  event: "gaze";
  /** Who. */
  actor: string;
  /** None for ahead, away or at a place. */
  at: string | null;
};

export type BlinkEvent = Stamped & {
  /** An actor blinks. */
  event: "blink";
  /** Who. */
  actor: string;
};

export type ShiftEvent = Stamped & {
  /** A standing actor shifts to another idle pose. */
  event: "shift";
  /** Who. */
  actor: string;
  /** From 0, below its kind's `idle_poses`. */
  idle_pose: number;
};

export type ShockEvent = Stamped & {
  /** A Shock is heard. */
  event: "shock";
  /** Which. */
  shock: string;
  /** What it comes from. */
  source: string | null;
  /** Where. */
  at: Point;
  /** The one actor that it is aimed at. */
  to: string | null;
  /** Its `data`, in the order written. */
  data: Record<string, Value>;
};

export type HarmEvent = Stamped & {
  /** Harm has come to someone. */
  event: "harm";
  /** To whom. */
  victim: string;
  /** Who did it. */
  by: string | null;
  /** From 0 to 1. */
  amount: number;
};

export type ActEvent = Stamped & {
  /** An act with an Intimacy has begun. Each actor in it gets one. */
  event: "act";
  /** Who. */
  actor: string;
  /** The act. */
  behaviour: string;
  /** Whom it was with. */
  other: string;
  /** Whether this actor did it, or had it done to it. */
  initiated: boolean;
  /** What its face should show. */
  feeling: Feeling;
};

export type AffectionEvent = Stamped & {
  /** An Affection has changed, other than by erosion. */
  event: "affection";
  /** Who. */
  actor: string;
  /** For what. */
  toward: string;
  /** The new value, from -1 to 1. */
  value: number;
};

export type FriendshipEvent = Stamped & {
  /** An actor has come to count another as a friend. */
  event: "friendship";
  /** Who. */
  actor: string;
  /** The friend. */
  toward: string;
};

export type BreakUpEvent = Stamped & {
  /** An actor no longer counts another as a friend. */
  event: "break_up";
  /** Who. */
  actor: string;
  /** The former friend. */
  toward: string;
};

export type FeudEvent = Stamped & {
  /** An actor has come to count another as a foe. */
  event: "feud";
  /** Who. */
  actor: string;
  /** The foe. */
  toward: string;
};

export type InvitationEvent = Stamped & {
  /** An avatar is invited to an act for two, and its player should accept or decline. */
  event: "invitation";
  /** The avatar. */
  actor: string;
  /** Who asks. */
  from: string;
  /** The act. */
  behaviour: string;
  /** How long the invitation stands at most. */
  for: number;
};

export type AvatarEvent = Stamped & {
  /** A player's avatar has changed. */
  event: "avatar";
  /** Whose. */
  player: number;
  /** The new one. */
  actor: string | null;
};

export type MenuEvent = Stamped & {
  /** The answer to `Command::menu`. */
  event: "menu";
  /** Who. */
  actor: string;
  /** What it can do now. */
  options: Choice[];
};

export type CutsceneEvent = Stamped & {
  /** A cut-scene has begun. */
  event: "cutscene";
  /** Which. */
  cutscene: string;
  /** This playing of it. */
  performance: number;
  /** Each role that an object plays. */
  cast: Record<string, string>;
};

export type CutsceneEndEvent = Stamped & {
  /** A cut-scene is over, and its cast is free. */
  event: "cutscene_end";
  /** Which. */
  cutscene: string;
  /** This playing of it. */
  performance: number;
  /** How. */
  outcome: CutsceneOutcome;
};

export type RejectedEvent = Stamped & {
  /** A Command could not be carried out, and has changed nothing. */
  event: "rejected";
} & { error: ErrorKind; reason: string };

export type WarningEvent = Stamped & {
  /** A step could not do its work, and the story has gone on. It points to a mistake in the world's files. */
  event: "warning";
  /** Whose step. */
  actor: string | null;
  /** What went wrong, and in which behaviour. */
  message: string;
};

export type ExplanationEvent = Stamped & {
  /** The answer to `Command::explain` or `Command::last_decision`. */
  event: "explanation";
  /** Who. */
  actor: string;
} & Explanation;

export type DoorEvent = Stamped & {
  /** A door has opened or closed. */
  event: "door";
  /** Its name. */
  door: string;
  /** Whether it is open now. */
  open: boolean;
};

export type PathEvent = Stamped & {
  /** The answer to `Command::path`. */
  event: "path";
  /** Who. */
  actor: string;
  /** The corners of its way, from where it stands. There are none if it has no way. */
  points: Point[];
  /** The metres along them, whatever those cost. */
  length: number | null;
  /** Why there is no way. */
  reason: Reason | null;
};

export type QueueEvent = Stamped & {
  /** An actor has joined an object's `queue`, or has moved up in it. */
  event: "queue";
  /** Who. */
  actor: string;
  /** Whose line. */
  object: string;
  /** How many are ahead of it. */
  place: number;
};

export type GoalSuspendEvent = Stamped & {
  /** A Goal is put aside for one that `suspends`. */
  event: "goal_suspend";
  /** Who. */
  actor: string;
  /** As when it began. */
  behaviour: string;
};

export type GoalResumeEvent = Stamped & {
  /** A Goal that was put aside goes on. */
  event: "goal_resume";
  /** Who. */
  actor: string;
  /** As when it began. */
  behaviour: string;
};

export type TimeSkippedEvent = Stamped & {
  /** `Command::skip_time` is over. The clips and questions that are under way follow. */
  event: "time_skipped";
  /** How long it was. */
  seconds: number;
};

export type DeedEvent = Stamped & {
  /** A deed is done. A `Learn` follows for each actor who knows of it. */
  event: "deed";
  /** Its name. */
  deed: string;
  /** Deeds count from 1. */
  number: number;
  /** Who did it. */
  doer: string;
  /** Whom or what it was done to. */
  target: string | null;
  /** Its `tell`, filled in. */
  text: string;
};

export type LearnEvent = Stamped & {
  /** An actor has come to know of a deed. */
  event: "learn";
  /** Who. */
  actor: string;
  /** The deed's name. */
  deed: string;
  /** Which doing of it. */
  number: number;
  /** Who told of it. There is none if the actor did it or saw it. */
  from: string | null;
  /** Its `tell`, filled in. */
  text: string;
};

export type AnswerOption = {
  /** What to send with `Command::answer`. */
  value: Value;
  /** What to show, with its braces filled in. */
  text: string | null;
  /** Its id, for translation. */
  line: string | null;
  /** What was filled in, each under what is written between its braces. */
  values: Record<string, Value>;
};

export type Choice = {
  /** What the actor would do. */
  behaviour: string;
  /** With what; a Task has no object. */
  object: string | null;
  /** What to call it on screen. */
  label: string;
  /** The name of its picture. */
  icon: string | null;
};

export type CutsceneOutcome =
  | "done"
  | "skipped"
  | "failed"
  | "aborted";

export type ErrorKind =
  | "unknown"
  | "stale"
  | "not_an_actor"
  | "name_in_use"
  | "invalid"
  | "in_cutscene"
  | "not_now"
  | "limit"
  | "damaged"
  | "incompatible"
  | "forbidden"
  | "io"
  | "disconnected";

export type Feeling =
  | "pleased"
  | "saddened"
  | "unmoved";

export type Outcome =
  | "done"
  | "interrupted"
  | "failed";

export type Reason =
  | "replaced"
  | "released"
  | "urgency"
  | "invited"
  | "avatar"
  | "condition"
  | "vanished"
  | "taken"
  | "encouraged"
  | "despawned"
  | "unreachable"
  | "stuck"
  | "occupied"
  | "evicted"
  | "refused"
  | "partner_left"
  | "too_few"
  | "cutscene_ended"
  | "changed"
  | "game"
  | "moved"
  | "blocked";

export type Source =
  | "object"
  | "task"
  | "shock"
  | "invitation"
  | "override"
  | "choice"
  | "cutscene";
