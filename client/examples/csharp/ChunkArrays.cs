// One chunk, as the arrays that Unity's Mesh and MeshCollider take.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;
using UnityEngine;

namespace Hamlet
{
    public class ChunkArrays
    {
        public Vector3 Position; // of the chunk's game object
        public readonly List<Vector3> Vertices = new List<Vector3>();
        public readonly List<Vector3> Normals = new List<Vector3>();
        public readonly List<Vector2> Uvs = new List<Vector2>();
        public readonly List<Color32> Colours = new List<Color32>();
        public readonly int[][] Submeshes = new int[3][]; // opaque, cutout and water
        public Vector3[] ColliderVertices;
        public int[] ColliderTriangles;

        // Null if the client does not hold that mesh, or it is too large to take whole.
        public static ChunkArrays Expand(IntPtr client, int chunkX, int chunkZ)
        {
            const Style unity = Style.LeftHanded | Style.Clockwise | Style.VUp;
            IntPtr geometry = Native.hamlet_geometry_create();
            try
            {
                int expanded = Native.hamlet_expand_mesh(
                    client, chunkX, chunkZ, Native.AllSections, unity, geometry);
                if (expanded != 1)
                    return null;
                var chunk = new ChunkArrays { Position = new Vector3(chunkX * 16, 0, -chunkZ * 16) };
                Triangles part;
                for (var layer = Part.Opaque; layer < Part.Collider; layer++)
                {
                    Native.hamlet_triangles(geometry, layer, out part);
                    chunk.AddSubmesh(layer, part);
                }
                Native.hamlet_triangles(geometry, Part.Collider, out part);
                chunk.ColliderVertices = Copy<Vector3>(part.Positions, part.VertexCount);
                chunk.ColliderTriangles = Copy<int>(part.Indices, part.IndexCount);
                return chunk;
            }
            finally
            {
                Native.hamlet_geometry_free(geometry);
            }
        }

        void AddSubmesh(Part layer, Triangles part)
        {
            int first = Vertices.Count;
            Submeshes[(int)layer] =
                Copy<int>(part.Indices, part.IndexCount).Select(index => first + index).ToArray();
            Vertices.AddRange(Copy<Vector3>(part.Positions, part.VertexCount));
            Normals.AddRange(Copy<Vector3>(part.Normals, part.VertexCount));
            Uvs.AddRange(Copy<Vector2>(part.Uvs, part.VertexCount));
            Colours.AddRange(Copy<Color32>(part.Colours, part.VertexCount));
        }

        // The library's arrays are laid out as Unity's are, so their bytes are copied as they stand.
        public static T[] Copy<T>(IntPtr source, int count) where T : struct
        {
            var items = new T[count];
            if (count == 0)
                return items;
            var bytes = new byte[count * Marshal.SizeOf(typeof(T))];
            Marshal.Copy(source, bytes, 0, bytes.Length);
            GCHandle pinned = GCHandle.Alloc(items, GCHandleType.Pinned);
            Marshal.Copy(bytes, 0, pinned.AddrOfPinnedObject(), bytes.Length);
            pinned.Free();
            return items;
        }
    }
}
