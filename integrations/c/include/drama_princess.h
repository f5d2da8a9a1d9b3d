// Drama Princess for C and C++. The manual is docs/c.md.
// Generated from the Rust source by `integrations/c/test.sh --generate`.
//
// - Texts are UTF-8, and end in a zero byte. Metres and seconds; right-handed, Y up, facing -Z.
// - A function that returns a DramaStatus writes to `out` only on success. A null pointer is an error
//   unless its function allows it; any other pointer must be valid.
// - No number, struct or signature here will change. Later versions add Commands, Events, keys, statuses,
//   flags, words and functions, so ignore those that you do not know.

#ifndef DRAMA_PRINCESS_H
#define DRAMA_PRINCESS_H

#include <stddef.h>
#include <stdint.h>
#include <stdbool.h>

// The result of a call. A failure changes nothing, unless it is `INTERNAL` or comes from the tick of a replay
// or a replica. `drama_error` gives the cause.
enum DramaStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It worked.
  DRAMA_STATUS_OK = 0,
  // A pointer is null.
  DRAMA_STATUS_NULL = 1,
  // A text is not UTF-8.
  DRAMA_STATUS_NOT_UTF8 = 2,
  // The Stage is inside another call: this one comes from its callback, or from a second thread.
  DRAMA_STATUS_BUSY = 3,
  // A bug in the library was caught. If it happened in a Stage, you can only free that Stage.
  DRAMA_STATUS_INTERNAL = 4,
  // The world has mistakes. The message lists each mistake with its file and line.
  DRAMA_STATUS_BAD_WORLD = 5,
  // Nothing has that name.
  DRAMA_STATUS_UNKNOWN = 6,
  // No object on the Stage has that id.
  DRAMA_STATUS_STALE = 7,
  // That object is a prop.
  DRAMA_STATUS_NOT_AN_ACTOR = 8,
  // Another object has that name.
  DRAMA_STATUS_NAME_IN_USE = 9,
  // A value is out of range or of the wrong type, or a field is missing or out of place.
  DRAMA_STATUS_INVALID = 10,
  // The actor is in a cut-scene.
  DRAMA_STATUS_IN_CUTSCENE = 11,
  // The request is valid, but not in the current state.
  DRAMA_STATUS_NOT_NOW = 12,
  // The Stage is full, or another limit is reached.
  DRAMA_STATUS_LIMIT = 13,
  // The data is truncated, corrupt, or of another sort.
  DRAMA_STATUS_DAMAGED = 14,
  // The data was made by a later version, or does not fit this world.
  DRAMA_STATUS_INCOMPATIBLE = 15,
  // Any other cause.
  DRAMA_STATUS_OTHER = 16,
  // A replay or a replica cannot be changed, or a player may not ask for that.
  DRAMA_STATUS_FORBIDDEN = 17,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum DramaStatus DramaStatus;
#else
typedef uint32_t DramaStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What to send, each with the keys of its fields. Any Command may also have an ID.
enum DramaCommand
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // ACTOR, TO, FACING?, AT_ONCE?, GAIT?. Overrides the actor's Goal with a walk to a point, or after an object. It ends on arrival.
  DRAMA_COMMAND_GO_TO = 1,
  // ACTOR, DIRECTION, AT_ONCE?, GAIT?. Overrides the actor's Goal with a stick, until `DRAMA_COMMAND_RELEASE`. Sent again, it steers the same Goal. The direction's length, up to 1, scales the speed.
  DRAMA_COMMAND_FOLLOW_INPUT = 2,
  // ACTOR, BEHAVIOUR, OBJECT?, AT_ONCE?, GAIT?, CLAIM?. Overrides the actor's Goal with any behaviour, whatever its Conditions say.
  DRAMA_COMMAND_PERFORM = 3,
  // ACTOR, BEHAVIOUR, OBJECT?, AT_ONCE?, GAIT?. Takes an entry of the actor's menu as its Goal. With no object named, it is the nearest such entry.
  DRAMA_COMMAND_CHOOSE = 4,
  // ACTOR. Ends the actor's override or choice, if it has one.
  DRAMA_COMMAND_RELEASE = 5,
  // ACTOR, PLAYER?, AUTOPILOT?. Gives this actor to a player. That player's former avatar goes back to living by itself.
  DRAMA_COMMAND_AVATAR = 6,
  // PLAYER?. Leaves a player with no avatar.
  DRAMA_COMMAND_NO_AVATAR = 7,
  // ACTOR. Asks for the actor's menu as an Event. `drama_stage_menu` gives it directly.
  DRAMA_COMMAND_MENU = 8,
  // ACTOR. Accepts the invitation that this avatar has been given.
  DRAMA_COMMAND_ACCEPT = 9,
  // ACTOR. Declines the invitation that this avatar has been given.
  DRAMA_COMMAND_DECLINE = 10,
  // CUTSCENE, CAST?, AT_ONCE?. Starts a cut-scene. It is rejected if any of its cast is in one already.
  DRAMA_COMMAND_PLAY_CUTSCENE = 11,
  // CUTSCENE or PERFORMANCE. Ends a cut-scene now, with all its remaining effects, and everyone on their last mark.
  DRAMA_COMMAND_SKIP_CUTSCENE = 12,
  // CUTSCENE or PERFORMANCE. Ends a cut-scene now, without its remaining effects.
  DRAMA_COMMAND_ABORT_CUTSCENE = 13,
  // CUTSCENE or PERFORMANCE. Freezes a cut-scene's cast and its clock.
  DRAMA_COMMAND_PAUSE_CUTSCENE = 14,
  // CUTSCENE or PERFORMANCE. Lets a paused cut-scene go on.
  DRAMA_COMMAND_RESUME_CUTSCENE = 15,
  // NAME, VALUE?, TO?. Ends every `await` step that waits for `name`. Later steps read the value as `answer()`.
  DRAMA_COMMAND_ANSWER = 16,
  // SHOCK, SOURCE, TO?, DATA?. Raises a Shock from an object or at a point.
  DRAMA_COMMAND_SHOCK = 17,
  // VICTIM, AMOUNT, BY?. Tells witnesses that harm, from 0 to 1, has come to someone.
  DRAMA_COMMAND_HARM = 18,
  // BEHAVIOUR, TO?. Adds weight to a behaviour for every actor, for a while. Their kind's `encouragement` says how much.
  DRAMA_COMMAND_ENCOURAGE = 19,
  // AT, TO?. Encourages what can be done with the object at a tapped point, or with the point itself.
  DRAMA_COMMAND_ENCOURAGE_AT = 20,
  // ACTOR, OBJECT. Puts a prop in an actor's hand, from wherever it is.
  DRAMA_COMMAND_TAKE = 21,
  // ACTOR. Makes an actor put down what it carries, if anything.
  DRAMA_COMMAND_DROP = 22,
  // NAME, KIND, AT, FACING?, SCALE?. Adds an actor or a prop.
  DRAMA_COMMAND_SPAWN = 23,
  // OBJECT. Removes an actor or a prop.
  DRAMA_COMMAND_DESPAWN = 24,
  // OBJECT. Takes an object off the Stage as `DRAMA_COMMAND_DESPAWN` does, with what it carries, but keeps its id, its name, its drives, its feelings and those about it.
  DRAMA_COMMAND_STREAM_OUT = 25,
  // MIN, MAX. Streams out every object that stands in a box.
  DRAMA_COMMAND_STREAM_OUT_WITHIN = 26,
  // OBJECT. Puts an object back where it was streamed out. No time has passed for it.
  DRAMA_COMMAND_STREAM_IN = 27,
  // MIN, MAX. Streams in every object that was streamed out in a box.
  DRAMA_COMMAND_STREAM_IN_WITHIN = 28,
  // OBJECT, TO, FACING?. Moves an object. An actor keeps its Goal, and finds a new path.
  DRAMA_COMMAND_TELEPORT = 29,
  // OBJECT, VAR, VALUE. Sets an object's drive or trait. A drive is clamped to its range.
  DRAMA_COMMAND_SET = 30,
  // VAR, VALUE. Sets one of the scene's `vars`, named without `world.`.
  DRAMA_COMMAND_SET_WORLD = 31,
  // ACTOR, TOWARD, VALUE. Sets what an actor feels for an object, from -1 to 1.
  DRAMA_COMMAND_SET_AFFECTION = 32,
  // ACTOR. Stops one actor's time: its Goal, body, drives and reflexes. It hears no Shock, and orders wait.
  DRAMA_COMMAND_PAUSE = 33,
  // ACTOR. Lets a paused actor go on from where it was.
  DRAMA_COMMAND_RESUME = 34,
  // DOOR, OPEN. Opens or closes one of the scene's doors.
  DRAMA_COMMAND_DOOR = 35,
  // POINTS, WITHIN. Names the points of interest: places, or objects to follow. Actors farther than `within` metres from all avoid nobody, turn at once and have no reflexes, while their lives go on. An avatar or a cut-scene's cast is never far.
  DRAMA_COMMAND_FOCUS = 36,
  // Gives every actor its full detail again.
  DRAMA_COMMAND_NO_FOCUS = 37,
  // ACTOR, ON?. Says whether the game moves this actor. While it does, it reads `drama_stage_steering` and sends `DRAMA_COMMAND_REPORT_POSE`.
  DRAMA_COMMAND_GAME_BODY = 38,
  // ACTOR, AT, FACING. Says where the game's own body now is.
  DRAMA_COMMAND_REPORT_POSE = 39,
  // ACTOR. Ends the walk of the game's own body as arrived, wherever it is.
  DRAMA_COMMAND_REPORT_ARRIVED = 40,
  // ACTOR. Ends the walk of the game's own body: there is no way there.
  DRAMA_COMMAND_REPORT_UNREACHABLE = 41,
  // ACTOR. Ends the walk of the game's own body: something is in the way.
  DRAMA_COMMAND_REPORT_STUCK = 42,
  // ACTOR, CLIP, MARKER. Says that a clip has passed a marker; its end is the marker `end`. A marker that no step waits for is ignored, so a game can report them all.
  DRAMA_COMMAND_REPORT_MARKER = 43,
  // ACTOR. Asks for `drama_stage_explain` as an Event, at the end of the tick.
  DRAMA_COMMAND_EXPLAIN = 44,
  // ACTOR. Asks for `drama_stage_last_decision` as an Event, at the end of the tick.
  DRAMA_COMMAND_LAST_DECISION = 45,
  // ON?. Starts or stops keeping every actor's last decision. That makes deciding slower, and changes no story.
  DRAMA_COMMAND_KEEP_DECISIONS = 46,
  // ACTOR, TO. Asks for `drama_stage_path` as an Event, at the end of the tick.
  DRAMA_COMMAND_PATH = 47,
  // CLOCK, TO. Makes one of the scene's clocks show this hour from now on. No time passes.
  DRAMA_COMMAND_SET_CLOCK = 48,
  // SECONDS. Lets the whole story go on unseen, within this tick, for at most a week. `drama_stage_time` does not count it.
  DRAMA_COMMAND_SKIP_TIME = 49,
  // ACTOR, TOWARD, VAR, VALUE. Sets one of the values that an actor keeps for another object, from its kind's `toward`.
  DRAMA_COMMAND_SET_TOWARD = 50,
  // DEED, DOER, TARGET?. Reports that a deed has been done. The doer and the witnesses remember it.
  DRAMA_COMMAND_DEED = 51,
  // ACTOR, DEED, DOER, TARGET?, TOLD_BY?. Makes an actor know of a deed, whether or not it happened, as if it were done now. The Commands of one tick that name the same deed, doer and target mean one and the same deed.
  DRAMA_COMMAND_LEARN = 52,
  // ACTOR, DEED, BY?. Makes an actor forget all such deeds. Its feelings stay as they are.
  DRAMA_COMMAND_FORGET = 53,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum DramaCommand DramaCommand;
