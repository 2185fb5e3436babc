using System;
using System.Runtime.InteropServices;
using System.Text;
using Newtonsoft.Json.Linq;

namespace RulepackExample
{
    /// <summary>One server of the C library. Any JSON library that can leave fields out will do.</summary>
    internal sealed class Rulepack : IDisposable
    {
        private readonly ulong server = NativeMethods.Open();

        /// <summary>Sends one request, and gives its result. A refusal is an InvalidOperationException.</summary>
        public JToken Call(string operation, object arguments)
        {
            JObject request = JObject.FromObject(arguments);
            request["op"] = operation;
            IntPtr pointer = NativeMethods.Call(server, Encoding.UTF8.GetBytes(request + "\0"));
            string text = Marshal.PtrToStringUTF8(pointer);
            NativeMethods.Free(pointer);
            JObject response = JObject.Parse(text);
            return response["ok"] ?? throw new InvalidOperationException((string)response["error"]["message"]);
        }

        public void Dispose() => NativeMethods.Close(server);
    }

    internal static class NativeMethods
    {
        private const string Library = "rulepack_c";

        [DllImport(Library, EntryPoint = "rulepack_open")]
        internal static extern ulong Open();

        // With `string` as its result, the runtime would free the response with the wrong allocator.
        [DllImport(Library, EntryPoint = "rulepack_call")]
        internal static extern IntPtr Call(ulong server, byte[] request);

        [DllImport(Library, EntryPoint = "rulepack_free")]
        internal static extern int Free(IntPtr response);

        [DllImport(Library, EntryPoint = "rulepack_close")]
        internal static extern int Close(ulong server);
    }
}
