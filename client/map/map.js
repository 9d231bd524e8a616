// The page at /map. The end of its address is the place that it shows: #X,Z,ZOOM.

import {areasLayer, landLayer, villagesLayer, ZOOM_MAX, ZOOM_MIN} from './layers.js';
import {blockAt, label, linkTo, linkToView, middleOf, numbersIn} from './places.js';
import {showPlayers} from './players.js';
import {follow} from './squares.js';

const FIRST_ZOOM = -1;

/** @param {string} id */
const element = id => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @param {L.LatLng} point */
const describe = point => `x ${blockAt(point).join(', z ')}`;

/**
 * Returns whether the address names a place.
 * @param {L.Map} map
 */
function goToLink(map) {
    const [x, z, zoom = 0] = numbersIn(location.hash);
    if (z !== undefined) {
        map.setView(middleOf(x, z), Math.min(Math.max(zoom, ZOOM_MIN), ZOOM_MAX), {animate: false});
    }
    return z !== undefined;
}

/**
 * It takes "x z"; "x y z", as the game shows a place; or "x,z,zoom", as a link does.
 * @param {L.Map} map
 */
function offerGoing(map) {
    const field = element('place');
    field.addEventListener('input', () => field.setCustomValidity(''));
    field.addEventListener('keydown', event => {
        const numbers = numbersIn(field.value);
        if (event.key === 'Enter' && numbers.length &&
            /^#?-?\d+,-?\d+,-?\d$/.test(field.value.trim())) {
            location.hash = field.value.trim();
        } else if (event.key === 'Enter' && (numbers.length === 2 || numbers.length === 3)) {
            map.setView(
                middleOf(numbers[0], numbers[numbers.length - 1]), Math.max(map.getZoom(), 0));
        } else if (event.key === 'Enter') {
            field.setCustomValidity('Type two numbers within the world, such as 120 -40.');
            field.reportValidity();
        }
    });
}

/** @param {L.Map} map */
function followPointer(map) {
    map.on('moveend', () => history.replaceState(null, '', linkToView(map)));
    map.on('mousemove', event => element('pointer').value = describe(event.latlng));
    map.on(
        'click',
        event => map.openPopup(
            label(describe(event.latlng), linkTo(event.latlng, map.getZoom())), event.latlng));
    addEventListener('hashchange', () => goToLink(map));
}

function start() {
    const map = L.map('map', {crs: L.CRS.Simple, minZoom: ZOOM_MIN, maxZoom: ZOOM_MAX});
    const areas = areasLayer(map), updatePlayers = showPlayers(map, element('online'));
    landLayer().addTo(map);
    villagesLayer(map).addTo(map);
    L.control.scale({imperial: false}).addTo(map);
    followPointer(map);
    offerGoing(map);
    let hasPlace = goToLink(map);
    const show = async (/** @type {Response} */ response) => {
        const {name, spawn: [x, z], players} = await response.json();
        element('name').textContent = name;
        document.title = `${name}: map`;
        if (!hasPlace) {
            hasPlace = true;
            map.setView(middleOf(x, z), FIRST_ZOOM);
        }
        updatePlayers(players);
        players ? areas.addTo(map) : areas.remove();
    };
    follow(
        {path: 'map/live.json', element: element('trouble'), show, refreshMs: 2000},
        new AbortController().signal, () => {});
}

if ('L' in window) {
    start();
} else {
    element('trouble').textContent =
        'This server lacks Leaflet. Its host can install libjs-leaflet, and restart it.';
}