#else
typedef uint32_t DramaCommand;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What has happened, each with the keys of its fields. Every Event also has EVENT, TIME and ID?.
enum DramaEvent
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // OBJECT, NAME, KIND, AT. An actor or a prop has appeared.
  DRAMA_EVENT_SPAWN = 1,
  // OBJECT, NAME. An actor or a prop is gone.
  DRAMA_EVENT_DESPAWN = 2,
  // ACTOR, BEHAVIOUR, OBJECT?, SOURCE, LAYER?. An actor has begun a Goal.
  DRAMA_EVENT_GOAL = 3,
  // ACTOR, BEHAVIOUR, OUTCOME, REASON?, LAYER?, ASIDE?. A Goal is over, its `leave` included. There is exactly one for each `Goal`.
  DRAMA_EVENT_GOAL_END = 4,
  // ACTOR, BEHAVIOUR. A Goal has won again, and its `stay` starts over.
  DRAMA_EVENT_REPEAT = 5,
  // ACTOR, BEHAVIOUR, REASON. An order that was waiting for the actor to get up will never start.
  DRAMA_EVENT_CANCELLED = 6,
  // ACTOR, OBJECT, SLOT. An actor has reserved a slot.
  DRAMA_EVENT_CLAIM = 7,
  // ACTOR, OBJECT, SLOT. A slot is free again.
  DRAMA_EVENT_RELEASE = 8,
  // OBJECT, BY?. A prop has been picked up, handed over or put down.
  DRAMA_EVENT_CARRY = 9,
  // ACTOR, CLIP, SOUND?, LAYER?. An animation should start.
  DRAMA_EVENT_PLAY = 10,
  // ACTOR, TEXT, LINE?, TO?, SECONDS, VALUES. A line is spoken.
  DRAMA_EVENT_SAY = 11,
  // ACTOR, PLAYER, TEXT. A `narrate` step tells a player what its avatar sees.
  DRAMA_EVENT_NARRATION = 12,
  // ACTOR, NAME, DATA, SKIPPED. An `emit` step speaks to the game.
  DRAMA_EVENT_SIGNAL = 13,
  // ACTOR, NAME, DATA, OPTIONS. A step waits for `DRAMA_COMMAND_ANSWER`.
  DRAMA_EVENT_AWAIT = 14,
  // ACTOR, TO, REASON?. An actor was put on its mark without walking there.
  DRAMA_EVENT_WARP = 15,
  // ACTOR, AT?. An actor looks at something else.
  DRAMA_EVENT_GAZE = 16,
  // ACTOR. An actor blinks.
  DRAMA_EVENT_BLINK = 17,
  // ACTOR, IDLE_POSE. A standing actor shifts to another idle pose.
  DRAMA_EVENT_SHIFT = 18,
  // SHOCK, SOURCE?, AT, TO?, DATA. A Shock is heard.
  DRAMA_EVENT_SHOCK = 19,
  // VICTIM, BY?, AMOUNT. Harm has come to someone.
  DRAMA_EVENT_HARM = 20,
  // ACTOR, BEHAVIOUR, OTHER, INITIATED, FEELING. An act with an Intimacy has begun. Each actor in it gets one.
  DRAMA_EVENT_ACT = 21,
  // ACTOR, TOWARD, VALUE. An Affection has changed, other than by erosion.
  DRAMA_EVENT_AFFECTION = 22,
  // ACTOR, TOWARD. An actor has come to count another as a friend.
  DRAMA_EVENT_FRIENDSHIP = 23,
  // ACTOR, TOWARD. An actor no longer counts another as a friend.
  DRAMA_EVENT_BREAK_UP = 24,
  // ACTOR, TOWARD. An actor has come to count another as a foe.
  DRAMA_EVENT_FEUD = 25,
  // ACTOR, FROM, BEHAVIOUR, SECONDS. An avatar is invited to an act for two, and its player should accept or decline.
  DRAMA_EVENT_INVITATION = 26,
  // PLAYER, ACTOR?. A player's avatar has changed.
  DRAMA_EVENT_AVATAR = 27,
  // ACTOR, OPTIONS. The answer to `DRAMA_COMMAND_MENU`.
  DRAMA_EVENT_MENU = 28,
  // CUTSCENE, PERFORMANCE, CAST. A cut-scene has begun.
  DRAMA_EVENT_CUTSCENE = 29,
  // CUTSCENE, PERFORMANCE, OUTCOME. A cut-scene is over, and its cast is free.
  DRAMA_EVENT_CUTSCENE_END = 30,
  // REASON, STATUS. A Command could not be carried out, and has changed nothing.
  DRAMA_EVENT_REJECTED = 31,
  // ACTOR?, MESSAGE. A step could not do its work, and the story has gone on. It points to a mistake in the world's files.
  DRAMA_EVENT_WARNING = 32,
  // ACTOR, EXPLANATION. The answer to `DRAMA_COMMAND_EXPLAIN` or `DRAMA_COMMAND_LAST_DECISION`.
  DRAMA_EVENT_EXPLANATION = 33,
  // DOOR, OPEN. A door has opened or closed.
  DRAMA_EVENT_DOOR = 34,
  // ACTOR, POINTS, LENGTH?, REASON?. The answer to `DRAMA_COMMAND_PATH`.
  DRAMA_EVENT_PATH = 35,
  // ACTOR, OBJECT, PLACE. An actor has joined an object's `queue`, or has moved up in it.
  DRAMA_EVENT_QUEUE = 36,
  // ACTOR, BEHAVIOUR. A Goal is put aside for one that `suspends`.
  DRAMA_EVENT_GOAL_SUSPEND = 37,
  // ACTOR, BEHAVIOUR. A Goal that was put aside goes on.
  DRAMA_EVENT_GOAL_RESUME = 38,
  // SECONDS. `DRAMA_COMMAND_SKIP_TIME` is over. The clips and questions that are under way follow.
  DRAMA_EVENT_TIME_SKIPPED = 39,
  // DEED, NUMBER, DOER, TARGET?, TEXT. A deed is done. A `Learn` follows for each actor who knows of it.
  DRAMA_EVENT_DEED = 40,
  // ACTOR, DEED, NUMBER, FROM?, TEXT. An actor has come to know of a deed.
  DRAMA_EVENT_LEARN = 41,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum DramaEvent DramaEvent;
