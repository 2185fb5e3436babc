// Runs the module that the engine makes of a game's rules. `crates/wasm/src/machine_code.rs` is the other side.

export interface MachineCodeExports {
  memory: WebAssembly.Memory;
  rules_roll: (sides: number, site: number) => number;
  rules_below: (chances: bigint, sides: number, site: number) => number;
  rules_pow: (base: number, exponent: number) => number;
  rules_ask: (options: bigint, count: number, site: number) => bigint;
}

type Entry = (argument: bigint) => bigint;

/** Stands for a trap, or for a question with no answer. */
const STOPPED = -(2n ** 63n);

/** A crash of the engine while it answered the rules. It must not be taken for a trap in the rules themselves. */
class EngineCrash extends Error {}

/** What the engine imports as `machine_code`. Its exports exist only after these do. */
export function machineCodeImports(engine: () => MachineCodeExports): WebAssembly.ModuleImports {
  /** The entries of each instance, by their numbers. */
  const instances: Entry[][] = [];

  function ask(options: bigint, count: number, site: number): bigint {
    let answer: bigint;
    try {
      answer = engine().rules_ask(options, count, site);
    } catch (cause) {
      throw new EngineCrash(String(cause), { cause });
    }
    if (answer === STOPPED) throw new Error("the question has no answer");
    return answer;
  }

  function instantiate(number: number, address: number, length: number): boolean {
    // Exports that are passed on as they are get called with no trip through JavaScript.
    const { memory, rules_roll: roll, rules_below: below, rules_pow: pow } = engine();
    const host = { memory, roll, below, pow, ask, next: (): number => -1 };
    try {
      const module = new WebAssembly.Module(new Uint8Array(memory.buffer, address >>> 0, length));
      const { exports } = new WebAssembly.Instance(module, { host });
      const entries: Entry[] = [];
      while (entries.length in exports) entries.push(exports[entries.length] as Entry);
      instances[number] = entries;
      return true;
    } catch (error) {
      console.error("The rules will run slowly, since the browser refused their machine code.", error);
      return false;
    }
  }

  function call(number: number, entry: number, argument: bigint): bigint {
    try {
      return instances[number]?.[entry]?.(argument) ?? STOPPED;
    } catch (error) {
      if (error instanceof EngineCrash) throw error;
      return STOPPED;
    }
  }

  return { instantiate, call };
}
