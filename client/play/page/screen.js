// The canvas, and the pace of frames.
import {holdBack} from './events.js';
import {fail, textAt} from './memory.js';
import {element, hasFailed, showFailure} from './notice.js';

/** After so long without an animation frame, as in a hidden tab, the game is run without. */
const UNSEEN_FRAME_MS = 250;
/** More pixels to a point cost a phone much, and show little. */
const DENSITY_MAX = 2;

export const canvas = /** @type {HTMLCanvasElement} */ (element('game'));

/** @type {import('./play.js').Program} */
let program;
let least = {width: 1, height: 1};
let ranMs = 0;
let isRunning = false;
let isInFrame = false;

/** @param {import('./play.js').Program} loaded */
export function useProgram(loaded) {
    program = loaded;
}

/**
 * The interface grows by whole pixels, so a small screen gets the number of pixels at which it just
 * fits.
 */
function resize() {
    const {width, height} = canvas.getBoundingClientRect();
    const fit = Math.min(width / least.width, height / least.height);
    let density = Math.min(devicePixelRatio, DENSITY_MAX);
    if (fit > 0 && (fit < 1 || (fit < 2 && density > 1))) {
        density = Math.max(Math.round(fit * density), 1) / fit;
    }
    for (const [side, points] of /** @type {const} */ ([['width', width], ['height', height]])) {
        const pixels = Math.max(Math.round(points * density), 1);
        if (canvas[side] !== pixels) {
            canvas[side] = pixels;
        }
    }
}

/** @param {boolean} shown */
function frame(shown) {
    if (!isRunning || isInFrame || hasFailed) {
        return;
    }
    if (shown) {
        resize();
    }
    // A screen answers clicks as it is drawn, so a frame that draws nothing would lose them.
    holdBack(!shown && !document.hidden);
    isInFrame = true;
    try {
        program._web_frame(+shown);
    } catch (error) {
        showFailure('The game has stopped', `${error}. What you built is safe on the server.`);
        throw error;
    }
    isInFrame = false;
    ranMs = performance.now();
}

/** Runs the game unless frames do. Timers are slowed in a hidden tab, but messages are not. */
export function keepRunning() {
    if (document.hidden || performance.now() - ranMs >= UNSEEN_FRAME_MS) {
        frame(false);
    }
}

/**
 * Lets the game answer a click from within its event, as browsers want for the keyboard, the
 * clipboard, files and full screen. The second frame reports the new cursor.
 */
export function answerAtOnce() {
    frame(true);
    frame(false);
}

/** @param {number} width @param {number} height */
export function open(width, height) {
    least = {width, height};
    resize();
    const context = canvas.getContext('webgl2', {alpha: false, antialias: false});
    if (!context) {
        return fail(
            'this browser has no WebGL 2, or has it switched off. Switch on hardware ' +
            'acceleration in its settings, or try a newer browser.');
    }
    program.GL.makeContextCurrent(program.GL.registerContext(context, {majorVersion: 2}));
    canvas.addEventListener('webglcontextlost', event => {
        event.preventDefault();  // which asks for it back
        showFailure('The picture was lost', 'The browser took the graphics away from this page.');
    });
    canvas.addEventListener('webglcontextrestored', () => location.reload());
    return 1;
}

export function run() {
    isRunning = true;
    element('notice').hidden = true;
    requestAnimationFrame(function animate() {
        requestAnimationFrame(animate);
        frame(true);
    });
    setInterval(keepRunning, UNSEEN_FRAME_MS);
    throw 'unwind';  // Emscripten's word for leaving main while its variables live on
}

export function isStarted() {
    return isRunning;
}

export function nowMs() {
    return performance.now();
}

export function width() {
    return canvas.width;
}

export function height() {
    return canvas.height;
}

/** @param {number} pointer */
export function setTitle(pointer) {
    const title = textAt(pointer);
    if (document.title !== title) {
        document.title = title;
    }
}

export function toggleFullScreen() {
    if (!document.fullscreenEnabled) {
        return fail('this browser has no full screen; add the page to the home screen instead');
    }
    const request = document.fullscreenElement ? document.exitFullscreen() :
                                                 document.documentElement.requestFullscreen();
    // Chromium, on HTTPS, lets a full screen keep these keys.
    const {keyboard} = /** @type {{keyboard?: {lock(codes: string[]): unknown}}} */ (navigator);
    request.then(() => keyboard?.lock(['Escape', 'KeyW'])).catch(console.warn);
    return 1;
}
