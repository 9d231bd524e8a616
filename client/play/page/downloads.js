// The server's files that the program asks for as it runs, of which there is a fixed number.
import {putBytes, textAt} from './memory.js';

const [COMING, FAILED] = [-1, -2];
const PATIENCE_MS = 30_000;

/** @typedef {{result: Uint8Array | number, endedMs: number, tookMs: number}} Download */

/** @type {Map<string, Download>} */
const downloads = new Map();

/** @param {string} path @param {Download} into */
async function fetchInto(path, into) {
    const startedMs = performance.now(), stop = new AbortController();
    setTimeout(() => stop.abort(), PATIENCE_MS);
    into.endedMs = Infinity;
    try {
        const response = await fetch(path, {signal: stop.signal});
        into.result = response.ok ? new Uint8Array(await response.arrayBuffer()) : FAILED;
    } catch {
        into.result = FAILED;
    }
    into.endedMs = performance.now();
    into.tookMs = into.endedMs - startedMs;
}

/** @param {number} pointer @param {number} freshMs @param {number} out @param {number} size */
export function download(pointer, freshMs, out, size) {
    const path = textAt(pointer);
    const known = downloads.get(path) ?? {result: COMING, endedMs: -Infinity, tookMs: 0};
    const {result} = known;
    downloads.set(path, known);
    if (performance.now() - known.endedMs > freshMs) {
        fetchInto(path, known);
    }
    return typeof result === 'number' ? result : putBytes(result, out, size);
}

/** @param {number} pointer */
export function downloadMs(pointer) {
    return downloads.get(textAt(pointer))?.tookMs ?? 0;
}
