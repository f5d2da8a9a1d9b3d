using System;

namespace DramaPrincess
{
    // Adding parts to the level and removing them while the story runs.
    public sealed unsafe partial class Stage
    {
        /// <summary>
        /// Adds triangles to the level now, in place of any part of that name: three indices each, counter-clockwise
        /// seen from above. Only the tiles that they touch are baked.
        /// </summary>
        public void AddLevelPart(string name, Point[] vertices, int[] indices)
        {
            Game.CheckTriangles(vertices, indices);
            using (var call = new Call(this))
            fixed (Point* firstVertex = vertices)
            fixed (int* firstIndex = indices)
            {
                call.Check(Native.drama_stage_add_level_part(
                    call.Handle, call.Scratch.Text(name),
                    firstVertex, (UIntPtr)vertices.Length, firstIndex, (UIntPtr)(indices.Length / 3)));
            }
        }

        /// <summary>Removes a part that <see cref="AddLevelPart"/> has added.</summary>
        public void RemoveLevelPart(string name)
        {
            using (var call = new Call(this))
            {
                call.Check(Native.drama_stage_remove_level_part(call.Handle, call.Scratch.Text(name)));
            }
        }
    }
}
