// The part of hamlet.h that it takes to join and to get meshes.
using System;
using System.Runtime.InteropServices;

namespace Hamlet
{
    public enum State { Connecting, Playing, Closed }

    public enum EventType
    {
        Verdict = 1, Saved, Synced, Chat, PlayerJoined, PlayerLeft, BlocksChanged, MeshChanged,
        SlotsChanged, Transfer
    }

    public enum Part { Opaque, Cutout, Water, Collider }

    [Flags]
    public enum Style { LeftHanded = 1, Clockwise = 2, VUp = 4, Merged = 8 }

    [StructLayout(LayoutKind.Sequential)]
    public struct Event
    {
        public long Request;
        public EventType Type;
        public int Saving, Player, X, Y, Z, Block;
        // UTF-8, up to a zero byte.
        [MarshalAs(UnmanagedType.ByValArray, SizeConst = 64)] public byte[] Name;
        [MarshalAs(UnmanagedType.ByValArray, SizeConst = 400)] public byte[] Text;
        [MarshalAs(UnmanagedType.ByValArray, SizeConst = 400)] public byte[] Detail;
        [MarshalAs(UnmanagedType.ByValArray, SizeConst = 8)] int[] reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Motion
    {
        public double X, Y, Z, VelocityX, VelocityY, VelocityZ;
        public int OnGround, InLiquid, AtRest, Held;
        [MarshalAs(UnmanagedType.ByValArray, SizeConst = 8)] int[] reserved;
    }

    [StructLayout(LayoutKind.Sequential)]
    public struct Triangles
    {
        public int VertexCount, IndexCount;
        public IntPtr Indices, Positions, Normals, Uvs, Tiles, Colours, Lights;
        [MarshalAs(UnmanagedType.ByValArray, SizeConst = 4)] IntPtr[] reserved;
    }

    public static class Native
    {
        const string Library = "hamlet-client";
        public const int KeySize = 32, AllSections = 0xFFFF;

        [DllImport(Library)]
        public static extern IntPtr hamlet_connect(
            string host, int port, string name, byte[] secretKey, byte[] serverKey);
        [DllImport(Library)]
        public static extern void hamlet_close(IntPtr client);
        [DllImport(Library)]
        public static extern IntPtr hamlet_follow(IntPtr client);
        [DllImport(Library)]
        public static extern State hamlet_poll(IntPtr client, int timeoutMs);
        // Not a string, which the runtime would free.
        [DllImport(Library)]
        public static extern IntPtr hamlet_error_text(IntPtr client);
        [DllImport(Library)]
        public static extern int hamlet_next_event(IntPtr client, out Event next);
        [DllImport(Library)]
        public static extern long hamlet_set_view(IntPtr client, int blockRadius, int meshRadius);
        [DllImport(Library)]
        public static extern long hamlet_sync(IntPtr client);
        [DllImport(Library)]
        public static extern void hamlet_motion(IntPtr client, out Motion motion);
        [DllImport(Library)]
        public static extern IntPtr hamlet_atlas(IntPtr client, out int size);
        [DllImport(Library)]
        public static extern IntPtr hamlet_geometry_create();
        [DllImport(Library)]
        public static extern void hamlet_geometry_free(IntPtr geometry);
        [DllImport(Library)]
        public static extern int hamlet_expand_mesh(
            IntPtr client, int chunkX, int chunkZ, int sections, Style style, IntPtr geometry);
        [DllImport(Library)]
        public static extern void hamlet_triangles(
            IntPtr geometry, Part part, out Triangles triangles);
    }
}
