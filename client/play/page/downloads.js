// The server's files that the program asks for as it runs, of which there is a fixed number.
import {putBytes, textAt} from './memory.js';

const [COMING, FAILED] = [-1, -2];
const PATIENCE_MS = 30_000;

/** @typedef {{result: Uint8Array | number, startedMs: number, tookMs: number}} Download */

/** @type {Map<string, Download>} */
const downloads = new Map();

/** @param {string} path */
function start(path) {
    /** @type {Download} */
    const download = {result: COMING, startedMs: performance.now(), tookMs: 0};
    const stop = new AbortController();
    setTimeout(() => stop.abort(), PATIENCE_MS);
    fetch(path, {signal: stop.signal})
        .then(async response => response.ok ? new Uint8Array(await response.arrayBuffer()) : FAILED)
        .catch(() => FAILED)
        .then(
            result =>
                Object.assign(download, {result, tookMs: performance.now() - download.startedMs}));
    downloads.set(path, download);
    return download;
}

/** @param {number} pointer @param {number} sinceMs @param {number} out @param {number} size */
export function download(pointer, sinceMs, out, size) {
    const path = textAt(pointer), known = downloads.get(path);
    const {result} = known && known.startedMs >= sinceMs ? known : start(path);
    return typeof result === 'number' ? result : putBytes(result, out, size);
}

/** @param {number} pointer */
export function downloadMs(pointer) {
    return downloads.get(textAt(pointer))?.tookMs ?? 0;
}
