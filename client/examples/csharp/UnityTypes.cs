// Stand-ins with the layout of Unity's own types. Leave this file out of a Unity project.
namespace UnityEngine
{
    public struct Vector2
    {
        public float x, y;
    }

    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z)
        {
            this.x = x;
            this.y = y;
            this.z = z;
        }
    }

    public struct Color32
    {
        public byte r, g, b, a;
    }
}
