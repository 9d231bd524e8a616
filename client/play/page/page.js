// Starts hamlet-play, and gives it the functions of client/play/system/web/page.h.
import {CACHE_FOLDER, CACHE_MIB, loadCache, mountCache} from './cache.js';
import * as downloads from './downloads.js';
import * as events from './events.js';
import * as files from './files.js';
import * as keyboard from './keyboard.js';
import * as memory from './memory.js';
import {showFailure} from './notice.js';
import * as pointer from './pointer.js';
import * as screen from './screen.js';
import * as socket from './socket.js';
import * as speaker from './speaker.js';

/** By their names in C. */
const functions = /** @type {Record<string, Function>} */ (Object.fromEntries([
    downloads, events, files, keyboard, memory, pointer, screen, socket, speaker
].flatMap(Object.entries).map(([name,
                                value]) => [name.replace(/[A-Z]/g, '_$&').toLowerCase(), value])));

/**
 * A claim code comes after the #, which browsers send to no server. It leaves the address bar too,
 * so that it is not passed on.
 */
function flagsFromLink() {
    const name = new URLSearchParams(location.search).get('name');
    const language = new URLSearchParams(location.search).get('language');
    const claim = new URLSearchParams(location.hash.slice(1)).get('claim');
    history.replaceState(null, '', location.pathname + location.search);
    return [
        socket.home,
        `--cache-mib=${CACHE_MIB}`,
        ...(name ? [`--name=${name}`] : []),
        ...(language ? [`--language=${language}`] : []),
        ...(claim ? [`--claim=${claim}`] : []),
    ];
}

async function start() {
    if (typeof WebAssembly !== 'object') {
        throw Error('this browser has no WebAssembly, or has it switched off');
    }
    const flags = flagsFromLink(), cache = loadCache();
    addEventListener('hashchange', () => location.reload());
    let lastSaid = '';
    const program = await (await import('./play.js')).default({
        callPage(name, heap, values) {
            memory.useHeap(heap);
            return functions[name](...values);
        },
        preRun: [({ENV}) => Object.assign(ENV, {
            XDG_CONFIG_HOME: '/config',
            XDG_CACHE_HOME: CACHE_FOLDER,
            LANG: navigator.language
        })],
        printErr(line) {
            lastSaid = line.replace(/^hamlet-play: /, '');
            console.log(line);
        },
    });
    mountCache(program.FS, await cache);
    screen.useProgram(program);
    program.callMain(flags);
    if (!screen.isStarted()) {
        throw Error(lastSaid);
    }
    keyboard.listenToKeys();
    pointer.listenToPointers();
    files.listenForFiles();
}

start().catch(error => showFailure('The game cannot start', `${error?.message ?? error}`));