#else
typedef uint32_t DramaEvent;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Says which field of a record a value is. Comments leave out the `DRAMA_KEY_`, and mark with `?` a field
// that may be absent.
enum DramaKey
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // An item of a list has no key.
  DRAMA_KEY_NONE = 0,
  // An integer that you give a Command. The Events that answer the Command have the same ID.
  DRAMA_KEY_ID = 1,
  // An integer: a DramaEvent.
  DRAMA_KEY_EVENT = 2,
  // A number: the Stage's time.
  DRAMA_KEY_TIME = 3,
  // An object.
  DRAMA_KEY_ACTOR = 4,
  // An object.
  DRAMA_KEY_OBJECT = 5,
  // A text.
  DRAMA_KEY_NAME = 6,
  // A text.
  DRAMA_KEY_KIND = 7,
  // A point; in the Event `GAZE`, an object.
  DRAMA_KEY_AT = 8,
  // A point, as a direction.
  DRAMA_KEY_FACING = 9,
  // A point, as a direction.
  DRAMA_KEY_DIRECTION = 10,
  // An object or a point.
  DRAMA_KEY_TO = 11,
  // An object.
  DRAMA_KEY_BY = 12,
  // An object.
  DRAMA_KEY_FROM = 13,
  // An object.
  DRAMA_KEY_TOWARD = 14,
  // An object.
  DRAMA_KEY_OTHER = 15,
  // An object.
  DRAMA_KEY_VICTIM = 16,
  // A text.
  DRAMA_KEY_BEHAVIOUR = 17,
  // Of a Goal, a text such as "task" or "override"; of a Shock, an object or a point.
  DRAMA_KEY_SOURCE = 18,
  // A text: "done", "interrupted", "failed", "skipped" or "aborted".
  DRAMA_KEY_OUTCOME = 19,
  // A text such as "unreachable"; in the Event `REJECTED`, a sentence.
  DRAMA_KEY_REASON = 20,
  // An integer: a DramaStatus.
  DRAMA_KEY_STATUS = 21,
  // A text.
  DRAMA_KEY_MESSAGE = 22,
  // An integer, from 0.
  DRAMA_KEY_SLOT = 23,
  // A text.
  DRAMA_KEY_CLIP = 24,
  // A text.
  DRAMA_KEY_SOUND = 25,
  // A text.
  DRAMA_KEY_MARKER = 26,
  // A text.
  DRAMA_KEY_TEXT = 27,
  // A text: a `say`'s id for translation.
  DRAMA_KEY_LINE = 28,
  // A number.
  DRAMA_KEY_SECONDS = 29,
  // An integer, from 0.
  DRAMA_KEY_PLAYER = 30,
  // A number of seconds.
  DRAMA_KEY_AUTOPILOT = 31,
  // A list of named values.
  DRAMA_KEY_DATA = 32,
  // A boolean.
  DRAMA_KEY_SKIPPED = 33,
  // An integer: which idle pose, from 0.
  DRAMA_KEY_IDLE_POSE = 34,
  // A text.
  DRAMA_KEY_SHOCK = 35,
  // A number from 0 to 1.
  DRAMA_KEY_AMOUNT = 36,
  // A boolean.
  DRAMA_KEY_INITIATED = 37,
  // A text: "pleased", "saddened" or "unmoved".
  DRAMA_KEY_FEELING = 38,
  // A text: the name of a drive, a trait or one of the scene's `vars`.
  DRAMA_KEY_VAR = 39,
  // A number, a boolean, a text or a point.
  DRAMA_KEY_VALUE = 40,
  // A list of records, as `drama_stage_menu` gives; in the Event `AWAIT`, of VALUE, TEXT?, LINE? and VALUES.
  DRAMA_KEY_OPTIONS = 41,
  // A text.
  DRAMA_KEY_LABEL = 42,
  // A text.
  DRAMA_KEY_ICON = 43,
  // A text.
  DRAMA_KEY_CUTSCENE = 44,
  // An integer: the id of one run of a cut-scene.
  DRAMA_KEY_PERFORMANCE = 45,
  // A list of objects or points, each named for its role.
  DRAMA_KEY_CAST = 46,
  // A boolean.
  DRAMA_KEY_AT_ONCE = 47,
  // A text: "walk" or "run".
  DRAMA_KEY_GAIT = 48,
  // A number.
  DRAMA_KEY_SCALE = 49,
  // A point: the minimum corner of a box.
  DRAMA_KEY_MIN = 50,
  // A point: the maximum corner of a box.
  DRAMA_KEY_MAX = 51,
  // A text.
  DRAMA_KEY_DOOR = 52,
  // A boolean.
  DRAMA_KEY_OPEN = 53,
  // A boolean.
  DRAMA_KEY_ON = 54,
  // A list of objects or points.
  DRAMA_KEY_POINTS = 55,
  // A number.
  DRAMA_KEY_RADIUS = 56,
  // An object.
  DRAMA_KEY_CARRIER = 57,
  // An object.
  DRAMA_KEY_PART_OF = 58,
  // A list of named numbers.
  DRAMA_KEY_DRIVES = 59,
  // A list of records: SLOT, ACTOR.
  DRAMA_KEY_CLAIMS = 60,
  // A record: BEHAVIOUR, OBJECT?, SOURCE, PHASE, ID?, PERFORMANCE?.
  DRAMA_KEY_GOAL = 61,
  // A text: "approach", "enter", "stay" or "leave".
  DRAMA_KEY_PHASE = 62,
  // An object: what an actor looks at.
  DRAMA_KEY_GAZE = 63,
  // An object.
  DRAMA_KEY_CARRIED = 64,
  // An object: the other actor in an act for two.
  DRAMA_KEY_PARTNER = 65,
  // An object.
  DRAMA_KEY_HAND_IN_HAND = 66,
  // A record: FROM, BEHAVIOUR.
  DRAMA_KEY_INVITATION = 67,
  // A list of points: the remaining corners of the path.
  DRAMA_KEY_PATH = 68,
  // A list of records: TOWARD, VALUE.
  DRAMA_KEY_AFFECTIONS = 69,
  // A list of records: NAME, MIN, MAX, OPEN.
  DRAMA_KEY_DOORS = 70,
  // A list of records: PERFORMANCE, CUTSCENE, PAUSED.
  DRAMA_KEY_PERFORMANCES = 71,
  // A list of named objects.
  DRAMA_KEY_STREAMED_OUT = 72,
  // A list of values.
  DRAMA_KEY_ARGUMENTS = 73,
  // An integer: a DramaMoment.
  DRAMA_KEY_MOMENT = 74,
  // A number of seconds.
  DRAMA_KEY_ELAPSED = 75,
  // A number of seconds.
  DRAMA_KEY_DT = 76,
  // A number.
  DRAMA_KEY_ACTOR_HEIGHT = 77,
  // A number.
  DRAMA_KEY_STEP_HEIGHT = 78,
  // A number.
  DRAMA_KEY_SLOPE_DEGREES = 79,
  // A number.
  DRAMA_KEY_CELL_SIZE = 80,
  // A record, as `drama_stage_explain` gives.
  DRAMA_KEY_EXPLANATION = 81,
  // A text.
  DRAMA_KEY_ACTOR_NAME = 82,
  // A text.
  DRAMA_KEY_OBJECT_NAME = 83,
  // A text: "asked", "next" or "interruption".
  DRAMA_KEY_OCCASION = 84,
  // A list of records: BEHAVIOUR, OBJECT?, OBJECT_NAME?, SOURCE, SHOCK?, URGENCY, FACTORS, CHANCE, CHOSEN, DROPPED?,
  // LAYER?, MOTIVES.
  DRAMA_KEY_CANDIDATES = 85,
  // A number: the chance of taking no candidate.
  DRAMA_KEY_NOTHING = 86,
  // A number from 0 to 1.
  DRAMA_KEY_URGENCY = 87,
  // A list of named numbers.
  DRAMA_KEY_FACTORS = 88,
  // A number from 0 to 1.
  DRAMA_KEY_CHANCE = 89,
  // A boolean.
  DRAMA_KEY_CHOSEN = 90,
  // A record: FILTER, CAUSE, EXPRESSION?, VALUES, and TEXT, which is a summary for people to read.
  DRAMA_KEY_DROPPED = 91,
  // A text: "distance", "condition", "intimacy" or "urgency".
  DRAMA_KEY_FILTER = 92,
  // A text such as "unseen" or "when"; of a Goal's end, a phrase for people to read.
  DRAMA_KEY_CAUSE = 93,
  // A text: the part of a Condition that was false.
  DRAMA_KEY_EXPRESSION = 94,
  // A list of named values, in which a missing one has the type `NONE`.
  DRAMA_KEY_VALUES = 95,
  // A number, in metres.
  DRAMA_KEY_WITHIN = 96,
  // A text: the name of a layer. It is absent for a main Goal and its clips.
  DRAMA_KEY_LAYER = 97,
  // A list of records: LAYER, GOAL, CLIP?.
  DRAMA_KEY_LAYERS = 98,
  // A list of records like GOAL, the latest first.
  DRAMA_KEY_SUSPENDED_GOALS = 99,
  // A text: the name of a deed.
  DRAMA_KEY_DEED = 100,
  // An integer. It is the same for all who know of one doing of a deed.
  DRAMA_KEY_NUMBER = 101,
  // An object: who did a deed.
  DRAMA_KEY_DOER = 102,
  // An object: whom or what a deed was done to.
  DRAMA_KEY_TARGET = 103,
  // A text.
  DRAMA_KEY_DOER_NAME = 104,
  // A text.
  DRAMA_KEY_TARGET_NAME = 105,
  // A text.
  DRAMA_KEY_FROM_NAME = 106,
  // A number.
  DRAMA_KEY_SECONDS_AGO = 107,
  // A number: the Affection that the files start with.
  DRAMA_KEY_START = 108,
  // A list of records, the strongest first: KIND, NAME?, TEXT?, FROM_NAME?, CHANGE, TIMES, SECONDS_AGO.
  DRAMA_KEY_INFLUENCES = 109,
  // A number: how far an Affection has moved.
  DRAMA_KEY_CHANGE = 110,
  // An integer.
  DRAMA_KEY_TIMES = 111,
  // A list of records, for what adds to a candidate's weight: KIND, WEIGHT, HOURS?, IS_URGENT.
  DRAMA_KEY_MOTIVES = 112,
  // A number.
  DRAMA_KEY_WEIGHT = 113,
  // A text: a schedule entry's clock and hours.
  DRAMA_KEY_HOURS = 114,
  // A boolean.
  DRAMA_KEY_IS_URGENT = 115,
  // A boolean.
  DRAMA_KEY_PAUSED = 116,
  // A list of named values.
  DRAMA_KEY_TRAITS = 117,
  // A list of records: AT, FACING?.
  DRAMA_KEY_SLOTS = 118,
  // An object: whom an actor follows or walks beside.
  DRAMA_KEY_ACCOMPANIES = 119,
  // A record: MIN, MAX. Their y is 0.
  DRAMA_KEY_BOUNDS = 120,
  // A list of records like BOUNDS.
  DRAMA_KEY_OBSTACLES = 121,
  // A list with the two ends of each link that can be walked now.
  DRAMA_KEY_LINKS = 122,
  // A list of texts: the parts that have been added to the level.
  DRAMA_KEY_LEVEL_PARTS = 123,
  // A text: a Goal's own behaviour.
  DRAMA_KEY_GOAL_NAME = 124,
  // An integer: 1 if the Goal's own behaviour has called it, 2 if one of those has, and so on.
  DRAMA_KEY_DEPTH = 125,
  // An integer: how often a behaviour could have won.
  DRAMA_KEY_TIMES_POSSIBLE = 126,
  // An integer: how often it won.
  DRAMA_KEY_TIMES_CHOSEN = 127,
  // A list of records, one for each cause that has dropped a behaviour: DROPPED, TIMES.
  DRAMA_KEY_OBJECTIONS = 128,
  // A text.
  DRAMA_KEY_FILE = 129,
  // An integer, from 1.
  DRAMA_KEY_LINE_NUMBER = 130,
  // A list of texts.
  DRAMA_KEY_KINDS = 131,
  // A list of texts.
  DRAMA_KEY_BEHAVIOURS = 132,
  // A list of texts.
  DRAMA_KEY_CUTSCENES = 133,
  // A list of texts.
  DRAMA_KEY_SHOCKS = 134,
  // A list of texts.
  DRAMA_KEY_DEEDS = 135,
  // A list of texts.
  DRAMA_KEY_SPEECHES = 136,
  // A list of texts.
  DRAMA_KEY_CLOCKS = 137,
  // A list of texts.
  DRAMA_KEY_CLIPS = 138,
  // If it ends under another Goal, which goes on: its place among those put aside, from 0 for the lowest.
  DRAMA_KEY_ASIDE = 31178972,
  // For `perform`: with `false`, it takes no slot of its object.
  DRAMA_KEY_CLAIM = 29172880,
  // A field of a Command.
  DRAMA_KEY_CLOCK = 18195471,
  // The metres along them, whatever those cost.
  DRAMA_KEY_LENGTH = 25415734,
  // How many are ahead of it.
  DRAMA_KEY_PLACE = 29939250,
  // For `learn`: who told of it. Without this, the actor believes that it saw it.
  DRAMA_KEY_TOLD_BY = 17268351,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum DramaKey DramaKey;
