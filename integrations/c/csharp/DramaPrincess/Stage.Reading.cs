using System;
using System.Collections.Generic;

namespace DramaPrincess
{
    // Queries. They do not change the Stage's state.
    public sealed unsafe partial class Stage
    {
        readonly Dictionary<long, string> namesByAddress = new Dictionary<long, string>();

        /// <summary>The seconds that have passed in ticks. <see cref="Command.SkipTime"/> does not count.</summary>
        public double Time
        {
            get
            {
                using (var call = new Call(this))
                {
                    call.Check(Native.drama_stage_time(call.Handle, out double time));
                    return time;
                }
            }
        }

        /// <summary>Seconds since the story began, with those that were skipped.</summary>
        public double StoryTime
        {
            get
            {
                using (var call = new Call(this))
                {
                    call.Check(Native.drama_stage_story_time(call.Handle, out double time));
                    return time;
                }
            }
        }

        /// <summary>What one of the scene's <c>clocks</c> shows, or null if there is none of that name.</summary>
        public double? Clock(string name)
        {
            using (var call = new Call(this))
            {
                call.Check(Native.drama_stage_clock(call.Handle, call.Scratch.Text(name), out NativeValue shown));
                return shown.Type == ValueKind.None ? (double?)null : shown.Number;
            }
        }

        /// <summary>Fills a list with the pose of every actor and prop. Reuse the list to avoid garbage.</summary>
        public void GetPoses(List<ObjectPose> poses)
        {
            if (poses == null) throw new ArgumentNullException(nameof(poses));
            using (var call = new Call(this))
            {
                call.Check(Native.drama_stage_poses(call.Handle, out NativeArray array));
                poses.Clear();
                var native = (NativePose*)array.Items;
                for (int i = 0; i < (int)array.Count; i++) poses.Add(new ObjectPose(native[i], NameAt(native[i].Clip)));
            }
        }

        /// <summary>Fills a list with every layer in which an actor has a Goal. Reuse it to avoid garbage.</summary>
        public void GetLayers(List<ActorLayer> layers)
        {
            if (layers == null) throw new ArgumentNullException(nameof(layers));
            using (var call = new Call(this))
            {
                call.Check(Native.drama_stage_layers(call.Handle, out NativeArray array));
                layers.Clear();
                var native = (NativeLayer*)array.Items;
                for (int i = 0; i < (int)array.Count; i++)
                {
                    layers.Add(new ActorLayer
                    {
                        Actor = new ObjectId(native[i].Actor),
                        Name = NameAt(native[i].Name),
                        Behaviour = NameAt(native[i].Behaviour),
                        Clip = NameAt(native[i].Clip),
                    });
                }
            }
        }

        string NameAt(IntPtr address)
        {
            if (*(byte*)address == 0) return null;
            if (namesByAddress.TryGetValue((long)address, out string name)) return name;
            return namesByAddress[(long)address] = Utf8.Read((byte*)address);
        }

        /// <summary>How an actor wants the game to move its body.</summary>
        public Steering SteeringOf(ObjectId actor)
        {
            using (var call = new Call(this))
            {
                call.Check(Native.drama_stage_steering(call.Handle, actor.Number, out NativeSteering steering));
                return new Steering(steering);
            }
        }

        /// <summary>A hash of the whole state. It is slow, so do not call it in every frame.</summary>
        public ulong Hash()
        {
            using (var call = new Call(this))
            {
                call.Check(Native.drama_stage_hash(call.Handle, out ulong hash));
                return hash;
            }
        }

        /// <summary>The object with this name, or none.</summary>
        public ObjectId Find(string name)
        {
            using (var call = new Call(this))
            {
                call.Check(Native.drama_stage_find(call.Handle, call.Scratch.Text(name), out ulong id));
                return new ObjectId(id);
            }
        }

        /// <summary>A player's avatar, or none.</summary>
        public ObjectId Avatar(uint player = 0)
        {
            using (var call = new Call(this))
            {
                call.Check(Native.drama_stage_avatar(call.Handle, player, out ulong id));
                return new ObjectId(id);
            }
        }

