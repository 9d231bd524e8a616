// What the map shows. Zoom 0 has a pixel for a block, and each step down is a level of far land.

import {label, middleOf, pointAt} from './places.js';
import {squaresLayer} from './squares.js';

export const ZOOM_MIN = -6, ZOOM_MAX = 4;
const PICTURE_EDGE = 256, MARKER_LEVEL = 3;

export function landLayer() {
    return squaresLayer({minZoom: ZOOM_MIN, maxZoom: ZOOM_MAX, maxNativeZoom: 0}, ({x, y, z}) => {
        const element = document.createElement('canvas');
        element.width = element.height = PICTURE_EDGE;
        return {
            path: `map/land/${- z}/${x}/${y}.png`,
            element,
            refreshMs: 4000,
            async show(response) {
                const picture = await createImageBitmap(await response.blob());
                element.getContext('2d')?.drawImage(picture, 0, 0);
                picture.close();
            },
        };
    });
}

/**
 * @param {L.Map} map @param {string} folder @param {number} refreshMs
 * @param {(entry: any) => L.Path} mark
 */
function markerLayer(map, folder, refreshMs, mark) {
    const zoom = -MARKER_LEVEL;
    /**
     * Several squares may list one entry.
     * @type {Map<string, {path: L.Path, uses: number}>}
     */
    const marks = new Map();
    const use = (/** @type {any} */ entry, /** @type {number} */ count) => {
        const key = JSON.stringify(entry);
        const shown = marks.get(key) ?? {path: mark(entry).addTo(map), uses: 0};
        marks.set(key, shown);
        if ((shown.uses += count) === 0) {
            shown.path.remove();
            marks.delete(key);
        }
    };
    return squaresLayer(
        {minZoom: zoom, maxZoom: ZOOM_MAX, minNativeZoom: zoom, maxNativeZoom: zoom, keepBuffer: 1},
        ({x, y}) => {
            /** @type {any[]} */
            let listed = [];
            const list = (/** @type {any[]} */ entries) => {
                entries.forEach(entry => use(entry, 1));
                listed.forEach(entry => use(entry, -1));
                listed = entries;
            };
            return {
                path: `map/${folder}/${x}/${y}.json`,
                element: document.createElement('div'),
                refreshMs,
                remove: () => list([]),
                show: async response => list(await response.json()),
            };
        });
}

/** @param {L.Map} map */
export function villagesLayer(map) {
    const style = {
        className: 'village',
        radius: 4,
        weight: 1.5,
        color: '#fff',
        fillColor: '#c8502a',
        fillOpacity: 1
    };
    return markerLayer(
        map, 'villages', Infinity,
        ([x, z]) =>
            L.circleMarker(middleOf(x, z), style).bindTooltip(label(`Village at ${x}, ${z}`)));
}

/** @param {L.Map} map */
export function areasLayer(map) {
    const style = {className: 'area', weight: 2, color: '#ffd84a', fillOpacity: 0.12};
    return markerLayer(
        map, 'areas', 15000,
        ({name, owner, corners: [x0, z0, x1, z1]}) =>
            L.rectangle(L.latLngBounds(pointAt(x0, z0), pointAt(x1 + 1, z1 + 1)), style)
                .bindTooltip(label(owner ? `${name} (${owner})` : name), {sticky: true}));
}