#else
typedef uint32_t DramaKey;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Why a step is being called. A step ends exactly once: it reports that it is done or has failed, or it is
// interrupted or skipped. Only a load drops it without a call.
enum DramaMoment
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // The step starts.
  DRAMA_MOMENT_START = 1,
  // Another tick has passed.
  DRAMA_MOMENT_TICK = 2,
  // The step is interrupted, and should clean up.
  DRAMA_MOMENT_INTERRUPTED = 3,
  // The step is skipped, and should apply its full effect now.
  DRAMA_MOMENT_SKIPPED = 4,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum DramaMoment DramaMoment;
#else
typedef uint32_t DramaMoment;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The bits of a DramaPose's `flags`.
enum DramaPoseFlag
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It is an actor, and not a prop.
  DRAMA_POSE_FLAG_ACTOR = 1,
  // Its eyes are shut.
  DRAMA_POSE_FLAG_BLINKING = 2,
  // It, or its cut-scene, is paused.
  DRAMA_POSE_FLAG_PAUSED = 4,
  // It is far from every point of the Command `FOCUS`.
  DRAMA_POSE_FLAG_FAR = 8,
  // The game moves it.
  DRAMA_POSE_FLAG_GAME_BODY = 16,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum DramaPoseFlag DramaPoseFlag;
#else
typedef uint32_t DramaPoseFlag;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The progress of a game's step.
enum DramaProgress
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // Call it again in the next tick.
  DRAMA_PROGRESS_RUNNING = 1,
  // Go on to the next step.
  DRAMA_PROGRESS_DONE = 2,
  // Fail the Goal.
  DRAMA_PROGRESS_FAILED = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum DramaProgress DramaProgress;
#else
typedef uint32_t DramaProgress;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The type of a DramaValue, which says which of its members to read.
enum DramaType
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
  // It is absent.
  DRAMA_TYPE_NONE = 0,
  // `integer`, which is 0 for false.
  DRAMA_TYPE_BOOL = 1,
  // `integer`. It is also accepted as a number, and is then read as an `int64_t`, so it can be negative.
  DRAMA_TYPE_INTEGER = 2,
  // `number`.
  DRAMA_TYPE_NUMBER = 3,
  // `text`. In a result, `count` is its length in bytes.
  DRAMA_TYPE_TEXT = 4,
  // `point`.
  DRAMA_TYPE_POINT = 5,
  // `object`. In a Command, you can also pass the object's name as a text.
  DRAMA_TYPE_OBJECT = 6,
  // `items` and `count`.
  DRAMA_TYPE_LIST = 7,
  // `items` and `count`, each item with a `key`.
  DRAMA_TYPE_RECORD = 8,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum DramaType DramaType;
