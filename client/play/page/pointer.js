// The mouse and fingers.
import {modifiersOf, post, Type} from './events.js';
import {keysDown, restartTyping} from './keyboard.js';
import {element} from './notice.js';
import {answerAtOnce, canvas} from './screen.js';

/** How far a touchpad scrolls for one notch. A wheel's notch is further, and counts once. */
const NOTCH_POINTS = 40;
const BUTTONS = 5;

let wantsLock = false;
let hasAsked = false;
let usesTouch = matchMedia('(pointer: coarse)').matches;
let scrolled = 0;

function isLocked() {
    return document.pointerLockElement === canvas;
}

function awaitsLock() {
    return wantsLock && !usesTouch && !isLocked() && 'requestPointerLock' in canvas;
}

/** A browser refuses without a click, and for a moment after Esc. The hint then stays. */
function askForLock() {
    hasAsked = true;
    Promise.resolve(canvas.requestPointerLock()).catch(() => {});
}

/** @param {number} held */
export function holdMouse(held) {
    wantsLock = !!held;
    hasAsked &&= wantsLock;
    if (!wantsLock && isLocked()) {
        document.exitPointerLock();
    } else if (awaitsLock() && !hasAsked && !keysDown.has('Escape')) {  // whose release would end
                                                                        // it
        askForLock();
    }
    element('hint').hidden = !awaitsLock();
}

/** @param {MouseEvent | Touch} at */
function placeOf(at) {
    const density = canvas.width / canvas.clientWidth;
    return {x: at.clientX * density, y: at.clientY * density};
}

/** @param {number} type @param {MouseEvent} event */
function postMouse(type, event) {
    const button = type === Type.POINTER ? -1 : event.button;
    if (button < BUTTONS) {
        const motion = {dx: event.movementX, dy: event.movementY};
        post({type, button, ...placeOf(event), ...motion, ...modifiersOf(event)});
    }
}

/** @param {MouseEvent} event */
function pressButton(event) {
    event.preventDefault();
    usesTouch = false;
    if (awaitsLock()) {
        askForLock();
        return;
    }
    postMouse(Type.KEY_DOWN, event);
    if (!isLocked()) {
        answerAtOnce();
        restartTyping();
    }
}

/** @param {WheelEvent} event */
function turnWheel(event) {
    event.preventDefault();
    scrolled += event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : NOTCH_POINTS);
    if (Math.abs(scrolled) >= NOTCH_POINTS) {
        post({type: Type.WHEEL, dy: -Math.sign(scrolled)});
        scrolled = 0;
    }
}

/** @param {number} type @param {TouchEvent} event */
function postTouches(type, event) {
    if (event.cancelable) {
        event.preventDefault();  // or the browser adds a mouse's events
    }
    usesTouch = true;
    for (const touch of Array.from(event.changedTouches)) {
        post({type, finger: touch.identifier | 0, ...placeOf(touch)});
    }
}

export function listenToPointers() {
    const active = {passive: false};
    if (usesTouch) {  // so that the game shows its touch controls from the start
        post({type: Type.TOUCH_UP});
    }
    canvas.addEventListener('mousedown', pressButton);
    addEventListener('mouseup', event => {
        event.preventDefault();  // a side button would leave the page
        postMouse(Type.KEY_UP, event);
    });
    addEventListener('mousemove', event => awaitsLock() || postMouse(Type.POINTER, event));
    canvas.addEventListener('contextmenu', event => event.preventDefault());
    canvas.addEventListener('wheel', turnWheel, active);
    canvas.addEventListener('touchstart', event => postTouches(Type.TOUCH_DOWN, event), active);
    canvas.addEventListener('touchmove', event => postTouches(Type.TOUCH_MOVE, event), active);
    canvas.addEventListener('touchcancel', event => postTouches(Type.TOUCH_UP, event));
    canvas.addEventListener('touchend', event => {
        postTouches(Type.TOUCH_UP, event);
        answerAtOnce();
        restartTyping();
    }, active);
    // Esc ends the lock, and never reaches the page.
    document.addEventListener('pointerlockchange', () => {
        if (!isLocked() && wantsLock && hasAsked) {
            post({type: Type.FOCUS_LOST});
        }
    });
}
