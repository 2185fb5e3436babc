// Plays a battle between two of a pack's trainers, and prints each event as a line of JSON.
// After the second round it saves, and goes on from the save.
//
//     mcs -reference:Newtonsoft.Json.dll -out:battle.exe examples/csharp/*.cs
//     LD_LIBRARY_PATH=target/release mono battle.exe demo Sable Alder 7

using System;
using System.Reflection;
using System.Text;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

[assembly: AssemblyVersion("1.0")]
[assembly: CLSCompliant(false)]

namespace RulepackExample
{
    internal static class Battle
    {
        private const int SaveAfterRound = 2;
        private const int MaxRounds = 1000;

        private static int Main(string[] args)
        {
            if (args.Length != 4 || !ulong.TryParse(args[3], out ulong seed))
            {
                Console.Error.WriteLine("usage: battle PACK TRAINER TRAINER SEED");
                return 1;
            }
            Console.OutputEncoding = new UTF8Encoding(encoderShouldEmitUTF8Identifier: false);
            try
            {
                using (var server = new Rulepack())
                {
                    JToken pack = server.Call("load", new { source = args[0] })["pack"];
                    var setup = new { sides = new[] { new { trainer = args[1] }, new { trainer = args[2] } } };
                    Play(server, pack, server.Call("start", new { pack, seed, setup }));
                }
                return 0;
            }
            catch (InvalidOperationException refusal)
            {
                Console.Error.WriteLine(refusal.Message);
                return 1;
            }
        }

        private static void Play(Rulepack server, JToken pack, JToken step)
        {
            // For a player, a side is { choices = [...] }, with one from the `choices` request for each slot.
            var sides = new[] { new { policy = "trainer" }, new { policy = "random" } };
            while (true)
            {
                foreach (JToken happening in step["events"])
                {
                    Console.WriteLine(happening.ToString(Formatting.None));
                }
                int round = (int)step["round"];
                if ((string)step["next"]["request"] == "over" || round >= MaxRounds)
                {
                    return;
                }
                if (round == SaveAfterRound)
                {
                    // A save is a string. A game would keep it in its own save file.
                    JToken save = server.Call("save", new { battle = step["battle"] })["save"];
                    server.Call("close", new { battle = step["battle"] });
                    step = server.Call("restore", new { pack, save });
                    Console.Error.WriteLine($"saved after round {step["round"]}");
                }
                step = server.Call("choose", new { battle = step["battle"], sides });
            }
        }
    }
}
