// Places in the world, as Leaflet and links have them.

export const WORLD_EDGE = 30000000;

/**
 * A point's x is east and its z south, and Leaflet's latitude grows northward.
 * @param {number} x @param {number} z @returns {L.LatLng}
 */
export const pointAt = (x, z) => L.latLng(-z, x);

/** @param {number} x @param {number} z */
export const middleOf = (x, z) => pointAt(x + 0.5, z + 0.5);

/** @param {L.LatLng} point */
export const blockAt = point => [Math.floor(point.lng), Math.floor(-point.lat)];

/** @param {L.LatLng} point @param {number} zoom */
export const linkTo = (point, zoom) => `#${blockAt(point).join(',')},${zoom}`;

/**
 * Leaflet rounds a block's middle up to the corner of the next pixel.
 * @param {L.Map} map
 */
export const linkToView = map =>
    linkTo(pointAt(map.getCenter().lng - 0.01, -map.getCenter().lat - 0.01), map.getZoom());

/**
 * The numbers in "12 -40", "x: 12, z: -40" or a link's end; none if any is out of the world.
 * @param {string} text
 */
export function numbersIn(text) {
    const numbers = (text.replaceAll('−', '-').match(/-?\d+(\.\d+)?/g) ?? []).map(Number);
    return numbers.every(number => Math.abs(number) <= WORLD_EDGE) ? numbers.map(Math.floor) : [];
}

/**
 * Leaflet takes a string for HTML, so every name goes in as one of these.
 * @param {string} text @param {string} [link]
 */
export function label(text, link) {
    const element = document.createElement('a');
    element.textContent = text;
    if (link) {
        element.href = link;
    }
    return element;
}
