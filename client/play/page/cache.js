// Keeps the library's cache file between visits, in IndexedDB, by pieces. The library trusts
// nothing in that file, so a piece that is lost, stale or another tab's costs only a download.

export const CACHE_FOLDER = '/cache';
export const CACHE_MIB = 32;

const PATH = `${CACHE_FOLDER}/hamlet/chunks`;
const STORE = 'pieces';
const PIECE_BYTES = 64 << 10;
const SAVE_PERIOD_MS = 2000;
const LOAD_PATIENCE_MS = 2000;

/** @typedef {{at: number, bytes: Uint8Array}} Piece */
/** @typedef {{database: IDBDatabase, pieces: Piece[]}} Kept */

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function resultOf(request) {
    return new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
    });
}

async function read() {
    const opening = indexedDB.open('hamlet-cache');
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, {keyPath: 'at'});
    const database = await resultOf(opening);
    return {
        database,
        pieces: await resultOf(database.transaction(STORE).objectStore(STORE).getAll())
    };
}

/** @returns {Promise<Kept | undefined>} nothing where the browser keeps none, or is slow to */
export function loadCache() {
    const patience = new Promise(resolve => setTimeout(resolve, LOAD_PATIENCE_MS));
    return Promise.race([read().catch(console.warn), patience]);
}

/** @param {import('./play.js').Files} files @param {Kept | undefined} kept */
export function mountCache(files, kept) {
    files.mkdir(CACHE_FOLDER);
    files.mkdir(`${CACHE_FOLDER}/hamlet`);
    if (!kept) {
        return;
    }
    const own = files.open(PATH, 'w+');
    for (const {at, bytes} of kept.pieces.reverse()) {  // from the end, so that it grows once
        files.write(own, bytes, 0, bytes.length, at);
    }

    /** @type {Set<number>} */
    const changed = new Set();
    const write = files.write;
    files.write = (stream, bytes, offset, size, position) => {
        const start = position ?? stream.position;
        if (stream.path === PATH) {
            for (let at = start - start % PIECE_BYTES; at < start + size; at += PIECE_BYTES) {
                changed.add(at);
            }
        }
        return write(stream, bytes, offset, size, position);
    };

    const save = () => {
        const places = [...changed];
        changed.clear();
        if (places.length) {
            const store = kept.database.transaction(STORE, 'readwrite').objectStore(STORE);
            for (const at of places) {
                const bytes = new Uint8Array(PIECE_BYTES);
                files.read(own, bytes, 0, PIECE_BYTES, at);
                store.put({at, bytes});
            }
        }
    };
    kept.pieces = [];
    setInterval(save, SAVE_PERIOD_MS);
    document.addEventListener('visibilitychange', save);
}
