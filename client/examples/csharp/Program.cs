// Joins a server, and prints the arrays of the chunk that the player stands in as JSON.
//
//     mcs -out:chunk.exe *.cs
//     head -c 32 /dev/urandom >ada.secret
//     LD_LIBRARY_PATH=PREFIX/lib mono chunk.exe 127.0.0.1 28450 ada ada.secret
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;
using Hamlet;
using UnityEngine;
using Event = Hamlet.Event;

static class Program
{
    // A game would poll once a frame, without waiting, and expand a chunk on each MeshChanged.
    static bool WaitForView(IntPtr client)
    {
        bool asked = false;
        for (State state; (state = Native.hamlet_poll(client, 50)) != State.Closed;)
        {
            if (state == State.Playing && !asked)
                asked = Native.hamlet_set_view(client, 1, 1) != 0 && Native.hamlet_sync(client) != 0;
            for (Event next; Native.hamlet_next_event(client, out next) != 0;)
            {
                if (next.Type == EventType.Synced)
                    return true;
            }
        }
        return false;
    }

    static string List<T>(IEnumerable<T> items) =>
        "[" + string.Join(",", items.Select(item => FormattableString.Invariant($"{item}"))) + "]";

    static string Json(Vector3 v) => List(new[] { v.x, v.y, v.z });

    static void Print(ChunkArrays chunk, byte[] atlasPng)
    {
        var fields = new Dictionary<string, string>
        {
            ["position"] = Json(chunk.Position),
            ["vertices"] = List(chunk.Vertices.Select(Json)),
            ["normals"] = List(chunk.Normals.Select(Json)),
            ["uv"] = List(chunk.Uvs.Select(uv => List(new[] { uv.x, uv.y }))),
            ["colors32"] = List(chunk.Colours.Select(c => List(new[] { c.r, c.g, c.b, c.a }))),
            ["submeshes"] = List(chunk.Submeshes.Select(List)),
            ["collider_vertices"] = List(chunk.ColliderVertices.Select(Json)),
            ["collider_triangles"] = List(chunk.ColliderTriangles),
            ["atlas_png"] = '"' + Convert.ToBase64String(atlasPng) + '"',
        };
        Console.WriteLine("{" + string.Join(",", fields.Select(f => $"\"{f.Key}\":{f.Value}")) + "}");
    }

    // Returns why it failed, or null.
    static string Run(IntPtr client)
    {
        if (!WaitForView(client))
            return Marshal.PtrToStringAnsi(Native.hamlet_error_text(client));
        Motion feet;
        Native.hamlet_motion(client, out feet);
        ChunkArrays chunk =
            ChunkArrays.Expand(client, (int)Math.Floor(feet.X / 16), (int)Math.Floor(feet.Z / 16));
        if (chunk == null)
            return "there is no mesh to take here";
        int size;
        IntPtr atlas = Native.hamlet_atlas(client, out size);
        Print(chunk, ChunkArrays.Copy<byte>(atlas, size));
        return null;
    }

    static int Main(string[] args)
    {
        int port;
        byte[] secret = args.Length == 4 && File.Exists(args[3]) ? File.ReadAllBytes(args[3]) : null;
        if (secret?.Length != Native.KeySize || !int.TryParse(args[1], out port))
        {
            Console.Error.WriteLine("usage: chunk.exe HOST PORT NAME FILE_OF_32_SECRET_BYTES");
            return 2;
        }
        IntPtr client = Native.hamlet_connect(args[0], port, args[2], secret, null);
        string failure = Run(client);
        Native.hamlet_close(client);
        if (failure != null)
            Console.Error.WriteLine(failure);
        return failure == null ? 0 : 1;
    }
}
