// The players on the map, and their list.

import {label, linkTo, middleOf} from './places.js';

/** Past so many, a name shows only under the pointer. */
const NAMED_MAX = 100;

/** @typedef {{name: string, x: number, z: number}} Player */

/**
 * Returns the function that shows them as they are now.
 * @param {L.Map} map @param {HTMLElement} details
 */
export function showPlayers(map, details) {
    const style = {
        className: 'player',
        radius: 6,
        weight: 2,
        color: '#fff',
        fillColor: '#2a6fe0',
        fillOpacity: 1,
        pane: 'markerPane'
    };
    const [summary, list] = Array.from(details.children);
    /** @type {Map<string, {mark: L.CircleMarker, row: HTMLElement, link: HTMLAnchorElement}>} */
    const shown = new Map();
    return (/** @type {Player[] | undefined} */ players) => {
        const names = new Set(players?.map(player => player.name));
        details.hidden = !players;
        summary.textContent = `Players: ${names.size}`;
        for (const [name, {mark, row}] of shown) {
            if (!names.has(name)) {
                mark.remove();
                row.remove();
                shown.delete(name);
            }
        }
        for (const {name, x, z} of players ?? []) {
            const point = middleOf(x, z);
            const entry = shown.get(name) ?? {
                mark: L.circleMarker(point, style)
                          .bindTooltip(
                              label(name), {permanent: names.size <= NAMED_MAX, direction: 'top'})
                          .addTo(map),
                row: list.appendChild(document.createElement('li')),
                link: label(name),
            };
            if (!shown.has(name)) {
                shown.set(name, entry);
                entry.row.append(entry.link);
            }
            entry.mark.setLatLng(point);
            entry.link.href = linkTo(point, 1);
        }
    };
}
