// WebSockets, which the program polls.
import {bytesAt, putBytes, textAt} from './memory.js';
import {keepRunning} from './screen.js';

const [NOTHING, OPENED] = [-1, -2];
/** A socket with more than this waiting, in either direction, is closed as too slow. */
const WAITING_BYTES_MAX = 16 << 20;
const [GOING_AWAY, TOO_SLOW] = [1001, 4003];

/** The page's own server, in words that the program takes for an address. */
export const home = (location.hostname.startsWith('[') ? 'ipv6' : location.hostname) + ':' +
    (location.port || (location.protocol === 'https:' ? 443 : 80));

/** @typedef {{socket: WebSocket, inbox: (Uint8Array | number)[], bytes: number}} Link */

/** @type {Map<number, Link>} */
const links = new Map();
let lastId = 0;

/** @param {number} id */
function linkOf(id) {
    return /** @type {Link} */ (links.get(id));
}

/** @param {Link} link @param {number} code that the program is told */
function hangUp(link, code) {
    link.socket.onopen = link.socket.onmessage = link.socket.onclose = null;
    link.socket.close();
    link.inbox.push(-code);
}

// A browser may keep a page that was left, for its Back button.
addEventListener('pagehide', () => links.forEach(link => hangUp(link, GOING_AWAY)));

/** @param {Link} link @param {Uint8Array | number} news */
function hear(link, news) {
    link.bytes += typeof news === 'number' ? 0 : news.length + 1;
    link.inbox.push(news);
    if (link.bytes > WAITING_BYTES_MAX) {
        hangUp(link, TOO_SLOW);
    }
    keepRunning();
}

/** @param {string} host @param {number} port */
function pageOf(host, port) {
    if (`${host}:${port}` === home) {
        return location.href;
    }
    return host.includes('://') ? host.replace(/\/?$/, '/') :
                                  `${location.protocol}//${host}:${port}/`;
}

/** @param {number} host @param {number} port @param {number} version */
export function socketOpen(host, port, version) {
    /** @type {Link} */
    let link;
    try {
        const url = new URL(`play/${version}`, pageOf(textAt(host), port));
        link = {socket: new WebSocket(url.href.replace(/^http/, 'ws')), inbox: [], bytes: 0};
    } catch {
        return 0;
    }
    link.socket.binaryType = 'arraybuffer';
    link.socket.onopen = () => hear(link, OPENED);
    link.socket.onmessage = ({data}) =>
        hear(link, data instanceof ArrayBuffer ? new Uint8Array(data) : 0);
    link.socket.onclose = ({code}) => hear(link, -code);
    links.set(++lastId, link);
    return lastId;
}

/** @param {number} id */
export function socketWaiting(id) {
    return linkOf(id).socket.bufferedAmount;
}

/** @param {number} id @param {number} bytes @param {number} size */
export function socketSend(id, bytes, size) {
    const {socket} = linkOf(id);
    if (socket.bufferedAmount > WAITING_BYTES_MAX) {
        socket.close(TOO_SLOW);
    } else if (socket.readyState === WebSocket.OPEN) {
        socket.send(bytesAt(bytes, size).slice());
    }
}

/** @param {number} id @param {number} out @param {number} size */
export function socketReceive(id, out, size) {
    const link = linkOf(id);
    const news = link.inbox.shift() ?? NOTHING;
    if (typeof news === 'number') {
        return news;
    }
    link.bytes -= news.length + 1;
    return putBytes(news, out, size);
}

/** @param {number} id */
export function socketClose(id) {
    hangUp(linkOf(id), GOING_AWAY);
    links.delete(id);
}
