// The engine's WebAssembly module, as a worker calls it. `crates/wasm` is the other side.
import { type MachineCodeExports, machineCodeImports } from "./machine-code";

export interface EngineExports extends MachineCodeExports {
  inbox(length: number): number;
  put_file(pathLength: number): void;
  put_names(): void;
  answer(): void;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export class EngineModule {
  private exports!: EngineExports;
  private onLine: (line: string) => void = () => undefined;
  private panic: string | undefined;

  async start(module: WebAssembly.Module): Promise<void> {
    const worker = {
      send_line: (address: number, length: number): void => {
        this.onLine(this.textAt(address, length));
      },
      report_panic: (address: number, length: number): void => {
        this.panic = this.textAt(address, length);
      },
    };
    const imports = { worker, machine_code: machineCodeImports(() => this.exports) };
    const instance = await WebAssembly.instantiate(module, imports);
    this.exports = instance.exports as unknown as EngineExports;
  }

  putFile(path: string, contents: Uint8Array): void {
    const pathBytes = encoder.encode(path);
    const inbox = this.inbox(pathBytes.length + contents.length);
    inbox.set(pathBytes);
    inbox.set(contents, pathBytes.length);
    this.exports.put_file(pathBytes.length);
  }

  putNames(paths: string[]): void {
    this.write(paths.map((path) => `${path}\0`).join(""));
    this.exports.put_names();
  }

  /** Gives `onLine` each line of progress, and last the response. If this throws, the module is of no more use. */
  answer(request: string, onLine: (line: string) => void): void {
    this.onLine = onLine;
    this.write(request);
    try {
      this.exports.answer();
    } catch (trap) {
      throw this.panic === undefined ? trap : new Error(this.panic);
    }
  }

  private write(text: string): void {
    const bytes = encoder.encode(text);
    this.inbox(bytes.length).set(bytes);
  }

  private inbox(length: number): Uint8Array {
    // Making room can grow the memory, which replaces its buffer. So the buffer is fetched after.
    const address = this.exports.inbox(length) >>> 0;
    return new Uint8Array(this.exports.memory.buffer, address, length);
  }

  private textAt(address: number, length: number): string {
    return decoder.decode(new Uint8Array(this.exports.memory.buffer, address >>> 0, length));
  }
}
