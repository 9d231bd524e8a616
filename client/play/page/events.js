// The queue of events for the program.
import {bytesAt, putText} from './memory.js';

/** EventType, of system.h. */
export const Type = {
    KEY_DOWN: 0,
    KEY_UP: 1,
    POINTER: 2,
    WHEEL: 3,
    TOUCH_DOWN: 4,
    TOUCH_MOVE: 5,
    TOUCH_UP: 6,
    TEXT: 7,
    COPY: 9,
    FILE: 10,
    FOCUS_LOST: 11,
};

/** PageEvent, of page.h, in its order. */
const BLANK = {
    type: 0,
    button: -1,
    repeat: 0,
    shift: 0,
    control: 0,
    x: 0,
    y: 0,
    dx: 0,
    dy: 0,
    finger: 0
};

/** When it is full, the oldest is dropped. */
const QUEUE_MAX = 4096;

/** @type {{fields: typeof BLANK, text: string}[]} */
const queue = [];

let isHeldBack = false;

/** @param {boolean} held */
export function holdBack(held) {
    isHeldBack = held;
}

/** @param {Partial<typeof BLANK>} fields */
export function post(fields, text = '') {
    if (queue.push({fields: {...BLANK, ...fields}, text}) > QUEUE_MAX) {
        queue.shift();
    }
}

/** @param {KeyboardEvent | MouseEvent} event */
export function modifiersOf(event) {
    return {shift: +event.shiftKey, control: +event.ctrlKey};
}

/** @param {number} fields @param {number} text @param {number} size */
export function nextEvent(fields, text, size) {
    const event = isHeldBack ? undefined : queue.shift();
    if (event) {
        const numbers = new Uint8Array(Float64Array.from(Object.values(event.fields)).buffer);
        bytesAt(fields, numbers.length).set(numbers);
        putText(event.text, text, size);
    }
    return +!!event;
}