#else
typedef uint32_t DramaType;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The context of a callback. The library owns it. It can be used only inside that call,
// on that thread; after that, or while another Stage's callback runs, it gives `NOT_NOW`.
typedef struct DramaCue DramaCue;

// What a game adds to a world, for `drama_stage_new`. Only one thread at a time may add to it.
typedef struct DramaGame DramaGame;

// A world's files, checked and compiled. It never changes, so any threads may share it.
typedef struct DramaLibrary DramaLibrary;

// The state of a Stage between two ticks. It never changes, so any threads may share it.
typedef struct DramaSnapshot DramaSnapshot;

// One running world. Any thread may use it, one at a time.
//
// A `drama_stage_` function returns a copy that the Stage owns. Ticks do not change it. It is valid until the
// same function is next called on that Stage, or the Stage is freed.
typedef struct DramaStage DramaStage;

// An array of bytes.
typedef struct DramaBytes {
  const uint8_t *bytes;
  size_t count;
} DramaBytes;

// Identifies an actor or a prop on one Stage, and in its saves. 0 is none. After a despawn the id is stale:
// using it is an error. It never refers to another object.
typedef uint64_t DramaId;

// A value, a field of a record, or an item of a list. It owns nothing that it points to.
//
// In a result, the members that the type does not use are 0. Unused texts are
// empty, not null.
typedef struct DramaValue {
  // Which field it is, if it is in a record.
  DramaKey key;
  DramaType type;
  uint64_t integer;
  DramaId object;
  double number;
  float point[3];
  // Its name in the world's files, if it is in a list of named values.
  const char *name;
  const char *text;
  const struct DramaValue *items;
  size_t count;
} DramaValue;

// A game's value, factor or step. It runs on the thread that called the Stage, which is `BUSY` meanwhile: use
// the `drama_cue_` functions. It must return, and neither throw nor `longjmp`.
typedef void (*DramaCallback)(struct DramaCue *cue, void *user);

// How to show an actor or a prop. A prop has no velocity, gaze or clip.
typedef struct DramaPose {
  DramaId object;
  // The actor who carries it, or 0.
  DramaId carrier;
  float at[3];
  // A horizontal unit vector.
  float facing[3];
  // Metres a second.
  float velocity[3];
  // The direction of the head, as a unit vector in world space.
  float gaze[3];
  // The head's yaw in radians, relative to `facing`. Positive is left.
  float gaze_yaw;
  // The head's pitch in radians. Positive is up.
  float gaze_pitch;
  // Its size, as a multiple of its kind's size.
  float scale;
  // Which idle pose to show while it stands with no clip, from 0.
  uint32_t idle_pose;
  // DramaPoseFlags.
  uint32_t flags;
  // The animation to show; if it is empty, walk or idle by `velocity`. One clip always has one address, which
  // lasts as long as the Stage.
  const char *clip;
} DramaPose;

// An array of poses.
typedef struct DramaPoses {
  const struct DramaPose *items;
  size_t count;
} DramaPoses;

// What an actor is doing in one layer, beside its main Goal. Each text always has one address, which lasts as long
// as the Stage.
typedef struct DramaLayer {
  DramaId actor;
  // The layer's name.
  const char *name;
  // The behaviour of its Goal.
  const char *behaviour;
  // The animation to play over the pose's `clip`. It may be empty.
  const char *clip;
} DramaLayer;

// An array of layers.
typedef struct DramaLayers {
  const struct DramaLayer *items;
  size_t count;
} DramaLayers;

// How an actor wants to move.
typedef struct DramaSteering {
  // The desired velocity in metres a second. It follows the path and avoids other actors.
  float velocity[3];
  // The way that it wants to face.
  float facing[3];
  // The end of its walk, for a game that finds its own path.
  float destination[3];
  // How fast it wants to get there.
  float speed;
  bool has_destination;
} DramaSteering;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Makes a Stage the authority for replicas. From now on, each tick is added to the next update. Returns `NOT_NOW` if
// it is already broadcasting.
DramaStatus drama_broadcast_start(struct DramaStage* stage);

// Ends a Stage's broadcast, if it has one. After a new start, every replica must join again.
DramaStatus drama_broadcast_stop(struct DramaStage* stage);

// The message for `drama_replica_join`. All later updates continue from it.
//
// The Stage owns the bytes, until the next call of this function.
DramaStatus drama_broadcast_welcome(struct DramaStage* stage, struct DramaBytes *out);

// Takes all ticks since the last call. Then send each client its message, from `drama_broadcast_for_player` or
// `drama_broadcast_for_spectator`, before you call this again. Ten or twenty calls a second are usual.
DramaStatus drama_broadcast_take_updates(struct DramaStage* stage);

// The ticks that were last taken, as a message for this player's replica. Only it has the player's menus, narration,
// rejections and Command ids, and what its avatar learns.
//
// The Stage owns the bytes, until the next call of this function.
DramaStatus drama_broadcast_for_player(struct DramaStage* stage,
                                       uint32_t player,
                                       struct DramaBytes *out);

// The ticks that were last taken, as a message for a client that only watches.
//
// The Stage owns the bytes, until the next call of this function.
DramaStatus drama_broadcast_for_spectator(struct DramaStage* stage, struct DramaBytes *out);

// Reads a message of `drama_replica_request` from this player, and queues its Command for the next tick. Returns
// `FORBIDDEN` if the player may not ask for that, `DAMAGED` if it is malformed, and `LIMIT` if it is over 1 KiB or
// the player sends too many.
//
// The bytes are not kept.
DramaStatus drama_broadcast_admit(struct DramaStage* stage,
                                  uint32_t player,
                                  const void *bytes,
                                  size_t count);

// The names in a Library, as a record of lists: KINDS, BEHAVIOURS, CUTSCENES, SHOCKS, DEEDS, SPEECHES, CLOCKS and
// CLIPS.
//
// The Library owns what `*out` points to, until it is freed.
DramaStatus drama_library_names(const struct DramaLibrary *library,
                                struct DramaValue *out);

// The likely mistakes in a Library's files: a list of records with FILE, LINE_NUMBER?, MESSAGE and TEXT. TEXT has all of
// that and the line itself, for people to read.
//
// The Library owns what `*out` points to, until it is freed.
DramaStatus drama_library_warnings(const struct DramaLibrary *library,
                                   struct DramaValue *out);

// Gives a value's answer (a number, a boolean, a text, a point, or none), or a factor's (a number).
//
// What `answer` points to is copied. Its key is not read.
DramaStatus drama_cue_return(struct DramaCue *cue, struct DramaValue answer);

// Reports a step's progress. It is ignored when the step is interrupted or skipped.
DramaStatus drama_cue_progress(struct DramaCue *cue, DramaProgress progress);

// Replaces the bytes that a step keeps from call to call, and in saves.
//
// They are copied.
DramaStatus drama_cue_remember(struct DramaCue *cue, const void *bytes, size_t count);

// As `drama_stage_send`, from a step. A stale id may give the Event `REJECTED` instead of an error.
//
// The fields are copied.
DramaStatus drama_cue_send(struct DramaCue *cue,
                           DramaCommand command,
                           const struct DramaValue *fields,
                           size_t count);

// One field of a cue: ACTOR?, OBJECT?, BEHAVIOUR?, ARGUMENTS or TIME; for a step also MOMENT, ELAPSED (since its
// start) or DT (since its last call).
//
// The cue owns what `*out` points to, until the callback returns.
DramaStatus drama_cue_field(struct DramaCue *cue,
                            DramaKey key,
                            struct DramaValue *out);

// A value from a step's table, as it was at the start; its type is `NONE` if the table has none of that name.
//
// The cue owns what `*out` points to, until the callback returns. `name` is not kept.
DramaStatus drama_cue_data(struct DramaCue *cue, const char *name, struct DramaValue *out);

// The bytes that a step last gave to `drama_cue_remember`; none at its start. They are not aligned.
//
// The cue owns them, until the callback returns or calls `drama_cue_remember`.
DramaStatus drama_cue_memory(struct DramaCue *cue, struct DramaBytes *out);

// As `drama_stage_find`. `name` is not kept.
DramaStatus drama_cue_find(struct DramaCue *cue, const char *name, DramaId *out);

// As `drama_stage_object`.
//
// The cue owns what `*out` points to, until the callback returns.
DramaStatus drama_cue_object(struct DramaCue *cue, DramaId object, struct DramaValue *out);

// As `drama_stage_var`.
//
// The cue owns what `*out` points to, until the callback returns. `name` is not kept.
DramaStatus drama_cue_var(struct DramaCue *cue, DramaId object, const char *name, struct DramaValue *out);

