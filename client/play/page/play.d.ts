// What Emscripten makes of hamlet-play, as far as the page uses it.

interface Stream {
    path: string;
    position: number;
}

type Transfer = (stream: Stream, bytes: Uint8Array, offset: number, size: number, at?: number) =>
    number;

export interface Files {
    mkdir(path: string): void;
    open(path: string, mode: string): Stream;
    read: Transfer;
    write: Transfer;
}

export interface Program {
    ENV: Record<string, string>;
    FS: Files;
    GL: {
        registerContext(context: WebGL2RenderingContext, wishes: {majorVersion: number}): number;
        makeContextCurrent(handle: number): void;
    };
    callMain(flags: string[]): void;
    _web_frame(shown: number): void;
}

export default function load(hooks: {
    callPage(name: string, heap: Uint8Array, values: Iterable<number>): unknown,
    preRun: ((program: Program) => void)[],
    printErr(line: string): void,
}): Promise<Program>;
