// The program's memory, and the words of the last failure. Pointers are offsets into it.

/** @type {Uint8Array} */
let heap = new Uint8Array();
let failure = '';

/**
 * Memory moves as it grows, so each call from the program gives it anew.
 * @param {Uint8Array} current
 */
export function useHeap(current) {
    heap = current;
}

/** @param {number} pointer @param {number} size */
export function bytesAt(pointer, size) {
    return heap.subarray(pointer, pointer + size);
}

/** @param {number} pointer */
export function textAt(pointer) {
    return new TextDecoder().decode(heap.subarray(pointer, heap.indexOf(0, pointer)));
}

/**
 * Writes as much as fits.
 * @param {Uint8Array} bytes @param {number} pointer @param {number} size
 */
export function putBytes(bytes, pointer, size) {
    heap.set(bytes.subarray(0, size), pointer);
    return bytes.length;
}

/**
 * Writes as much as fits with a NUL.
 * @param {string} text @param {number} pointer @param {number} size
 */
export function putText(text, pointer, size) {
    const {written = 0} = new TextEncoder().encodeInto(text, bytesAt(pointer, size - 1));
    heap[pointer + written] = 0;
}

/**
 * Keeps the words for the program, and returns what to tell it.
 * @param {string} words
 */
export function fail(words, outcome = 0) {
    failure = words;
    return outcome;
}

/** @param {number} pointer @param {number} size */
export function lastError(pointer, size) {
    putText(failure, pointer, size);
}