// As `drama_stage_world_var`.
//
// The cue owns what `*out` points to, until the callback returns. `name` is not kept.
DramaStatus drama_cue_world_var(struct DramaCue *cue, const char *name, struct DramaValue *out);

// Adds a cut-scene to a running Stage. The story is not disturbed. Mistakes give `BAD_WORLD`, as in a file.
//
// The entries are named values, with the keys that a cut-scene has in a file: "tracks", "roles", "cast", "when" and so
// on. A table, such as "tracks" or a step, is a list of named values. An array is a list of values with no names.
//
// `name` and the entries are copied.
DramaStatus drama_stage_add_cutscene(struct DramaStage* stage,
                                     const char *name,
                                     const struct DramaValue *entries,
                                     size_t count);

// Makes a copy of a Library with one more cut-scene, which is given as for `drama_stage_add_cutscene`.
//
// You own `*out`, until `drama_library_free`. `library` is still yours. `name` and the entries are copied.
DramaStatus drama_library_with_cutscene(const struct DramaLibrary *library,
                                        const char *name,
                                        const struct DramaValue *entries,
                                        size_t count,
                                        struct DramaLibrary **out);

// Explains what an actor would choose now. The record has ACTOR, ACTOR_NAME, TIME, OCCASION, CANDIDATES,
// NOTHING and TEXT. TEXT is a table for people to read. It may call the game's values and factors.
//
// The Stage owns what `*out` points to, until the next call of this function.
DramaStatus drama_stage_explain(struct DramaStage* stage, DramaId actor, struct DramaValue *out);

// Explains an actor's last decision since the Command `KEEP_DECISIONS`. Returns `NOT_NOW` if there is none.
//
// The Stage owns what `*out` points to, until the next call of this function.
DramaStatus drama_stage_last_decision(struct DramaStage* stage, DramaId actor, struct DramaValue *out);

// As `drama_stage_last_decision`, for one of the actor's layers.
//
// The Stage owns what `*out` points to, until the next call of this function. `layer` is not kept.
DramaStatus drama_stage_last_decision_in(struct DramaStage* stage,
                                         DramaId actor,
                                         const char *layer,
                                         struct DramaValue *out);

// The cause behind each `GOAL_END` of the last tick: a list of records with ACTOR, BEHAVIOUR, OBJECT_NAME?, LAYER?,
// TIME (the story's), OUTCOME, REASON?, CAUSE?, BY? and TEXT. It is empty without the Command `KEEP_DECISIONS`.
//
// The Stage owns what `*out` points to, until the next call of this function.
DramaStatus drama_stage_endings(struct DramaStage* stage,
                                struct DramaValue *out);

// The behaviours that began or ended inside Goals in the last tick: a list of records with ACTOR, GOAL_NAME, LAYER?,
// BEHAVIOUR, OBJECT?, DEPTH, and OUTCOME if it has ended. It is empty without the Command `KEEP_DECISIONS`.
//
// The Stage owns what `*out` points to, until the next call of this function.
DramaStatus drama_stage_calls(struct DramaStage* stage,
                              struct DramaValue *out);

// How a behaviour has fared since the Command `KEEP_DECISIONS`, as a record: TIMES_POSSIBLE, TIMES_CHOSEN, CHANCE (the
// highest that it had) and OBJECTIONS. Its type is `NONE` if the behaviour was never a candidate.
//
// The Stage owns what `*out` points to, until the next call of this function. `behaviour` is not kept.
DramaStatus drama_stage_tally(struct DramaStage* stage,
                              const char *behaviour,
                              struct DramaValue *out);

// How much work the last tick was, as a list of named integers, such as "decisions" and "steered".
//
// The Stage owns what `*out` points to, until the next call of this function.
DramaStatus drama_stage_counters(struct DramaStage* stage, struct DramaValue *out);

// Creates an empty Game.
//
// You own `*out`, until `drama_game_free`.
DramaStatus drama_game_new(struct DramaGame **out);

// Frees a Game, which may be null. Stages that were made with it stay valid, and still call its callbacks.
void drama_game_free(struct DramaGame *game);

// Registers `game.NAME` for expressions. The callback must call `drama_cue_return`, or the value is missing.
//
// `name` is copied. You still own `user`, which may be null, and must outlive the Stages made with this Game.
DramaStatus drama_game_value(struct DramaGame *game, const char *name, DramaCallback callback, void *user);

// Registers a score factor. The callback gives a number with `drama_cue_return`, or the Opportunity is dropped.
//
// Ownership and lifetimes are as for `drama_game_value`.
DramaStatus drama_game_factor(struct DramaGame *game,
                              const char *name,
                              DramaCallback callback,
                              void *user);

// Registers a step. The callback must call `drama_cue_progress` each time, or the step fails.
//
// Ownership and lifetimes are as for `drama_game_value`.
DramaStatus drama_game_step(struct DramaGame *game, const char *name, DramaCallback callback, void *user);

// Sets how many threads bake the level whenever a Stage has to, including the one that waits for it. The default is 1.
DramaStatus drama_game_bake_threads(struct DramaGame *game,
                                    uint32_t threads);

// Sets the triangles that actors walk on: three floats for each vertex, and three indices for each triangle,
// counter-clockwise seen from above. The fields are ACTOR_HEIGHT?, STEP_HEIGHT?, SLOPE_DEGREES? and
// CELL_SIZE?. `drama_stage_new` checks and bakes the level.
//
// All three arrays are copied.
DramaStatus drama_game_level(struct DramaGame *game,
                             const float *vertices,
                             size_t vertex_count,
                             const uint32_t *indices,
                             size_t triangle_count,
                             const struct DramaValue *fields,
                             size_t count);

// The corners of the way that an actor would take now, as a list of points; its type is `NONE` if there is no way.
// `to` is a point, an object or its name. It may call the game's values.
//
// The Stage owns what `*out` points to, until the next call of this function. `to` is not kept.
DramaStatus drama_stage_path(struct DramaStage* stage,
                             DramaId actor,
                             struct DramaValue to,
                             struct DramaValue *out);

// The nearest point, at most `within` metres away, at which an actor of this radius can stand; its type is `NONE`
// if there is none. `point` is three floats, and is not kept.
DramaStatus drama_stage_ground_near(struct DramaStage* stage,
                                    const float *point,
                                    float within,
                                    float radius,
                                    struct DramaValue *out);

// The point at which an actor of this radius stops if it walks straight toward `to`; its type is `NONE` if the
// actor cannot stand at `from`. Both are three floats, and are not kept.
DramaStatus drama_stage_ground_ray(struct DramaStage* stage,
                                   const float *from,
                                   const float *to,
                                   float radius,
                                   struct DramaValue *out);

// A random point, at most `within` metres from `around`, that an actor of this radius can walk to from there; its
// type is `NONE` if none is found. The same seed gives the same point. `around` is three floats, and is not kept.
DramaStatus drama_stage_random_ground(struct DramaStage* stage,
                                      const float *around,
                                      float within,
                                      float radius,
                                      uint64_t seed,
                                      struct DramaValue *out);

// The convex polygons in which the centre of an actor of this radius can be now, for drawing: a list of lists of
// points, each counter-clockwise seen from above. Open ground, a `grid` and `links` have none.
//
// The Stage owns what `*out` points to, until the next call of this function.
DramaStatus drama_stage_ground_polygons(struct DramaStage* stage,
                                        float radius,
                                        struct DramaValue *out);

// What shapes the ground, as a record: BOUNDS?, OBSTACLES, LINKS and LEVEL_PARTS.
//
// The Stage owns what `*out` points to, until the next call of this function.
DramaStatus drama_stage_layout(struct DramaStage* stage, struct DramaValue *out);

// The objects that overlap a box, such as the bounds of a camera's view, as a list. `min` and `max` are three floats.
//
// The Stage owns what `*out` points to, until the next call of this function. The points are not kept.
DramaStatus drama_stage_objects_within(struct DramaStage* stage,
                                       const float *min,
                                       const float *max,
                                       struct DramaValue *out);

// Adds triangles to the Stage's level now, in place of any part of that name. They are given as for
// `drama_game_level`, and baked with the level's settings. Only the tiles that they touch are baked.
//
// The name and both arrays are copied.
DramaStatus drama_stage_add_level_part(struct DramaStage* stage,
                                       const char *name,
                                       const float *vertices,
                                       size_t vertex_count,
                                       const uint32_t *indices,
                                       size_t triangle_count);