        /// <summary>An actor's Affection for an object, from -1 to 1.</summary>
        public float Affection(ObjectId actor, ObjectId toward)
        {
            using (var call = new Call(this))
            {
                call.Check(Native.drama_stage_affection(call.Handle, actor.Number, toward.Number, out float value));
                return value;
            }
        }

        /// <summary>A value of its kind's <c>toward</c> that an actor keeps for an object. It may be absent.</summary>
        public Value Toward(ObjectId actor, ObjectId toward, string name)
        {
            using (var call = new Call(this))
            {
                byte* text = call.Scratch.Text(name);
                Status status = Native.drama_stage_toward(call.Handle, actor.Number, toward.Number, text, out var value);
                return call.Copy(status, ref value);
            }
        }

        /// <summary>What an actor could do now, nearest first and then its Tasks.</summary>
        public Choice[] Menu(ObjectId actor)
        {
            using (var call = new Call(this))
            {
                call.Check(Native.drama_stage_menu(call.Handle, actor.Number, out NativeValue menu));
                return Value.ItemsOf(menu, record => new Choice(record));
            }
        }

        /// <summary>An object's name. It is known for every id in the Events, even if just despawned.</summary>
        public string NameOf(ObjectId id)
        {
            using (var call = new Call(this))
                return call.Copy(Native.drama_stage_name(call.Handle, id.Number, out NativeValue name), ref name).Text;
        }

        /// <summary>An object as a record, with the fields that <c>drama_stage_object</c> lists.</summary>
        public Value Describe(ObjectId id)
        {
            using (var call = new Call(this))
                return call.Copy(Native.drama_stage_object(call.Handle, id.Number, out NativeValue record), ref record);
        }

        /// <summary>A record of the Doors, the Performances and what is StreamedOut.</summary>
        public Value DescribeScene() => Read(Native.drama_stage_scene);

        /// <summary>An object's drive or trait, which may be absent.</summary>
        public Value Var(ObjectId id, string name)
        {
            using (var call = new Call(this))
            {
                Status status = Native.drama_stage_var(call.Handle, id.Number, call.Scratch.Text(name), out var value);
                return call.Copy(status, ref value);
            }
        }

        /// <summary>One of the scene's <c>vars</c>, which may be absent.</summary>
        public Value WorldVar(string name)
        {
            using (var call = new Call(this))
            {
                Status status = Native.drama_stage_world_var(call.Handle, call.Scratch.Text(name), out var value);
                return call.Copy(status, ref value);
            }
        }

        /// <summary>All the scene's <c>vars</c>, as named values.</summary>
        public Value WorldVars() => Read(Native.drama_stage_world_vars);

        /// <summary>A record of the Bounds, the Obstacles, the Links and the LevelParts.</summary>
        public Value DescribeLayout() => Read(Native.drama_stage_layout);

        /// <summary>An Await for each question that waits for an answer. A load sends no Events, so read them here.</summary>
        public StageEvent[] Questions()
        {
            using (var call = new Call(this))
            {
                call.Check(Native.drama_stage_questions(call.Handle, out NativeValue questions));
                return Value.ItemsOf(questions, record => new StageEvent(record));
            }
        }

        /// <summary>Whether an object is of this kind, or of one that is <c>like</c> it.</summary>
        public bool Is(ObjectId id, string kind)
        {
            using (var call = new Call(this))
            {
                call.Check(Native.drama_stage_is(call.Handle, id.Number, call.Scratch.Text(kind), out byte holds));
                return holds != 0;
            }
        }

        /// <summary>The objects that overlap a box, such as the bounds of a camera's view.</summary>
        public ObjectId[] ObjectsWithin(Point min, Point max)
        {
            using (var call = new Call(this))
            {
                call.Check(Native.drama_stage_objects_within(call.Handle, &min, &max, out NativeValue found));
                return Value.ItemsOf(found, item => item.Object);
            }
        }
    }
}
