// Layers whose squares are fetched as they come into view, and again while they are in it.

import {pointAt, WORLD_EDGE} from './places.js';

const RETRY_MS = 3000, LATE_MS = 5000;

/**
 * @typedef {object} Square
 * @property {string} path
 * @property {HTMLElement} element
 * @property {(response: Response) => Promise<void>} show
 * @property {() => void} [remove]
 * @property {number} refreshMs
 */

/**
 * Fetches until it is told to stop. An answer that has not changed costs the server a lookup.
 * @param {Square} square @param {AbortSignal} signal @param {() => void} shown
 */
export async function follow(square, signal, shown) {
    let tag = null;
    while (!signal.aborted) {
        let waitMs = RETRY_MS;
        const late = setTimeout(() => square.element.classList.add('failed'), LATE_MS);
        try {
            const response = document.hidden ? null : await fetch(square.path, {signal});
            if (response?.ok) {
                waitMs = square.refreshMs;
                if (!tag || response.headers.get('ETag') !== tag) {
                    await square.show(response);
                    tag = response.headers.get('ETag');
                    shown();
                }
            }
            square.element.classList.toggle('failed', response?.ok === false);
        } catch {
            square.element.classList.add('failed');
        }
        clearTimeout(late);
        if (waitMs === Infinity) {
            return;
        }
        await new Promise(resolve => setTimeout(resolve, waitMs));
    }
}

/** @param {L.GridLayerOptions} options @param {(coords: L.Coords) => Square} make */
export function squaresLayer(options, make) {
    const bounds =
        L.latLngBounds(pointAt(-WORLD_EDGE, -WORLD_EDGE), pointAt(WORLD_EDGE, WORLD_EDGE));
    const layer = L.gridLayer({bounds, keepBuffer: 0, updateWhenZooming: false, ...options});
    /** @type {WeakMap<HTMLElement, () => void>} */
    const endings = new WeakMap();
    layer.createTile = (coords, done) => {
        const square = make(coords), controller = new AbortController();
        let isLoaded = false;
        endings.set(square.element, () => {
            controller.abort();
            square.remove?.();
        });
        follow(square, controller.signal, () => {
            if (controller.signal.aborted) {
                square.remove?.();
            } else if (!isLoaded) {
                isLoaded = true;
                done(undefined, square.element);
            }
        });
        return square.element;
    };
    return layer.on('tileunload', event => endings.get(event.tile)?.());
}