// Removes a part that `drama_stage_add_level_part` has added.
//
// The name is not kept.
DramaStatus drama_stage_remove_level_part(struct DramaStage* stage, const char *name);

// Reads a TOML file, or a folder of them. It also reads the scene's `level`, and the stored bake beside that.
//
// You own `*out`, until `drama_library_free`. `path` is not kept.
DramaStatus drama_library_from_files(const char *path, struct DramaLibrary **out);

// Compiles `count` files that the game has read for itself. Their names are for error messages.
//
// You own `*out`, until `drama_library_free`. `names` and `texts` are not kept.
DramaStatus drama_library_from_texts(const char *const *names,
                                     const char *const *texts,
                                     size_t count,
                                     struct DramaLibrary **out);

// Makes a copy of a Library with the scene's `level`, from `count` files that the game has read for itself: the
// level's file, and the buffers of a `.gltf`. A name is the end of the file's path, such as "village.glb".
//
// You own `*out`, until `drama_library_free`. `library` is still yours. `names` and `files` are not kept.
DramaStatus drama_library_with_level_files(const struct DramaLibrary *library,
                                           const char *const *names,
                                           const struct DramaBytes *files,
                                           size_t count,
                                           struct DramaLibrary **out);

// Makes a copy of a Library with a stored bake: the `.nav` file that `drama bake` writes. Give the Library its
// level first. A Stage uses the bake in place of baking, if it fits.
//
// You own `*out`, until `drama_library_free`. `library` is still yours. The bytes are copied.
DramaStatus drama_library_with_bake(const struct DramaLibrary *library,
                                    const void *bytes,
                                    size_t count,
                                    struct DramaLibrary **out);

// Whether a Library has a stored bake that is damaged or does not fit, so that a Stage has to bake.
DramaStatus drama_library_has_stale_bake(const struct DramaLibrary *library, bool *out);

// Frees a Library, which may be null. Stages that were made from it stay valid.
void drama_library_free(struct DramaLibrary *library);

// The deeds that an actor knows of, in the order in which it learnt them. It is a list of records: DEED, NUMBER,
// DOER, DOER_NAME, TARGET?, TARGET_NAME?, FROM?, FROM_NAME?, SECONDS_AGO and TEXT. FROM is who told of it. The
// objects may have despawned.
//
// The Stage owns what `*out` points to, until the next call of this function.
DramaStatus drama_stage_recollections(struct DramaStage* stage,
                                      DramaId actor,
                                      struct DramaValue *out);

// How aware an actor is of an object that it `watches`, from 0 to 1.
DramaStatus drama_stage_awareness(struct DramaStage* stage, DramaId actor, DramaId object, float *out);

// The point where an actor last saw an object that it `watches`; its type is `NONE` if it knows of none.
//
// You do not need to free it.
DramaStatus drama_stage_last_seen(struct DramaStage* stage,
                                  DramaId actor,
                                  DramaId object,
                                  struct DramaValue *out);

// The deeds and acts behind an actor's Affection for an object. The record has VALUE (the Affection), START,
// INFLUENCES and TEXT. TEXT is a list for people to read.
//
// The Stage owns what `*out` points to, until the next call of this function.
DramaStatus drama_stage_explain_feeling(struct DramaStage* stage,
                                        DramaId actor,
                                        DramaId toward,
                                        struct DramaValue *out);

// The pose of every actor and prop, in a deterministic order.
//
// The Stage owns the array, until the next call of this function.
DramaStatus drama_stage_poses(struct DramaStage* stage, struct DramaPoses *out);

// Every layer in which an actor has a Goal, in a deterministic order. An actor's layers are together.
//
// The Stage owns the array, until the next call of this function.
DramaStatus drama_stage_layers(struct DramaStage* stage, struct DramaLayers *out);

// How an actor wants the game to move its body. Report the result with the Command `REPORT_POSE`.
//
// `*out` is a copy, and holds no pointers.
DramaStatus drama_stage_steering(struct DramaStage* stage, DramaId actor, struct DramaSteering *out);

// What happened in the last tick, in order: a list of records, which DramaEvent describes.
//
// The Stage owns what `*out` points to, until the next call of this function.
DramaStatus drama_stage_events(struct DramaStage* stage, struct DramaValue *out);

// The questions that wait for an answer: a list of records like the Event `AWAIT`, whose TIME is now. A load sends no
// Events, so read them here after one. Your game's values are missing in their texts and data.
//
// The Stage owns what `*out` points to, until the next call of this function.
DramaStatus drama_stage_questions(struct DramaStage* stage,
                                  struct DramaValue *out);

// The Stage's time: the seconds that have passed in ticks. The Command `SKIP_TIME` does not count.
DramaStatus drama_stage_time(struct DramaStage* stage, double *out);

// Seconds since the story began, with those that were skipped. It is the `time` of expressions.
DramaStatus drama_stage_story_time(struct DramaStage* stage, double *out);

// What one of the scene's `clocks` shows, as a number; its type is `NONE` if there is none of that name.
//
// You do not need to free it. `name` is not kept.
DramaStatus drama_stage_clock(struct DramaStage* stage, const char *name, struct DramaValue *out);

// A hash of the whole state, to compare two runs of one version. It is slow, so do not call it in
// every frame.
DramaStatus drama_stage_hash(struct DramaStage* stage, uint64_t *out);

// The id of the object with this name, or 0 if there is none. `name` is not kept.
DramaStatus drama_stage_find(struct DramaStage* stage, const char *name, DramaId *out);

// The id of a player's avatar, or 0 if there is none.
DramaStatus drama_stage_avatar(struct DramaStage* stage, uint32_t player, DramaId *out);

// An object's name, as a text. It works for every id in the Events, even if the object has just despawned.
//
// The Stage owns what `*out` points to, until the next call of this function.
DramaStatus drama_stage_name(struct DramaStage* stage, DramaId object, struct DramaValue *out);

// An object as a record: OBJECT, NAME, KIND, AT, FACING, RADIUS, SCALE, CARRIER?, PART_OF?, DRIVES, TRAITS, SLOTS
// and CLAIMS. An actor also has ACTOR, GOAL?, CLIP?, GAZE?, CARRIED?, PARTNER?, HAND_IN_HAND?, ACCOMPANIES?, PLAYER?,
// INVITATION?, PATH, AFFECTIONS, LAYERS and SUSPENDED_GOALS.
//
// The Stage owns what `*out` points to, until the next call of this function.
DramaStatus drama_stage_object(struct DramaStage* stage,
                               DramaId object,
                               struct DramaValue *out);

// An object's drive or trait; its type is `NONE` if the object has none of that name.
//
// The Stage owns what `*out` points to, until the next call of this function. `name` is not kept.
DramaStatus drama_stage_var(struct DramaStage* stage,
                            DramaId object,
                            const char *name,
                            struct DramaValue *out);

// One of the scene's `vars`, named without `world.`; its type is `NONE` if there is none of that name.
//
// The Stage owns what `*out` points to, until the next call of this function. `name` is not kept.
DramaStatus drama_stage_world_var(struct DramaStage* stage, const char *name, struct DramaValue *out);

// All the scene's `vars`, as a list of named values, sorted by name.
//
// The Stage owns what `*out` points to, until the next call of this function.
DramaStatus drama_stage_world_vars(struct DramaStage* stage, struct DramaValue *out);

// Whether an object is of this kind, or of one that is `like` it. `kind` is not kept.
DramaStatus drama_stage_is(struct DramaStage* stage, DramaId object, const char *kind, bool *out);

// An actor's Affection for an object, from -1 to 1.
DramaStatus drama_stage_affection(struct DramaStage* stage, DramaId actor, DramaId toward, float *out);

// A value that an actor keeps for an object; its type is `NONE` if the `toward` of its kind has none of that name.
//
// The Stage owns what `*out` points to, until the next call of this function. `name` is not kept.
DramaStatus drama_stage_toward(struct DramaStage* stage,
                               DramaId actor,
                               DramaId toward,
                               const char *name,
                               struct DramaValue *out);

// The state of the scene apart from its objects, as a record: DOORS, PERFORMANCES and STREAMED_OUT.
//
// The Stage owns what `*out` points to, until the next call of this function.
DramaStatus drama_stage_scene(struct DramaStage* stage, struct DramaValue *out);

// What an actor could do now, nearest first and then its Tasks: a list of records with BEHAVIOUR, OBJECT?, LABEL
// and ICON?. It may call the game's values and factors.
//
// The Stage owns what `*out` points to, until the next call of this function.
DramaStatus drama_stage_menu(struct DramaStage* stage,
                             DramaId actor,
                             struct DramaValue *out);

// Starts a recording from here, in place of any that is running. It holds the world's files, the level, and all
// input, with the answers of your callbacks.
DramaStatus drama_stage_start_recording(struct DramaStage* stage);

// Drops the recording, if one is running.
DramaStatus drama_stage_stop_recording(struct DramaStage* stage);

// All that has been recorded so far. Returns `NOT_NOW` if no recording is running.
//
// The Stage owns the bytes, until the next call of this function.
DramaStatus drama_stage_recording(struct DramaStage* stage, struct DramaBytes *out);

// Creates a replay: a Stage that plays a recording, and needs neither the world's files nor the game. Read it as any
// other Stage. A call that would change it returns `FORBIDDEN`, and it rejects any Command but `KEEP_DECISIONS`.
//
// You own `*out`, until `drama_stage_free`. The bytes are not kept.
DramaStatus drama_replay_open(const void *bytes,
                              size_t count,
                              struct DramaStage **out);

// Plays a replay's next tick, and says whether there was one.
DramaStatus drama_replay_tick(struct DramaStage* replay, bool *out);

// The first tick so far, counted from 1, that did not end as it was recorded; or 0 if there is none.
DramaStatus drama_replay_first_difference(struct DramaStage* replay, uint64_t *out);

// The version of this library that made the recording, as a text. Another version may replay it differently.
//
// The Stage owns what `*out` points to, until the next call of this function.
DramaStatus drama_replay_version(struct DramaStage* replay, struct DramaValue *out);

// Creates a replica from the message of `drama_broadcast_welcome`. A replica is a Stage that shows what its authority
// sends. Read it as any other Stage. A call that would change it returns `FORBIDDEN`, and it rejects every Command.
//
// The world and the level must be the authority's. Only the level of `game` is used, and `game` may be null.
//
// You own `*out`, until `drama_stage_free`. `library` and `game` are still yours. The bytes are not kept.
DramaStatus drama_replica_join(const struct DramaLibrary *library,
                               const struct DramaGame *game,
                               const void *bytes,
                               size_t count,
                               struct DramaStage **out);

// Gives a replica an update from its authority. Updates may come in any order, and twice. After `LIMIT`, one has been
// lost: join again.
//
// The bytes are not kept.
DramaStatus drama_replica_receive(struct DramaStage* replica,
                                  const void *bytes,
                                  size_t count);

// Plays the authority's next tick, and says whether that had been received. After `DAMAGED` or `INCOMPATIBLE`, the
// replica plays no more: join again.
DramaStatus drama_replica_tick(struct DramaStage* replica,
                               bool *out);

// How many ticks a replica has received and not yet played. Keep a few, to hide network jitter.
DramaStatus drama_replica_buffered(struct DramaStage* replica, uint64_t *out);

// Whether later updates are waiting for one that has not come. If it never will, join again.
DramaStatus drama_replica_has_gap(struct DramaStage* replica, bool *out);

// A Command for this player's avatar, as a message for `drama_broadcast_admit`. The Command is given as for
// `drama_stage_send`.
//
// The fields are copied. The Stage owns the bytes, until the next call of this function.
DramaStatus drama_replica_request(struct DramaStage* replica,
                                  DramaCommand command,
                                  const struct DramaValue *fields,
                                  size_t count,
                                  struct DramaBytes *out);

// Saves the whole state. Commands that have been sent since the last tick are not part of it.
//
// The Stage owns the bytes, until the next call of this function.
DramaStatus drama_stage_save(struct DramaStage* stage, struct DramaBytes *out);

// Loads a save, with its seed, its time and its ids. This sends no Events. The result is
// what was dropped because the files have changed since: a list of records with MESSAGE and NAME?.
//
// The bytes are not kept. The Stage owns what `*out` points to, until the next call of this function.
DramaStatus drama_stage_load(struct DramaStage* stage,
                             const void *bytes,
                             size_t count,
                             struct DramaValue *out);

// Reloads edited files. The next tick's Events report the changes. The result is as for `drama_stage_load`.
//
// `library` is still yours. The Stage owns what `*out` points to, until the next call of this function.
DramaStatus drama_stage_reload(struct DramaStage* stage,
                               const struct DramaLibrary *library,
                               struct DramaValue *out);

// Copies the whole state. This is faster than a save, but the copy lives only in memory. Commands that have been sent
// since the last tick are not part of it.
//
// You own `*out`, until `drama_snapshot_free`.
DramaStatus drama_stage_snapshot(struct DramaStage* stage,
                                 struct DramaSnapshot **out);

// Goes back to a snapshot of this Stage, or of another with the same world and level. The Events are then those of
// the tick before the snapshot.
//
// `snapshot` is still yours, and can be used again.
DramaStatus drama_stage_restore(struct DramaStage* stage,
                                const struct DramaSnapshot *snapshot);

// Frees a snapshot, which may be null.
void drama_snapshot_free(struct DramaSnapshot *snapshot);

// Creates a Stage with a Library's scene. Its spawns are among the first tick's Events. `game` may be null.
//
// You own `*out`, until `drama_stage_free`. It keeps what it needs of `library` and `game`, which are still yours.
DramaStatus drama_stage_new(const struct DramaLibrary *library,
                            uint64_t seed,
                            const struct DramaGame *game,
                            struct DramaStage **out);

// Frees a Stage, which may be null, and all its results. From one of its callbacks this returns `BUSY`, and
// the Stage is not freed.
DramaStatus drama_stage_free(struct DramaStage *stage);

// Applies the Commands that have been sent, and advances time by `dt` seconds, from 0 to 3600.
DramaStatus drama_stage_tick(struct DramaStage* stage, double dt);

// Queues a Command for the next tick. A malformed one, or a stale id, is an error now; one that the Stage then
// cannot carry out gives the Event `REJECTED`. A field whose type is `NONE` is ignored.
//
// The fields are copied. With a `count` of 0 they may be null.
DramaStatus drama_stage_send(struct DramaStage* stage,
                             DramaCommand command,
                             const struct DramaValue *fields,
                             size_t count);

// Adds an actor or a prop now, ahead of any Commands that are queued, and gives its id. `at` is three floats.
//
// The texts and the point are copied.
DramaStatus drama_stage_spawn(struct DramaStage* stage,
                              const char *name,
                              const char *kind,
                              const float *at,
                              DramaId *out);

// As `drama_stage_spawn`, and names the object after its kind, with a number that is free.
//
// The text and the point are copied.
DramaStatus drama_stage_spawn_numbered(struct DramaStage* stage,
                                       const char *kind,
                                       const float *at,
                                       DramaId *out);

// Shares the work of a tick among 1 to 256 threads, the calling one included. The story is the same on any number.
//
// The Stage owns the worker threads, until it is freed or this is called again.
DramaStatus drama_stage_set_threads(struct DramaStage* stage,
                                    uint32_t threads);

// The cause of the last failure on this thread, in words; empty before any.
//
// The library owns the text, which lasts until the next failure on this thread.
const char *drama_error(void);

// The version of the library that is running, such as "0.1.0".
//
// The library owns the text, which is always valid.
const char *drama_version(void);

// One field of a record. Its type is `NONE` if it is absent, or if `record` is null or not a record.
//
// What the result points to has the record's owner and lifetime.
struct DramaValue drama_field(const struct DramaValue *record, DramaKey key);

// The item of a list that has this name. Its type is `NONE` if there is none, or if a pointer is null.
//
// What the result points to has the list's owner and lifetime. `name` is not kept.
struct DramaValue drama_item(const struct DramaValue *list, const char *name);

// Makes a boolean. You do not need to free it.
struct DramaValue drama_bool(DramaKey key, bool truth);

// Makes an integer. You do not need to free it.
struct DramaValue drama_integer(DramaKey key, uint64_t integer);

// Makes a number. You do not need to free it.
struct DramaValue drama_number(DramaKey key, double number);

// Makes a point or a direction. You do not need to free it.
struct DramaValue drama_point(DramaKey key, float x, float y, float z);

// Makes an object, from its id. You do not need to free it.
struct DramaValue drama_object(DramaKey key, DramaId object);

// Makes a text. You still own `text`, which must last as long as the value is used.
struct DramaValue drama_text(DramaKey key, const char *text);

// Makes a list. You still own `items`, which must last as long as the value is used.
struct DramaValue drama_list(DramaKey key, const struct DramaValue *items, size_t count);

// Names a value, for a list such as a cast. You still own `name`, which must last as long as the value is used.
struct DramaValue drama_named(const char *name,
                              struct DramaValue value);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* DRAMA_PRINCESS_H */
